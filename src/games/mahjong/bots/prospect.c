#include "games/mahjong/bots/prospect.h"

#include "games/mahjong/rules/action.h"
#include "games/mahjong/rules/score.h"

static inline void subtract(uint8_t *restrict counts, const uint8_t *restrict seen)
{
    for (int kind = 0; kind < KINDS; kind++) {
        counts[kind] -= seen[kind];
    }
}

void unseen_init(Unseen *unseen, const View *view)
{
    const MahjongTable *table = view->public_part;

    memset(unseen->counts, 4, KINDS);
    memset(unseen->counts + KINDS, 0, sizeof unseen->counts - KINDS);
    subtract(unseen->counts, table->seen);
#pragma GCC unroll 4
    for (int steps = 0; steps < MAHJONG_SEATS; steps++) {
        const MahjongHand *hand = view->hands[seat_after(view->seat, steps)];

        if (hand != NULL) {
            subtract(unseen->counts, hand->tiles.counts);
        }
    }
}

static Tile widest_discard(const Tiles *tiles, int meld_count, KindSet allowed, const View *view)
{
    ShantenKinds discards = shanten_best_discards(tiles, meld_count, allowed);
    int best = kinds_first(discards.kinds);
    KindSet accepted[KINDS];
    Unseen unseen;

    unseen_init(&unseen, view);
    shanten_accepted_after(tiles, meld_count, discards, accepted);
    for (KindSet kinds = discards.kinds; kinds != 0; kinds &= kinds - 1) {
        int kind = kinds_first(kinds);

        if (unseen_among(&unseen, accepted[kind]) > unseen_among(&unseen, accepted[best])) {
            best = kind;
        }
    }
    return tiles_plainest(tiles, best);
}

void prospect_after(Prospect *prospect, const View *view, Action action)
{
    const MahjongTable *table = view->public_part;
    const MahjongHand *hand = view->hands[view->seat];

    prospect->tiles = hand->tiles;
    prospect->melds = table->seats[view->seat].melds;
    prospect->discard = action_is_discard(action) ? action_tile(action) : TILE_NONE;
    if (action_is_meld(action)) {
        Meld meld = table_meld(table, view->seat, &hand->tiles, action);

        tiles_give(&prospect->tiles, &meld);
        melds_add(&prospect->melds, &meld);
        if (!meld_is_kan(&meld)) {
            prospect->discard =
                widest_discard(&prospect->tiles, prospect->melds.count, ~meld_bans(&meld), view);
        }
    }
    if (prospect->discard != TILE_NONE) {
        tiles_remove(&prospect->tiles, prospect->discard);
    }

    ShantenKinds accepted = shanten_accepted(&prospect->tiles, prospect->melds.count);
    prospect->shanten = accepted.shanten;
    prospect->accepted = accepted.kinds;
}

int table_tile_dora(const MahjongTable *table, Tile tile)
{
    int dora = tile_is_red(tile);

    for (int i = 0; i < table->indicator_count; i++) {
        dora += tile_indicated(table->indicators[i]) == tile_kind(tile);
    }
    return dora;
}

static int count_among(const Tiles *tiles, KindSet kinds)
{
    int count = 0;

    for (kinds &= tiles->over[0]; kinds != 0; kinds &= kinds - 1) {
        count += tiles->counts[kinds_first(kinds)];
    }
    return count;
}

static bool wins_by_ron(const Prospect *prospect, const MahjongTable *table, int seat)
{
    Score score;

    for (KindSet waits = prospect->accepted; waits != 0; waits &= waits - 1) {
        if (table_ron_scores(table, seat, &prospect->tiles, &prospect->melds, kinds_first(waits),
                             &score) &&
            (score.yaku & (yaku_bit(YAKU_DORA) - 1) & ~yaku_bit(YAKU_CHANKAN) &
             ~yaku_bit(YAKU_HOUTEI)) +
                    score.yakuman !=
                0) {
            return true;
        }
    }
    return false;
}

static bool has_value_set(const Tiles *tiles, KindSet melded, const MahjongTable *table, int seat)
{
    KindSet value = table_value_kinds(table, seat);

    for (KindSet pairs = tiles->over[1] & value; pairs != 0; pairs &= pairs - 1) {
        if (table->seen[kinds_first(pairs)] < 2) {
            return true;
        }
    }
    return (melded & value) != 0;
}

bool prospect_keeps_yaku(const Prospect *prospect, const MahjongTable *table, int seat)
{
    enum { STRAYS = 2 };
    const Tiles *tiles = &prospect->tiles;
    KindSet melded = prospect->melds.kinds;
    bool chi = false;

    if (!prospect->melds.open) {
        return true;
    }
    if (prospect->shanten == 0) {
        return wins_by_ron(prospect, table, seat);
    }
    for (int i = 0; i < prospect->melds.count; i++) {
        chi |= prospect->melds.items[i].type == MELD_CHI;
    }
    for (int suit = 0; suit < SUIT_HONOURS; suit++) {
        KindSet others = ~(KINDS_OF_SUIT(suit) | KINDS_HONOURS);

        if ((melded & others) == 0 && count_among(tiles, others) <= STRAYS) {
            return true;
        }
    }
    return has_value_set(tiles, melded, table, seat) ||
           (table->rules.open_tanyao && (melded & KINDS_ORPHANS) == 0 &&
            count_among(tiles, KINDS_ORPHANS) <= STRAYS) ||
           (!chi && prospect->melds.count + tiles->kinds_over[1] >= 5);
}
