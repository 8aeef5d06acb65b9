/* What the rest of a run will cost. */
#pragma once

#include "analysis/results/analysis.h"
#include "store/totals/call_totals.h"

/* From the cost of the games finished so far; NAN while a paid table has none to go by. */
typedef struct {
    double per_deal; /* dollars for one more block at every table */
    double to_finish;
} CostToFinish;

/* For a run, not for imported games. */
CostToFinish calls_cost_to_finish(const Analysis *analysis, const CallTotals *totals);
