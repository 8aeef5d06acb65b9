/* Draws decisions from games of bots, more often where more is at stake. */
#pragma once

#include "games/position.h"

/* Appends to `positions` until there are `count`. Position n depends on the recipe, the seed and n
 * alone. Weighted as they are, the positions stand for a random decision of a random game.
 *
 * The recipe has `version`, `players` (bots, of which each seat gets one at random), `candidates`
 * (decisions looked at in each game) and `least_stake` (in the judge's unit). */
void positions_draw(const Game *game, const json_t *recipe, int seed, int count, int threads,
                    GPtrArray *positions);

/* A drawn position. Copies the record. */
Position *position_of_draw(const Record *record, double weight);
