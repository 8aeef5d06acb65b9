/* Fits a game's reference to one player, a decision at a time. */
#pragma once

#include "games/luck.h"

/* A copy of `earlier`, or with NULL the reference for a player of whom nothing is known. Free it
 * with g_free(). */
FittedReference *fitted_reference_new(const LuckModel *model, const FittedReference *earlier);

/* Learns from the action that the cursor is at, unless it was forced. */
void fitted_reference_learn(FittedReference *fitted, const RecordCursor *at, Reveal reveal);

/* The share of the player's moves that the reference foresees, from a half at first. */
double fitted_reference_agreement(const FittedReference *fitted);
