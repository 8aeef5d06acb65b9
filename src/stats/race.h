/* A race for the best of several entrants, run in rounds that each add one deal or position. An
 * entrant drops out once one that is still running is shown to be better.
 *
 * The race adds no risk of its own. Given verdicts that may be read after any round, such as those
 * of rule.h, an entrant drops out wrongly only if one of them is false. */
#pragma once

#include "stats/rule.h"

enum { RACE_MOST_ENTRANTS = 64 };

/* Start it with a bit of `running` for each entrant. */
typedef struct {
    uint64_t running;
    int64_t rounds;
    bool over; /* every pair that is still running has its verdict */
} Race;

/* These say how `a` compares with `b`, on what both have met. A lead is the mean difference,
 * positive if `a` is ahead, and NAN if unknown. */
typedef Verdict (*RaceVerdict)(int a, int b, void *context);
typedef double (*RaceLead)(int a, int b, void *context);

static inline bool race_is_running(const Race *race, int entrant)
{
    return race->running >> entrant & 1;
}

/* Counts a round and applies its verdicts, asking only for a < b. Entrants that all beat each other
 * in a circle stay. */
void race_add_round(Race *race, RaceVerdict verdict, void *context);

/* Of those still running, the one whose smallest lead is largest. */
int race_leader(const Race *race, RaceLead lead, void *context);
