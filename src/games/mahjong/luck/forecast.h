/* Final placements, forecast between hands for the very players at the table. Hands that their
 * policies played beforehand are drawn at random and paid out until the game is over. */
#pragma once

#include "games/luck.h"

extern const Forecaster mahjong_forecaster;
