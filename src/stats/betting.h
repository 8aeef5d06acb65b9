/* The betting confidence sequence of Waudby-Smith and Ramdas. It assumes nothing about the values'
 * distribution, but needs firm bounds. */
#pragma once

#include "stats/sample.h"

/* The part of `held` that the bets do not refute. `held` contains the mean of the sample, which has
 * at least one value. */
Interval betting_narrow(const Sample *sample, Bounds bounds, double alpha, Interval held);
