/* Confidence sequences: intervals for a mean that all hold at once, however often one looks.
 *
 * Within firm bounds this is the betting kind (Waudby-Smith and Ramdas), which assumes nothing
 * about the values' distribution. With soft bounds it is the asymptotic kind, from 10 values on. */
#pragma once

#include "stats/interval.h"

Interval sequence_interval(const Sample *sample, Bounds bounds, double alpha);

/* The part of `held`, which contains the sample's mean, that lies in the sequence's interval. Much
 * cheaper than the interval itself when that takes nothing away. */
Interval sequence_narrow(const Sample *sample, Bounds bounds, double alpha, Interval held);
