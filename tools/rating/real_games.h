/* How a test player really does, against copies of one bot at a time. */
#pragma once

#include "zoo.h"

/* Adds "rating" from so many games against each of the two nearest rungs of the recipe's ladder
 * and, if the recipe has a field, "placement" from twice as many against that. Each comes with its
 * standard error. Also adds its "decisions" in a game. */
void real_games_measure(const Game *game, const json_t *recipe, const ZooPlayer *player, int games,
                        json_t *row);

/* By how much the one's rating is above the other's, from so many games. The caller owns the
 * result, which holds that and its standard error. */
json_t *real_games_lead(const Game *game, const ZooPlayer *player, const ZooPlayer *opponent,
                        int games);
