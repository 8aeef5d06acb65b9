#include "games/mahjong/bots/safety.h"

#include "games/mahjong/rules/score.h"

SeatSet safety_riichi_seats(const MahjongTable *table, int seat)
{
    SeatSet seats = 0;

    for (int other = 0; other < MAHJONG_SEATS; other++) {
        seats |= (SeatSet)(table->seats[other].riichi != 0) << other;
    }
    return seats & ~(1U << seat);
}

KindSet safety_suji(const MahjongTable *table, int seat)
{
    return kinds_suji(table_genbutsu(table, seat));
}

KindSet safety_ron_kinds(const View *view, int seat)
{
    const MahjongTable *table = view->public_part;
    const MahjongHand *hand = view->hands[seat];
    KindSet kinds = 0;
    Score score;

    if (hand->waits & table_genbutsu(table, seat)) {
        return 0;
    }
    for (KindSet waits = hand->waits; waits != 0; waits &= waits - 1) {
        int kind = kinds_first(waits);

        if (table_ron_scores(table, seat, &hand->tiles, &table->seats[seat].melds, kind, &score)) {
            kinds |= kind_bit(kind);
        }
    }
    return kinds;
}
