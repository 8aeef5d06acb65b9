/* Finds the positions for a probe. */
#pragma once

#include "store/store.h"

typedef struct {
    const char *source; /* "generate", a run file, a file of typed positions, or such text itself */
    const char *conditions; /* see position_filter_new() */
    int count;              /* 0 for the usual number, or for all that were typed */
    int game;               /* of a run file; 0 for all */
    int turn;               /* of that game; 0 for a sample */
} PositionQuery;

/* At least one Position; the caller owns the array. The experiment gives the game, the seed and,
 * unless a run file does, the rules. A larger count gives the same positions first. Fails with
 * MAGURE_ERROR_INPUT. */
GPtrArray *positions_find(const Experiment *experiment, const PositionQuery *query, GError **error);

/* Notes in the probe where its positions came from, if more could be found there. */
void position_query_remember(const PositionQuery *query, Probe *probe);

/* A stored probe's positions, and as many more from their source as make `count`. A run file is
 * looked for beside the probe's, and in the current folder. */
GPtrArray *positions_find_more(const Store *store, int count, GError **error);
