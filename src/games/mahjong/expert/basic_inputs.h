/* The inputs that are cheap to work out, from the view alone. The quick form has only these. */
#pragma once

#include "games/mahjong/expert/candidates.h"

enum { BASIC_TABLE_INPUTS = 64, BASIC_MOVE_INPUTS = 128 };

/* Writes those of the table, and a row for each candidate, `stride` inputs apart. */
void basic_inputs_write(const Candidates *candidates, int16_t *table_inputs, int16_t *rows,
                        size_t stride);

/* The han that a seat's melds show: dora, red fives and value triplets. */
int table_meld_han(const MahjongTable *table, int seat);

/* In how many ways two unseen tiles make a two-sided wait on a kind that is not furiten by its
 * other end. `live` holds the kinds that are not genbutsu. */
static inline int two_sided_ways(const Unseen *unseen, int kind, KindSet live)
{
    const uint8_t *counts = unseen->counts;
    bool below = kinds_have(live >> 3 & KINDS_OF_RANKS(0x03f), kind);
    bool above = kinds_have(live << 3 & KINDS_OF_RANKS(0x1f8), kind);

    return (below ? counts[kind + 1] * counts[kind + 2] : 0) +
           (above ? counts[kind - 1] * counts[kind - 2] : 0);
}

/* The concealed tiles of these kinds, fit only for shanten_standard() and shanten_accepted()'s
 * standard form. The kinds are whole suits, or the suits without their terminals. */
static inline Tiles tiles_keys_within(const Tiles *tiles, KindSet kinds)
{
    Tiles kept = {};

    for (int suit = 0; suit < SUIT_HONOURS; suit++) {
        uint32_t terminals = tiles->counts[9 * suit] + tiles->counts[9 * suit + 8] * NINE_KEY;

        kept.keys[suit] = kinds_have(kinds, 9 * suit + 1) *
                          (tiles->keys[suit] - !kinds_have(kinds, 9 * suit) * terminals);
    }
    kept.keys[SUIT_HONOURS] = kinds_have(kinds, KIND_EAST) * tiles->keys[SUIT_HONOURS];
    return kept;
}

/* The honours and the suit that is best for a flush: that of the melds, or else the longest. */
KindSet flush_kinds(const Tiles *tiles, const Melds *melds);
