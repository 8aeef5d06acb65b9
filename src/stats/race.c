#include "stats/race.h"

#include <math.h>

static int first_of(uint64_t entrants)
{
    return __builtin_ctzll(entrants);
}

static uint64_t without_first(uint64_t entrants)
{
    return entrants & (entrants - 1);
}

void race_add_round(Race *race, RaceVerdict verdict, void *context)
{
    uint64_t unsettled_with[RACE_MOST_ENTRANTS] = {};
    uint64_t beaten = 0;

    for (uint64_t as = race->running; as != 0; as = without_first(as)) {
        for (uint64_t bs = without_first(as); bs != 0; bs = without_first(bs)) {
            int a = first_of(as);
            int b = first_of(bs);
            Verdict found = verdict(a, b, context);

            beaten |= (uint64_t)(found == VERDICT_WORSE) << a;
            beaten |= (uint64_t)(found == VERDICT_BETTER) << b;
            unsettled_with[a] |= (uint64_t)(found == VERDICT_UNDECIDED) << b;
        }
    }
    if (beaten != race->running) {
        race->running &= ~beaten;
    }
    race->rounds++;
    race->over = true;
    for (uint64_t as = race->running; as != 0; as = without_first(as)) {
        race->over &= (unsettled_with[first_of(as)] & race->running) == 0;
    }
}

int race_leader(const Race *race, RaceLead lead, void *context)
{
    int leader = first_of(race->running);
    double largest = -INFINITY;

    for (uint64_t as = race->running; as != 0; as = without_first(as)) {
        int a = first_of(as);
        double smallest = NAN;

        for (uint64_t bs = race->running & ~(1ULL << a); bs != 0; bs = without_first(bs)) {
            smallest = fmin(smallest, lead(a, first_of(bs), context));
        }
        if (smallest > largest) {
            largest = smallest;
            leader = a;
        }
    }
    return leader;
}
