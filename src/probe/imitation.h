/* What a player's habits do to it in whole games. A habit steers a game into positions that a fixed
 * set does not hold, so the mean loss misjudges it. An imitation of the player, learned from its
 * answers, has the same habits and plays for free. How far the curve misjudges the imitation is
 * taken to be how far it misjudges the player. */
#pragma once

#include "games/position.h"
#include "probe/rating_scale.h"
#include "store/answers.h"

/* With fewer answers, an imitation copies chance more than habits. */
enum { FEWEST_TO_IMITATE = 200 };

typedef struct {
    const Position *position;
    const Grade *values; /* of every option */
    Action move;
} Pick;

/* From an array of Pick. It weighs the traits of Game.describe_moves, or in a game without those it
 * is luck's reference. NANs if the picks are too few, or the game has neither. */
Imitation imitate(const Game *game, const GArray *picks);

/* What to add to each curve's value for the player, or NAN. */
typedef struct {
    double rating, placement;
} HabitCorrection;

HabitCorrection imitation_correction(Imitation imitation, const RatingScale *scale);
