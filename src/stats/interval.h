/* Fixed-length intervals for a sample's mean. Here and in all of stats/, `alpha` is the two-sided
 * chance of a miss. */
#pragma once

#include "stats/sample.h"

/* With fewer values than this, nothing rests on the t distribution. */
enum { SAMPLE_FEWEST_FOR_T = 8 };

/* Student's interval as in a textbook. It needs two values, and has no width if all are equal. */
Interval sample_t_interval(const Sample *sample, double alpha);

/* Student's interval, widened where skew or ties make it unsafe. It always has some width. */
Interval sample_interval(const Sample *sample, Bounds bounds, double alpha);

/* All that can be said without evidence: the bounds, stretched over any value seen outside them, or
 * over the mean alone if they hold the truth. */
Interval sample_widest_interval(const Sample *sample, Bounds bounds);

Interval interval_intersect(Interval a, Interval b);
Interval interval_span(Interval a, Interval b);
