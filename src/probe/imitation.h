/* What a player's habits do to it in whole games. A habit steers a game into positions that a fixed
 * set does not hold, so the mean loss misjudges it. An imitation of the player, learned from its
 * answers, has the same habits and plays for free. How far the curve misjudges the imitation is
 * taken to be how far it misjudges the player. */
#pragma once

#include "games/position.h"
#include "probe/rating_scale.h"

/* With fewer answers, an imitation copies chance more than habits. */
enum { FEWEST_TO_IMITATE = 200 };

typedef struct {
    const Position *position;
    const Grade *values; /* of every option */
    Action move;
} Pick;

typedef struct {
    double loss;   /* its mean on the player's positions */
    double rating; /* from its games against the ladder */
} Imitation;

/* From an array of Pick. NANs if they are too few, or the game does not describe its moves. */
Imitation imitate(const Game *game, const GArray *picks);

/* What to add to the curve's value for the player, or NAN. */
static inline double imitation_correction(Imitation imitation, const LossCurve *curve)
{
    return imitation.rating - loss_curve_value(curve, imitation.loss);
}
