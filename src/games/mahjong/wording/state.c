/* The view as JSON, for programs. Tiles are "1m" to "9s", "0p" for a red five and "1z" to "7z". */
#include "games/mahjong/wording/parts.h"

static json_t *tile_to_json(Tile tile)
{
    return tile != TILE_NONE ? json_string(tile_name(tile)) : NULL;
}

static json_t *tiles_to_json(const Tile *tiles, int count)
{
    json_t *list = json_array();

    for (int i = 0; i < count; i++) {
        json_array_append_new(list, tile_to_json(tiles[i]));
    }
    return list;
}

static json_t *melds_to_json(const Melds *melds)
{
    json_t *list = json_array();

    for (const Meld *meld = melds->items; meld < melds->items + melds->count; meld++) {
        Tile tiles[4];

        json_array_append_new(list,
                              json_pack("{ss so so* si}", "type", mahjong_meld_keys[meld->type],
                                        "tiles", tiles_to_json(tiles, meld_list(meld, tiles)),
                                        "called", tile_to_json(meld->called), "from", meld->from));
    }
    return list;
}

static json_t *river_to_json(const MahjongTable *table, int seat)
{
    json_t *list = json_array();

    for (int i = 0; i < table->discard_count; i++) {
        const Discard *discard = &table->discards[i];

        if (discard->seat == seat) {
            json_array_append_new(list, json_pack("{si ss sb sb sb}", "number", i + 1, "tile",
                                                  tile_name(discard->tile), "hand_cut",
                                                  !(discard->marks & DISCARD_DRAWN), "riichi",
                                                  discard->marks & DISCARD_RIICHI, "called",
                                                  discard->marks & DISCARD_CALLED));
        }
    }
    return list;
}

static json_t *seat_to_json(const View *view, int seat, bool whole)
{
    const MahjongTable *table = view->public_part;
    const MahjongHand *hand = view->hands[seat];
    json_t *shown = json_pack("{ss si sb}", "wind", tile_name(table_seat_wind(table, seat)),
                              "score", table->scores[seat], "riichi", table->seats[seat].riichi);
    Tile tiles[MAX_HAND_TILES];

    if (whole) {
        json_object_set_new(shown, "melds", melds_to_json(&table->seats[seat].melds));
        json_object_set_new(shown, "river", river_to_json(table, seat));
    }
    if (whole && hand != NULL) {
        json_object_set_new(shown, "hand", tiles_to_json(tiles, tiles_list(&hand->tiles, tiles)));
    }
    return shown;
}

static json_t *wall_to_json(const View *view)
{
    json_t *wall = json_object();
    WallPart parts[WALL_PARTS];

    mahjong_wall_parts(view, parts);
    for (int i = 0; i < WALL_PARTS; i++) {
        json_object_set_new(wall, parts[i].key, tiles_to_json(parts[i].tiles, parts[i].count));
    }
    return wall;
}

json_t *mahjong_state_to_json(const Choice *choice, bool whole)
{
    const MahjongTable *table = choice_table(choice);
    const View *view = &choice->view;
    json_t *seats = json_array();

    for (int seat = 0; seat < MAHJONG_SEATS; seat++) {
        json_array_append_new(seats, seat_to_json(view, seat, whole));
    }
    return json_pack(
        "{si ss si si si si so si so* so* so so*}", "seat", view->seat, "round_wind",
        tile_name(table_round_wind(table)), "round_number", table_dealer(table) + 1, "honba",
        table->honba, "sticks", table->sticks, "tiles_left", table->draws_left, "indicators",
        tiles_to_json(table->indicators, table->indicator_count), "turn", table->turn, "drawn",
        tile_to_json(choice_hand(choice)->drawn), "offer", tile_to_json(table->offer), "seats",
        seats, "wall", whole && view->undealt != NULL ? wall_to_json(view) : NULL);
}
