/* A report's figures on calls and decisions. They come from one pass over each table, which is
 * several times as fast as a GROUP BY for each figure. The JSON has a report's keys. */
#pragma once

#include "store/store.h"

typedef struct {
    /* Lists with an object for each player, which is empty if the player has nothing to count. */
    json_t *spending;  /* its calls to models, their cost and their tokens */
    json_t *decisions; /* its invalid answers, and the cost and time of a decision */

    json_t *versions; /* a list of the model versions that answered for each player */
    json_t *dates;    /* of the file, and of its first and last call */

    double *cost_by_table; /* of finished games; NULL for imported ones */
    double cost_of_unfinished;
} CallTotals;

CallTotals *store_read_call_totals(const Store *store, GError **error);
void call_totals_free(CallTotals *totals);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CallTotals, call_totals_free)
