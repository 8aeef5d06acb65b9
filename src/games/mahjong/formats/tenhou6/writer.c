#include "games/mahjong/formats/tenhou6/writer.h"

#include "base/json_text.h"
#include "games/mahjong/formats/json_games.h"
#include "games/mahjong/formats/retelling.h"
#include "games/mahjong/formats/tenhou6/codes.h"

/* A hand's items fill side by side, and go out when it ends. Each holds its members, with a comma
 * before each. */
typedef struct {
    GString *out;
    GString *items[ENTRY_ITEMS];
    int hands; /* that have gone out */
} Writer;

static GString *seat_item(const Writer *writer, int item, int seat)
{
    return writer->items[item + seat * ENTRY_SEAT_ITEMS];
}

static void put_tiles(GString *item, const Tile *tiles, int count)
{
    for (int i = 0; i < count; i++) {
        put_number(item, ",", tenhou6_code(tiles[i]));
    }
}

static void write_deal(Writer *writer, const MahjongState *state)
{
    const MahjongTable *table = &state->table;

    put_number(writer->items[ENTRY_ROUND], ",", table->round);
    put_number(writer->items[ENTRY_ROUND], ",", table->honba);
    put_number(writer->items[ENTRY_ROUND], ",", table->sticks);
    put_tiles(writer->items[ENTRY_INDICATORS], table->indicators, 1);
    for (int seat = 0; seat < MAHJONG_SEATS; seat++) {
        Tile tiles[MAX_HAND_TILES];

        put_number(writer->items[ENTRY_SCORES], ",", table->scores[seat]);
        put_tiles(seat_item(writer, ENTRY_DEAL, seat), tiles,
                  tiles_list(&state->hands[seat].tiles, tiles));
    }
}

static void write_discard(Writer *writer, const MahjongEvent *event)
{
    GString *item = seat_item(writer, ENTRY_DISCARDS, event->seat);
    bool riichi = event->marks & DISCARD_RIICHI;

    put_number(item, riichi ? ",\"r" : ",",
               event->marks & DISCARD_DRAWN ? CODE_DRAWN_TILE : tenhou6_code(event->tile));
    if (riichi) {
        put(item, "\"");
    }
}

static void write_meld(Writer *writer, int seat, const Meld *meld)
{
    char text[TENHOU6_MELD_SIZE];

    tenhou6_spell_meld(meld, seat, text);
    put_quoted(seat_item(writer, meld->type <= MELD_OPEN_KAN ? ENTRY_TAKES : ENTRY_DISCARDS, seat),
               ",", text);
    if (meld->type == MELD_OPEN_KAN) {
        put_number(seat_item(writer, ENTRY_DISCARDS, seat), ",", CODE_AFTER_OPEN_KAN);
    }
}

/* Such as "30符4飜3900点∀" or "満貫2000-4000点". */
static void write_value(GString *item, const WinResult *win)
{
    static const char *const limits[] = {
        [2] = "満貫", [3] = "跳満", [4] = "倍満", [6] = "三倍満", [8] = "役満"};
    int32_t base = win->score.base;

    if (base >= BASE_MANGAN) {
        put(item, ",\"");
        put(item, limits[MIN(base, BASE_YAKUMAN) / 1000]);
    } else {
        put_number(item, ",\"", win->score.fu);
        put_number(item, "符", win->score.han);
        put(item, "飜");
    }
    if (!win->hand.tsumo) {
        put_number(item, "", win->points);
        put(item, "点\"");
    } else if (win->hand.seat_wind == KIND_EAST) {
        put_number(item, "", score_payment(base, 2));
        put(item, "点∀\"");
    } else {
        put_number(item, "", score_payment(base, 1));
        put_number(item, "-", score_payment(base, 2));
        put(item, "点\"");
    }
}

static void write_yaku(GString *item, const WinResult *win, Yaku yaku)
{
    static const char *const winds[] = {" 東", " 南", " 西", " 北"};

    put(item, ",\"");
    put(item, tenhou6_yaku_name(yaku));
    if (yaku == YAKU_SEAT_WIND || yaku == YAKU_ROUND_WIND) {
        put(item, winds[(yaku == YAKU_SEAT_WIND ? win->hand.seat_wind : win->hand.round_wind) -
                        KIND_EAST]);
    }
    if (yaku >= YAKU_TENHOU) {
        put(item, "(役満)\"");
    } else {
        put_number(item, "(", score_yaku_han(&win->score, yaku));
        put(item, "飜)\"");
    }
}

