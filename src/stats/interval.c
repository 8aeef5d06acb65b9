#include "stats/interval.h"

#include "stats/betting.h"
#include "stats/distributions.h"

/* A standard deviation below this share of the range counts as bunched. */
static const double sliver = 0.02;

Interval sample_t_interval(const Sample *sample, double alpha)
{
    double reach =
        qt(alpha / 2, (double)(sample->count - 1), UPPER_TAIL, 0) * sample_standard_error(sample);

    return (Interval){sample->mean - reach, sample->mean + reach};
}

/* A sample that has drawn too little of a long tail has both its mean and its spread too small. So
 * let the variance grow towards the tail, as in a score interval. Skew that chance explains is left
 * out, because it would cost symmetric data their power. */
static Interval allow_for_skew(const Sample *sample, Interval interval)
{
    double count = (double)sample->count;
    double reach = interval.high - sample->mean;

    if (reach < tie_tolerance) {
        return interval;
    }

    double skew = sample->cubes * sqrt(count) / pow(sample->squares, 1.5);
    double excess = fmax(0, fabs(skew) - sqrt(6 / count) / 2);
    double shift = reach * reach * excess / sample_deviation(sample) / 2;
    double longer = shift + hypot(shift, reach);

    return skew > 0 ? (Interval){interval.low, sample->mean + longer}
                    : (Interval){sample->mean - longer, interval.high};
}

/* Wilson's score interval, which suits the most spread that the bounds allow. */
static Interval wilson_interval(const Sample *sample, Interval widest, double alpha)
{
    double pull = pow(qnorm(alpha / 2, 0, 1, UPPER_TAIL, 0), 2) / (double)sample->count;
    double half_range = (widest.high - widest.low) / 2;
    double centre = sample->mean + pull * (widest.low + half_range);
    double reach = sqrt(pull * (sample->mean - widest.low) * (widest.high - sample->mean) +
                        pow(pull * half_range, 2));

    return (Interval){(centre - reach) / (1 + pull), (centre + reach) / (1 + pull)};
}

/* Values that are tied, or bunched in a sliver of a firm range, say little about spread. This
 * leaves room for an outcome rare enough to have gone unseen: at the very bound if all are tied,
 * and nearer the fewer are. */
static Interval room_for_the_unseen(const Sample *sample, Bounds bounds, double alpha)
{
    Interval widest = sample_widest_interval(sample, bounds);
    double unseen = -expm1(log(alpha / 2) / (double)sample->count);
    double tied = fmax(sample_tied_share(sample), bounds.tied);
    double bunched = 1 - sample_deviation(sample) / (sliver * (widest.high - widest.low));
    double room = unseen * fmax(tied * tied, bounds.soft && !bounds.hold_truth ? 0 : bunched);
    double least = unseen * bounds.rare;

    return (Interval){sample->mean - fmax(least, room * (sample->mean - widest.low)),
                      sample->mean + fmax(least, room * (widest.high - sample->mean))};
}

Interval sample_interval(const Sample *sample, Bounds bounds, double alpha)
{
    Interval widest = sample_widest_interval(sample, bounds);

    if (sample->count < SAMPLE_FEWEST_FOR_T) {
        return bounds.soft || sample->count == 0 ? widest
                                                 : betting_narrow(sample, bounds, alpha, widest);
    }

    Interval plain = sample_t_interval(sample, alpha);
    Interval skewed =
        interval_intersect(allow_for_skew(sample, plain), wilson_interval(sample, widest, alpha));
    Interval unseen = room_for_the_unseen(sample, bounds, alpha);

    return interval_intersect(interval_span(plain, interval_span(skewed, unseen)), widest);
}

Interval sample_widest_interval(const Sample *sample, Bounds bounds)
{
    if (sample->count == 0) {
        return (Interval){bounds.low, bounds.high};
    }
    if (bounds.hold_truth) {
        return (Interval){fmin(bounds.low, sample->mean), fmax(bounds.high, sample->mean)};
    }
    return (Interval){fmin(bounds.low, sample->least), fmax(bounds.high, sample->most)};
}

Interval interval_intersect(Interval a, Interval b)
{
    return (Interval){fmax(a.low, b.low), fmin(a.high, b.high)};
}

Interval interval_span(Interval a, Interval b)
{
    return (Interval){fmin(a.low, b.low), fmax(a.high, b.high)};
}
