/* Positions from games that bots play for the purpose. */
#pragma once

#include "games/judge.h"
#include "games/position_filter.h"

/* Appends `count` different positions, each from a game of its own that the game's bots play. A
 * larger count gives the same ones first. Fails with MAGURE_ERROR_INPUT if they are too rare. */
bool positions_generate(const Game *game, const PositionFilter *filter, const void *rules,
                        uint64_t seed, int count, GPtrArray *positions, GError **error);

/* Has the seats' bots play a record without actions to its end, after so many random moves. The
 * record then borrows `actions`. */
void position_play_deal(Record *record, const SeatBrief seats[MAX_SEATS], int random_moves,
                        Rng *rng, GByteArray *actions);

/* The decision that such a record ends at, once it has been cut short. `bot` is what all its seats
 * are said to be, and is taken over. */
Position *position_of_deal(const Record *record, json_t *bot);
