/* A seat's own hand as an action would leave it, judged from its view alone. */
#pragma once

#include "games/mahjong/rules/shanten.h"
#include "games/mahjong/rules/state.h"

/* Always 13 tiles, counting each meld as three. */
typedef struct {
    Tiles tiles;
    Melds melds;
    int shanten;
    KindSet accepted; /* draws that lower the shanten */
    Tile discard;     /* the action's own, or the best after a chi or pon; else TILE_NONE */
} Prospect;

/* How many of each kind the seat cannot see, shown hands counting as seen. */
typedef struct {
    uint8_t counts[40]; /* KINDS, and zeros up to a whole word */
} Unseen;

void unseen_init(Unseen *unseen, const View *view);

static inline int unseen_among(const Unseen *unseen, KindSet kinds)
{
    uint64_t sums = 0;

    for (int kind = 0; kind < KINDS; kind += 8) {
        sums += eight_counts(unseen->counts + kind) & count_masks[(uint8_t)(kinds >> kind)];
    }
    return sum_of_bytes(sums);
}

/* After a legal discard, riichi, meld or pass. A chi or pon is followed by the discard that leaves
 * the least shanten and then accepts the most unseen tiles. */
void prospect_after(Prospect *prospect, const View *view, Action action);

/* What one tile counts as dora. */
int table_tile_dora(const MahjongTable *table, Tile tile);

/* Whether a yaku is in sight: the hand is closed, and so may riichi; or it is in tenpai and a wait
 * wins by ron; or, further off, it has a value triplet (or pair, with a third not yet face up), or
 * its melds and all but two of its tiles suit tanyao or one suit with honours, or it has no chi and
 * five pairs or triplets. */
bool prospect_keeps_yaku(const Prospect *prospect, const MahjongTable *table, int seat);
