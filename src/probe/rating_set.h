/* The positions that players are rated on. Each comes from a game of its own between bots of mixed
 * strength, so any number of them, from the first on, is a fair sample. A game that has a set keeps
 * it in its folder, under rating/; docs/methods/rating.md describes the files. */
#pragma once

#include "games/judge.h"
#include "games/position.h"

enum { RATING_FEWEST_COUNT = 25, RATING_USUAL_COUNT = 1000, RATING_STANDARD_SEED = 0 };

/* The game's rating/NAME, which is JSON, or NULL. The caller owns the result. */
json_t *rating_file_read(const Game *game, const char *name);

/* The first `count` positions of the set with this seed, as the game's recipe draws them. The
 * caller owns the result. */
GPtrArray *rating_set_draw(const Game *game, int seed, int count, int threads);

/* The same, but the standard set's come from its file as far as that goes. */
GPtrArray *rating_set_positions(const Game *game, int seed, int count, int threads);

/* A grade that holds the value of every option, if the standard set's file has this position at
 * this place; otherwise NULL. Static. For the main thread alone, as is the function above. */
const Grade *rating_set_values(int index, const Position *position);

/* A line of such a file, without its end. The caller owns the result. */
char *rating_set_write_line(const Position *position, const Grade *values);

/* Appends the positions and values that the lines of `text` hold. The text must be sound. */
void rating_set_read(const Game *game, const char *text, GPtrArray *positions, GArray *values);
