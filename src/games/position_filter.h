/* Picks decisions out of games, by conditions such as "phase=late, kind=move, TRAIT=1-2". */
#pragma once

#include "games/position.h"

typedef struct PositionFilter PositionFilter;

/* NULL `conditions` pass every unforced decision. Fails with MAGURE_ERROR_INPUT. */
PositionFilter *position_filter_new(const Game *game, const char *conditions, GError **error);
void position_filter_free(PositionFilter *filter);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PositionFilter, position_filter_free)

/* For each decision that passes, the number of actions before it, as size_t. The record must
 * replay. The caller owns the result. */
GArray *position_filter_record(const PositionFilter *filter, const Record *record);
