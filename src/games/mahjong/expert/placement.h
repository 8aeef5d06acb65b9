/* A forecast of final placement from the scores between two hands. The same on any processor. */
#pragma once

#include "games/mahjong/rules/state.h"

/* From 1 to 4, as if the table's hand were yet to be dealt. */
float placement_now(const MahjongTable *table, int seat);

/* The same after `winner` wins this hand for `points`, with the honba and sticks on top. `payer` is
 * the winner itself for a tsumo. */
float placement_after_win(const MahjongTable *table, int seat, int winner, int payer, int points);
