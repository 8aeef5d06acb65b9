/* Mistakes made on purpose, so that a bot can imitate an imperfect player. */
#pragma once

#include "games/game.h"

/* The settings of each bot but `random`. NULL or zeros make no mistakes. */
typedef struct {
    double slips, blunders;
} Lapses;

extern const Option lapse_options[];

/* `action`, or by chance another discard if it is one. Draws from `rng` at every discard if either
 * chance is above zero, and otherwise never. */
Action lapses_apply(const Lapses *lapses, const Choice *choice, Action action, Rng *rng);
