#include "games/mahjong/bots/foresight.h"

#include "games/mahjong/rules/shanten.h"

static KindSet spare_kinds(Tiles *tiles, int meld_count, KindSet held)
{
    KindSet spare = 0;

    for (; held != 0; held &= held - 1) {
        Tile tile = tiles_plainest(tiles, kinds_first(held));

        tiles_remove(tiles, tile);
        spare |= shanten_of(tiles, meld_count) < 0 ? held & -held : 0;
        tiles_add(tiles, tile);
    }
    return spare;
}

Foresight foresee(const View *view)
{
    const MahjongTable *table = view->public_part;
    const MahjongWall *wall = view->undealt;
    const MahjongHand *hand = view->hands[view->seat];
    int meld_count = table->seats[view->seat].melds.count;
    Tiles all = hand->tiles;

    for (int ahead = MAHJONG_SEATS - 1; ahead < table->draws_left; ahead += MAHJONG_SEATS) {
        int kind = tile_kind(wall->tiles[table_next_draw(table) + ahead]);

        /* The shanten tables end at this many tiles of a suit. */
        if (tiles_suit_length(&all, kind_suit(kind)) == MAX_HAND_TILES) {
            continue;
        }
        tiles_add(&all, kind);
        if (shanten_of(&all, meld_count) < 0) {
            return (Foresight){spare_kinds(&all, meld_count, hand->tiles.over[0]), kind};
        }
    }
    return (Foresight){0};
}
