/* What an experiment adds to a run file that holds a part of it. */
#pragma once

#include "store/store.h"

/* For each table of `experiment`, which continues the store's, the games that it will not play:
 * those that are stored, or INT64_MAX if the table has stopped. The caller frees the result with
 * g_free(). */
int64_t *remaining_count_spared(const Store *store, const Experiment *experiment, GError **error);
