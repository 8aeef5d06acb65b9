#include "games/mahjong/rules/state.h"

#include "games/mahjong/rules/action.h"

int scores_placement(const int32_t scores[MAHJONG_SEATS], int seat)
{
    int placement = 1;

    for (int other = 0; other < MAHJONG_SEATS; other++) {
        placement += scores[other] + (other < seat) > scores[seat];
    }
    return placement;
}

int32_t mahjong_result(const MahjongRules *rules, int32_t score, int placement)
{
    int32_t base = rules->oka ? rules->target_points : rules->starting_points;
    int32_t oka = MAHJONG_SEATS * (base - rules->starting_points);

    return score - base + 1000 * rules->uma[placement - 1] + (placement == 1 ? oka : 0);
}

int table_list_face_up(const MahjongTable *table, Tile list[WALL_TILES])
{
    int count = 0;

    for (int i = 0; i < table->indicator_count; i++) {
        list[count++] = table->indicators[i];
    }
    for (int i = 0; i < table->discard_count; i++) {
        if (!(table->discards[i].marks & DISCARD_CALLED)) {
            list[count++] = table->discards[i].tile;
        }
    }
    for (int seat = 0; seat < MAHJONG_SEATS; seat++) {
        const Melds *melds = &table->seats[seat].melds;

        for (int i = 0; i < melds->count; i++) {
            count += meld_list(&melds->items[i], list + count);
        }
    }
    if (table->offer != TILE_NONE && table->phase != PHASE_CLAIM) {
        list[count++] = table->offer;
    }
    return count;
}

static Meld called_meld(const MahjongTable *table, const Tiles *tiles, Action action)
{
    Meld meld = {
        .kind = tile_kind(table->offer),
        .red = tile_is_red(table->offer),
        .from = table->turn,
        .called = table->offer,
        .added = TILE_NONE,
    };

    if (action_is_chi(action)) {
        meld.type = MELD_CHI;
        meld.kind -= (action - ACTION_CHI) % 3;
        meld.red |= action >= ACTION_CHI_RED;
    } else if (action == ACTION_OPEN_KAN) {
        meld.type = MELD_OPEN_KAN;
        meld.red |= kinds_have(tiles_red_kinds(tiles), meld.kind);
    } else {
        meld.type = MELD_PON;
        meld.red |= action == ACTION_PON_RED;
    }
    return meld;
}

Meld table_meld(const MahjongTable *table, int seat, const Tiles *tiles, Action action)
{
    if (action >= ACTION_CHI) {
        return called_meld(table, tiles, action);
    }
    if (action >= ACTION_ADDED_KAN) {
        return melds_added_kan(&table->seats[seat].melds,
                               tiles_plainest(tiles, action - ACTION_ADDED_KAN));
    }

    int kind = action - ACTION_CLOSED_KAN;
    return (Meld){
        .type = MELD_CLOSED_KAN,
        .kind = kind,
        .red = kinds_have(tiles_red_kinds(tiles), kind),
        .from = seat,
        .called = TILE_NONE,
        .added = TILE_NONE,
    };
}

void tiles_give(Tiles *tiles, const Meld *meld)
{
    Tile own[4] = {meld->added};
    int count = meld->type == MELD_ADDED_KAN ? 1 : meld_list_own(meld, own);

    for (int i = 0; i < count; i++) {
        tiles_remove(tiles, own[i]);
    }
}
