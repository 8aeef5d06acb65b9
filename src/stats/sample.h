/* Independent values, one per block, kept as running moments; and fixed-length intervals for their
 * mean. Here and in all of stats/, `alpha` is the two-sided chance of a miss. */
#pragma once

#include <stdint.h>

typedef struct {
    double low, high;
} Interval;

/* Where the values lie. */
typedef struct {
    double low, high;
    bool soft;       /* a rare value may fall outside */
    bool hold_truth; /* but their true mean cannot */
    double tied;     /* the share of them that would be tied but for noise; see bounds_behind() */
} Bounds;

/* Starts as zeros. */
typedef struct {
    int64_t count;
    double mean;
    double squares, cubes; /* of deviations from the mean */
    double least, most;
    double latest;
    int64_t repeats; /* values equal to the one before: a measure of how tied they are */
} Sample;

/* With fewer values than this, nothing rests on the t distribution. */
enum { SAMPLE_FEWEST_FOR_T = 8 };

void sample_add(Sample *sample, double value);

/* NAN with fewer than two values. */
double sample_deviation(const Sample *sample);
double sample_standard_error(const Sample *sample);

/* The bounds for `raw`'s values with noise added, which hides their ties but makes a rare outcome
 * no less rare. Bounds that hold the truth stay as they are, as bunched values show it there. */
Bounds bounds_behind(Bounds bounds, const Sample *raw);

/* Student's interval as in a textbook. It needs two values, and has no width if all are equal. */
Interval sample_t_interval(const Sample *sample, double alpha);

/* Student's interval, widened where skew or ties make it unsafe. It always has some width. */
Interval sample_interval(const Sample *sample, Bounds bounds, double alpha);

/* All that can be said without evidence: the bounds, stretched over any value seen outside them, or
 * over the mean alone if they hold the truth. */
Interval sample_widest_interval(const Sample *sample, Bounds bounds);

Interval interval_intersect(Interval a, Interval b);
Interval interval_span(Interval a, Interval b);

/* Rates whose blocks differ in weight, such as wins per hand. Starts as zeros. */
typedef struct {
    Sample values;
    double weight, total; /* the sums of w and of w * value */
    double moments[3];    /* the sums of w^2 * value^k */
} WeightedSample;

void weighted_add(WeightedSample *sample, double value, double weight);

/* A sample with the pooled mean, and the standard error that the delta method gives it. */
Sample weighted_pool(const WeightedSample *sample);
