/* How a hand means to get its yaku, and what it would then be worth. */
#pragma once

#include "games/mahjong/rules/state.h"

/* The kinds that a hand may keep on its way to a yaku: all if it is closed or has a triplet of a
 * value honour; else simples, or one suit and honours, if the melds allow and few tiles stray.
 * No kinds if there is no such way. */
KindSet plan_kinds(const Tiles *tiles, const Melds *melds, const MahjongTable *table, int seat);

/* Takes the tiles of other kinds out. */
void plan_drop_strays(Tiles *tiles, KindSet kinds);
