#include "games/mahjong/bots/plan.h"

enum { MOST_STRAY_KINDS = 2 };

KindSet plan_kinds(const Tiles *tiles, const Melds *melds, const MahjongTable *table, int seat)
{
    KindSet melded = melds->kinds;

    if (!melds->open || ((melded | tiles->over[2]) & table_value_kinds(table, seat)) != 0) {
        return KINDS_ALL;
    }

    KindSet numbered = melded & ~KINDS_HONOURS;
    KindSet best = 0;
    int fewest = MOST_STRAY_KINDS + 1;

    if (table->rules.open_tanyao && (melded & KINDS_ORPHANS) == 0 &&
        tiles->orphans_over[0] < fewest) {
        best = KINDS_ALL & ~KINDS_ORPHANS;
        fewest = tiles->orphans_over[0];
    }
    for (int suit = 0; suit < SUIT_HONOURS; suit++) {
        KindSet flush = KINDS_OF_SUIT(suit) | KINDS_HONOURS;

        if ((numbered & ~flush) == 0 && kinds_count(tiles->over[0] & ~flush) < fewest) {
            best = flush;
            fewest = kinds_count(tiles->over[0] & ~flush);
        }
    }
    return best;
}

void plan_drop_strays(Tiles *tiles, KindSet kinds)
{
    while ((tiles->over[0] & ~kinds) != 0) {
        tiles_remove(tiles, tiles_plainest(tiles, kinds_first(tiles->over[0] & ~kinds)));
    }
}
