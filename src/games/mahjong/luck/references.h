/* The bots that play for unknown players in rollouts: `cautious` in several styles, and others. */
#pragma once

#include "games/luck.h"

/* The first is `cautious` itself. */
extern const Reference mahjong_references[];

/* The hooks of the same names in LuckModel. */
bool mahjong_play_alike(Action a, Action b);
int mahjong_misfit(const void *state, int seat, Action taken, Action chosen);
