/* Exact statistics for independent yes/no trials. */
#pragma once

#include "stats/interval.h"

/* Clopper-Pearson. With no trials it is all of [0, 1]. */
Interval binomial_interval(int64_t successes, int64_t trials, double alpha);

/* The two-sided p-value against a fair coin. */
double binomial_fair_p(int64_t successes, int64_t trials);
