/* How Tenhou numbers tiles, melds and yaku. */
#pragma once

#include "games/mahjong/rules/score.h"

/* `id` is from 0 to 135. */
Tile tenhou_tile(int id, bool red_fives);

/* False if the code is no meld of four-player mahjong. */
bool tenhou_meld(int code, int seat, bool red_fives, Meld *meld);

/* YAKU_COUNT if the id is unknown. */
Yaku tenhou_yaku(int id);
