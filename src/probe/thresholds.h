/* What a router would do at every threshold, from a probe of its two players. Only askings on which
 * the second has a graded move count, so that every threshold is judged on the same ones. */
#pragma once

#include "probe/answers.h"
#include "stats/clusters.h"

/* Means for each decision. */
typedef struct {
    double threshold; /* INFINITY hands every move over */
    double handed_over, cost, seconds;
    ClusterMean loss;
} ThresholdPoint;

/* The two players' answers to those askings, for the functions below. The caller owns the result.
 */
GArray *threshold_pairs(const Answers *answers, int first, int then);

ThresholdPoint threshold_point(const Answers *answers, const GArray *pairs, double threshold);

/* The whole curve, without intervals: a ThresholdPoint for each confidence that the first player
 * gave, which also stands for the thresholds just below it, and one for INFINITY. Empty if it gave
 * none. The caller owns the result. */
GArray *threshold_curve(const Answers *answers, const GArray *pairs);
