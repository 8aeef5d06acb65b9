/* Picks decisions out of games, by conditions such as "phase=late, kind=move, TRAIT=1-2". */
#pragma once

#include "games/judge.h"
#include "games/position.h"

typedef struct PositionFilter PositionFilter;

/* NULL `conditions` pass every unforced decision. Fails with MAGURE_ERROR_INPUT. */
PositionFilter *position_filter_new(const Game *game, const char *conditions, GError **error);
void position_filter_free(PositionFilter *filter);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PositionFilter, position_filter_free)

/* For each decision that passes, the number of actions before it, as size_t. The record must
 * replay. The caller owns the result. */
GArray *position_filter_record(const PositionFilter *filter, const Record *record);

/* Appends `count` different positions, each from a game of its own that the game's bots play. A
 * larger count gives the same ones first. Fails with MAGURE_ERROR_INPUT if they are too rare. */
bool position_filter_generate(const PositionFilter *filter, const void *rules, uint64_t seed,
                              int count, GPtrArray *positions, GError **error);

/* Has the seats' bots play a record without actions to its end, after so many random moves. The
 * record then borrows `actions`. */
void position_play_deal(Record *record, const SeatBrief seats[MAX_SEATS], int random_moves,
                        Rng *rng, GByteArray *actions);

/* The decision that such a record ends at, once it has been cut short. `bot` is what all its seats
 * are said to be, and is taken over. */
Position *position_of_deal(const Record *record, json_t *bot);
