#include "stats/betting.h"

#include <math.h>

enum { STAKES = 16, BISECTIONS = 20 };

/* Bets that the mean is further from one bound than claimed; all is measured from that bound.
 *
 * Wealth is a product over the values, but of all samples with a given mean, variance and least
 * value, one of two points earns the least. Betting on that one needs no list of values. */
typedef struct {
    double points[2];
    double counts[2];
} Bets;

static Bets bets_from(const Sample *sample, double mean, double least)
{
    double count = (double)sample->count;
    double variance = sample->squares / count;
    double below = mean - least;

    if (below <= 0 || variance <= 0) {
        return (Bets){{mean, mean}, {count, 0}};
    }

    double share_of_least = variance / (variance + below * below);
    return (Bets){{least, mean + variance / below},
                  {count * share_of_least, count * (1 - share_of_least)}};
}

/* One unit is split among stakes that halve: large ones settle lopsided matches early, and small
 * ones keep narrowing a long run. A claim is refuted once the unit has grown to 2 / alpha. */
static bool bets_refute(const Bets *bets, double claim, double alpha)
{
    double wealth = 0;
    double stake = 0.9;
    double before = 0;

    for (int i = 0; i < STAKES && wealth * alpha < 2; i++) {
        double growth = bets->counts[0] * log(1 + stake * (bets->points[0] / claim - 1)) +
                        bets->counts[1] * log(1 + stake * (bets->points[1] / claim - 1));
        double gain = exp(growth);

        wealth += gain / ((i + 1) * (i + 2));

        /* Past the best stake, no smaller one gains more than this did. */
        if (gain < before && (wealth + gain / (i + 2)) * alpha < 2) {
            return false;
        }
        before = gain;
        stake /= 2;
    }
    return wealth * alpha >= 2;
}

/* Moves `end` towards the mean, as far as claims are refuted. */
static double narrow_end(const Sample *sample, double bound, double nearest, double alpha,
                         double end)
{
    double unrefuted = fabs(sample->mean - bound);
    double refuted = fabs(end - bound);
    Bets bets = bets_from(sample, unrefuted, fabs(nearest - bound));

    if (refuted >= unrefuted || (refuted > 0 && !bets_refute(&bets, refuted, alpha))) {
        return end;
    }
    for (int i = 0; i < BISECTIONS; i++) {
        double middle = (refuted + unrefuted) / 2;

        *(bets_refute(&bets, middle, alpha) ? &refuted : &unrefuted) = middle;
    }
    return bound + copysign(refuted, sample->mean - bound);
}

Interval betting_narrow(const Sample *sample, Bounds bounds, double alpha, Interval held)
{
    return (Interval){narrow_end(sample, bounds.low, sample->least, alpha, held.low),
                      narrow_end(sample, bounds.high, sample->most, alpha, held.high)};
}
