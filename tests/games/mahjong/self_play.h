/* Whole games of mahjong between bots, straight on the simulator. */
#pragma once

#include "games/game.h"
#include "games/mahjong/rules/state.h"

extern const Game mahjong_game;

typedef struct {
    const MahjongRules *rules;
    const Bot *bots[MAHJONG_SEATS];
    Reveal reveals[MAHJONG_SEATS];
} SelfPlay;

/* Plays one deal, and fails the test if the audit fails or a bot picks an illegal action. */
void self_play(const SelfPlay *table, uint64_t deal, Tallies *tallies);
