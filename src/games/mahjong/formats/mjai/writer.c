#include "games/mahjong/formats/mjai/writer.h"

#include "base/json_text.h"
#include "games/mahjong/formats/json_games.h"
#include "games/mahjong/formats/mjai/events.h"
#include "games/mahjong/formats/retelling.h"

static void put_tiles(GString *out, const char *before, const Tile *tiles, int count)
{
    put(out, before);
    put(out, "[");
    for (int i = 0; i < count; i++) {
        put_quoted(out, i > 0 ? "," : "", mjai_tile_name(tiles[i]));
    }
    put(out, "]");
}

static inline void begin_act(GString *out, const char *type, int seat)
{
    put_quoted(out, "{\"type\":", type);
    put_number(out, ",\"actor\":", seat);
}

static bool shows(int viewer, int seat)
{
    return viewer == MJAI_UNMASKED || viewer == seat;
}

static void write_deal(GString *out, const MahjongState *state, int viewer)
{
    const MahjongTable *table = &state->table;

    put_quoted(out,
               "{\"type\":\"start_kyoku\",\"bakaze\":", mjai_tile_name(table_round_wind(table)));
    put_quoted(out, ",\"dora_marker\":", mjai_tile_name(table->indicators[0]));
    put_number(out, ",\"kyoku\":", table->round % MAHJONG_SEATS + 1);
    put_number(out, ",\"honba\":", table->honba);
    put_number(out, ",\"kyotaku\":", table->sticks);
    put_number(out, ",\"oya\":", table_dealer(table));
    put_numbers(out, ",\"scores\":", table->scores, MAHJONG_SEATS);
    for (int seat = 0; seat < MAHJONG_SEATS; seat++) {
        Tile tiles[MAX_HAND_TILES];

        memset(tiles, TILE_NONE, sizeof tiles);
        if (shows(viewer, seat)) {
            tiles_list(&state->hands[seat].tiles, tiles);
        }
        put_tiles(out, seat == 0 ? ",\"tehais\":[" : ",", tiles, DEALT_TILES);
    }
    put(out, "]");
}

static void write_discard(GString *out, const MahjongEvent *event)
{
    if (event->marks & DISCARD_RIICHI) {
        begin_act(out, "reach", event->seat);
        put(out, "}\n");
    }
    begin_act(out, "dahai", event->seat);
    put_quoted(out, ",\"pai\":", mjai_tile_name(event->tile));
    put(out, event->marks & DISCARD_DRAWN ? ",\"tsumogiri\":true" : ",\"tsumogiri\":false");
}

static void write_meld(GString *out, int seat, const Meld *meld)
{
    Tile consumed[4];
    int count = meld_list_own(meld, consumed);

    begin_act(out, mjai_meld_name(meld->type), seat);
    if (meld->type == MELD_ADDED_KAN) {
        put_quoted(out, ",\"pai\":", mjai_tile_name(meld->added));
        consumed[count++] = meld->called;
    } else if (meld->type != MELD_CLOSED_KAN) {
        put_number(out, ",\"target\":", meld->from);
        put_quoted(out, ",\"pai\":", mjai_tile_name(meld->called));
    }
    put_tiles(out, ",\"consumed\":", consumed, count);
}

static void write_win(GString *out, const MahjongEvent *event)
{
    const WinResult *win = event->win;

    begin_act(out, "hora", event->seat);
    put_number(out, ",\"target\":", win->from);
    put_quoted(out, ",\"pai\":", mjai_tile_name(event->tile));
    put_numbers(out, ",\"deltas\":", win->changes, MAHJONG_SEATS);
    put_tiles(out, ",\"ura_markers\":", win->hand.ura_indicators,
              win->hand.ura_indicators != NULL ? win->hand.indicator_count : 0);
}

void mjai_write_event(GString *out, const MahjongEvent *event, int viewer)
{
    switch (event->type) {
    case EVENT_HAND_START:
        write_deal(out, event->state, viewer);
        break;
    case EVENT_DRAW:
        begin_act(out, "tsumo", event->seat);
        put_quoted(
            out, ",\"pai\":", mjai_tile_name(shows(viewer, event->seat) ? event->tile : TILE_NONE));
        break;
    case EVENT_DISCARD:
        write_discard(out, event);
        break;
    case EVENT_RIICHI_ACCEPTED:
        begin_act(out, "reach_accepted", event->seat);
        break;
    case EVENT_MELD:
        write_meld(out, event->seat, event->meld);
        break;
    case EVENT_DORA:
        put_quoted(out, "{\"type\":\"dora\",\"dora_marker\":", mjai_tile_name(event->tile));
        break;
    case EVENT_WIN:
        write_win(out, event);
        break;
    case EVENT_DRAWN_HAND:
        put_quoted(out, "{\"type\":\"ryukyoku\",\"reason\":", mjai_draw_reason(event->end->ending));
        put_numbers(out, ",\"deltas\":", event->end->changes, MAHJONG_SEATS);
        break;
    case EVENT_HAND_END:
        put(out, "{\"type\":\"end_kyoku\"");
        break;
    case EVENT_GAME_END:
        put_numbers(out, "{\"type\":\"end_game\",\"scores\":", event->state->table.scores,
                    MAHJONG_SEATS);
        break;
    }
    put(out, "}\n");
}

void mjai_write_rules(GString *out, const MahjongRules *rules)
{
    put_number(out, ",\"kyoku_first\":",
               rules->length == LENGTH_EAST ? MJAI_FIRST_OF_EAST_GAME : MJAI_FIRST_OF_SOUTH_GAME);
    put(out, rules->red_fives ? ",\"aka_flag\":true" : ",\"aka_flag\":false");
}

static void write_event(void *out, const void *event)
{
    mjai_write_event(out, event, MJAI_UNMASKED);
}

bool mjai_write_game(const CheckedGame *game, GString *out, GError **error)
{
    put(out, "{\"type\":\"start_game\"");
    json_game_write_header(out, game, "names");
    mjai_write_rules(out, game->record.rules);
    put(out, "}\n");

    g_autofree void *state = checked_game_retell(game, &(Sink){write_event, out}, error);
    return state != NULL;
}
