/* Independent values, one per block, kept as running moments. */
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
    double tied;     /* the share of them that would be tied but for noise that was added */
    double rare;     /* however alike they look, a rare one may lie this far from the rest */
} Bounds;

/* Values are ratios of small integers, so anything closer is rounding. */
constexpr double tie_tolerance = 1e-9;

/* Starts as zeros. */
typedef struct {
    int64_t count;
    double mean;
    double squares, cubes; /* of deviations from the mean */
    double least, most;
    double latest;
    int64_t repeats; /* values equal to the one before: a measure of how tied they are */
} Sample;

void sample_add(Sample *sample, double value);

/* The share of the values that equal the one before. */
double sample_tied_share(const Sample *sample);

/* NAN with fewer than two values. */
double sample_deviation(const Sample *sample);
double sample_standard_error(const Sample *sample);

/* Rates whose blocks differ in weight, such as wins per hand. Starts as zeros. */
typedef struct {
    Sample values;
    double weight, total; /* the sums of w and of w * value */
    double moments[3];    /* the sums of w^2 * value^k */
} WeightedSample;

void weighted_add(WeightedSample *sample, double value, double weight);

/* A sample with the pooled mean, and the standard error that the delta method gives it. */
Sample weighted_pool(const WeightedSample *sample);