static void write_win(Writer *writer, int seat, const WinResult *win)
{
    GString *item = writer->items[ENTRY_RESULT];

    if (item->len == 0) {
        put_quoted(item, ",", tenhou6_ending_name(END_RON));
    }
    if (win->hand.ura_indicators != NULL && writer->items[ENTRY_URA_INDICATORS]->len == 0) {
        put_tiles(writer->items[ENTRY_URA_INDICATORS], win->hand.ura_indicators,
                  win->hand.indicator_count);
    }
    put_numbers(item, ",", win->changes, MAHJONG_SEATS);
    put_number(item, ",[", seat);
    put_number(item, ",", win->from);
    put_number(item, ",", win->liable);
    write_value(item, win);
    for (YakuSet yaku = win->score.yaku; yaku != 0; yaku &= yaku - 1) {
        write_yaku(item, win, kinds_first(yaku));
    }
    put(item, "]");
}

static void write_drawn_hand(GString *item, const HandEnd *end)
{
    int tenpai = kinds_count(end->shown);

    if (end->ending == END_EXHAUSTIVE && tenpai % MAHJONG_SEATS == 0) {
        put_quoted(item, ",", tenpai > 0 ? TENHOU6_ALL_TENPAI : TENHOU6_ALL_NOTEN);
        return;
    }
    put_quoted(item, ",", tenhou6_ending_name(end->ending));
    if (end->ending <= END_NAGASHI) {
        put_numbers(item, ",", end->changes, MAHJONG_SEATS);
    }
}

static void finish_hand(Writer *writer)
{
    put(writer->out, writer->hands++ > 0 ? ",[" : "[");
    for (int i = 0; i < ENTRY_ITEMS; i++) {
        GString *item = writer->items[i];

        put(writer->out, i > 0 ? ",[" : "[");
        put(writer->out, item->str + (item->len > 0));
        put(writer->out, "]");
        g_string_truncate(item, 0);
    }
    put(writer->out, "]");
}

static void receive(void *context, const void *data)
{
    Writer *writer = context;
    const MahjongEvent *event = data;

    switch (event->type) {
    case EVENT_HAND_START:
        write_deal(writer, event->state);
        break;
    case EVENT_DRAW:
        put_tiles(seat_item(writer, ENTRY_TAKES, event->seat), &event->tile, 1);
        break;
    case EVENT_DISCARD:
        write_discard(writer, event);
        break;
    case EVENT_MELD:
        write_meld(writer, event->seat, event->meld);
        break;
    case EVENT_DORA:
        put_tiles(writer->items[ENTRY_INDICATORS], &event->tile, 1);
        break;
    case EVENT_WIN:
        write_win(writer, event->seat, event->win);
        break;
    case EVENT_DRAWN_HAND:
        write_drawn_hand(writer->items[ENTRY_RESULT], event->end);
        break;
    case EVENT_HAND_END:
        finish_hand(writer);
        break;
    default:
        break;
    }
}

static void write_final_result(GString *out, const MahjongTable *table)
{
    for (int seat = 0; seat < MAHJONG_SEATS; seat++) {
        int32_t result =
            mahjong_result(&table->rules, table->scores[seat], table_placement(table, seat));

        put_number(out, seat == 0 ? ",\"sc\":[" : ",", table->scores[seat]);
        put_number(out, result < 0 ? ",-" : ",", ABS(result) / 1000);
        put_number(out, ".", ABS(result) / 100 % 10);
    }
    put(out, "]");
}

/* mjai-reviewer takes the length from the label, and red fives from `aka`. */
static void write_header(GString *out, const CheckedGame *game)
{
    const MahjongRules *rules = game->record.rules;

    g_string_append_printf(
        out, "{\"title\":[\"\",\"\"],\"rule\":{\"disp\":\"般%s%s%s\",\"aka\":%d}",
        rules->length == LENGTH_EAST ? "東" : "南", rules->open_tanyao ? "喰" : "",
        rules->red_fives ? "赤" : "", rules->red_fives);
    json_game_write_header(out, game, "name");
    put(out, ",\"log\":[");
}

bool tenhou6_write(const CheckedGame *game, GString *out, GError **error)
{
    Writer writer = {.out = out};

    for (int i = 0; i < ENTRY_ITEMS; i++) {
        writer.items[i] = g_string_new(NULL);
    }
    write_header(out, game);

    g_autofree MahjongState *state = checked_game_retell(game, &(Sink){receive, &writer}, error);
    if (writer.items[ENTRY_ROUND]->len > 0) {
        put_quoted(writer.items[ENTRY_RESULT], ",", TENHOU6_UNFINISHED);
        finish_hand(&writer);
    }
    put(out, "]");
    if (state != NULL && state->table.phase == PHASE_OVER && !game->cut_short) {
        write_final_result(out, &state->table);
    }
    put(out, "}\n");
    for (int i = 0; i < ENTRY_ITEMS; i++) {
        g_string_free(writer.items[i], TRUE);
    }
    return state != NULL;
}
