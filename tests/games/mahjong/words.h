/* The simulator's actions and scores in words, for tests to name and compare. */
#pragma once

#include <glib.h>

#include "games/mahjong/rules/score.h"

/* "discard:5m", "riichi:0p", "chi:4m0m" and "pon:5s5s" with the tiles from the hand, "kan:1z" of
 * any kind, "ron", "tsumo", "nine-terminals" or "pass". Whether a discard is the drawn tile is left
 * unsaid. The action is a legal one. The caller owns the result. */
char *action_words(const MahjongState *state, int seat, Action action);

/* The yaku in their order, each with its han if that is more than one: "riichi ittsu:2 dora:3".
 * Yakuman go without. The caller owns the result. */
char *yaku_words(const Score *score);

/* "0 -1000 1000 0". The caller owns the result. */
char *points_words(const int32_t points[MAHJONG_SEATS]);
