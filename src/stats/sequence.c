#include "stats/sequence.h"

#include <math.h>

#include "stats/betting.h"

enum { ASYMPTOTIC_FEWEST = 10, ASYMPTOTIC_TIGHTEST_AT = 200 };

/* Robbins's normal mixture, as the fixed-length interval at the level that is just as wide. That
 * way it has the same allowances for skew and ties. */
static Interval asymptotic_interval(const Sample *sample, Bounds bounds, double alpha)
{
    double surprise = -2 * log(alpha);
    double time = (double)sample->count * (surprise + log1p(surprise)) / ASYMPTOTIC_TIGHTEST_AT;
    double reach = sqrt((1 + 1 / time) * (log1p(time) + surprise));

    return sample_interval(sample, bounds, erfc(reach / M_SQRT2));
}

Interval sequence_narrow(const Sample *sample, Bounds bounds, double alpha, Interval held)
{
    if (sample->count < (bounds.soft ? ASYMPTOTIC_FEWEST : 1)) {
        return held;
    }
    if (bounds.soft) {
        return interval_intersect(held, asymptotic_interval(sample, bounds, alpha));
    }
    return betting_narrow(sample, bounds, alpha, held);
}

Interval sequence_interval(const Sample *sample, Bounds bounds, double alpha)
{
    return sequence_narrow(sample, bounds, alpha, sample_widest_interval(sample, bounds));
}
