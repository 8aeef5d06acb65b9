/* Takes luck out of results: adjusted = raw - coefficient * luck.
 *
 * Luck has mean zero, so any coefficient that is chosen without the block leaves the expected
 * result as it was. Each player's is fitted on the earlier blocks of the same table, which share no
 * deal with this one, and so depends on the schedule alone.
 *
 * A published verdict must not move, so coefficients are stored, and a stored one is never fitted
 * again. Files of format 1, and runs that were killed, hold reviews that have none yet. Each
 * review therefore names the version of the fit that it is to get. */
#pragma once

#include "analysis/verdicts/block.h"

typedef struct Adjuster Adjuster;

/* Borrows the experiment, which is NULL for imported games. */
Adjuster *adjuster_new(const Game *game, const Experiment *experiment);
void adjuster_free(Adjuster *adjuster);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Adjuster, adjuster_free)

/* Takes whole blocks in order of id, and adjusts each table's up to the first that is missing or
 * not reviewed. A game whose luck could not be measured keeps its raw result. */
void adjuster_take(Adjuster *adjuster, Block *block);

/* `bounds` for values of an adjusted metric, each a mean over so many seats, with what taking luck
 * out can hide: the ties among the `raw` values, and a costly mistake that is yet to come up. */
Bounds adjusted_bounds(Bounds bounds, const Metric *metric, const Sample *raw, double seats,
                       int verdict_rules);

/* Stores the coefficients of the blocks that can be adjusted and have none. */
bool adjuster_store_coefficients(Store *store, GError **error);
