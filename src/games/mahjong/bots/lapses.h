/* Mistakes made on purpose, so that a bot can imitate an imperfect player. */
#pragma once

#include "games/game.h"

/* The settings of each bot but `random`. NULL or zeros make no mistakes. */
typedef struct {
    double slips, blunders;
} Lapses;

extern const Option lapse_options[];

/* `action`, or by chance another discard if it is one. Draws from `rng` at every discard. */
Action lapses_draw(const Lapses *lapses, const Choice *choice, Action action, Rng *rng);

/* The same, but draws nothing if neither chance is above zero. */
static inline Action lapses_apply(const Lapses *lapses, const Choice *choice, Action action,
                                  Rng *rng)
{
    return lapses == NULL || lapses->slips + lapses->blunders == 0
               ? action
               : lapses_draw(lapses, choice, action, rng);
}
