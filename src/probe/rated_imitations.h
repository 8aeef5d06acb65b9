/* The imitation of each player of a rating. Each takes thousands of games, so the file keeps it for
 * as long as the player's answers stay the same. */
#pragma once

#include "probe/answers.h"

/* An Imitation for each player: the file's, or else one made now. The caller owns the result. */
Imitation *rated_imitations_read(const Store *store, const Answers *answers);

/* Adds those that the file lacks. Does nothing unless it holds a rating on this build's set. */
bool rated_imitations_store(const char *path, int threads, GError **error);
