/* Which discards can deal in, judged from a view alone. See also table_genbutsu(). */
#pragma once

#include "games/mahjong/rules/state.h"

/* The other seats that are in riichi. */
SeatSet safety_riichi_seats(const MahjongTable *table, int seat);

/* Numbered kinds whose every two-sided wait has its other end among `safe`. */
static inline KindSet kinds_suji(KindSet safe)
{
    return (safe >> 3 | KINDS_OF_RANKS(0x1c0)) & (safe << 3 | KINDS_OF_RANKS(0x007)) &
           ~KINDS_HONOURS & KINDS_ALL;
}

/* Numbered kinds on which the seat cannot ron with a two-sided wait, as every such wait's other
 * end is genbutsu. */
KindSet safety_suji(const MahjongTable *table, int seat);

/* The kinds on which `seat`, whose hand the view shows, would ron the viewer's next discard. */
KindSet safety_ron_kinds(const View *view, int seat);
