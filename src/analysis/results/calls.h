/* What a run's calls and decisions add up to. The queries in calls/ name the figures. */
#pragma once

#include "analysis/results/analysis.h"

/* A list with an object for each row of the query calls/NAME.sql, keyed by its columns' names. The
 * caller owns it. */
json_t *calls_query(const Store *store, const char *name, GError **error);

/* From the cost of the games finished so far; NAN while a paid table has none to go by. */
typedef struct {
    double per_deal; /* dollars for one more block at every table */
    double to_finish;
} CostToFinish;

/* For a run, not for imported games. */
bool calls_cost_to_finish(const Analysis *analysis, CostToFinish *forecast, GError **error);
