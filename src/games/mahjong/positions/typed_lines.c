#include "games/mahjong/positions/typed_lines.h"

#include "base/names.h"
#include "games/mahjong/rules/position.h"

enum { MOST_TURNS = 24, MOST_COUNTERS = 99 };

/* Four of each: winds, and then seats counted on from the one that decides. */
static const char *const seat_words[] = {
    "east", "south",    "west",   "north",   "e",    "s",    "w",    "n",     "東",     "南",
    "西",   "北",       "東家",   "南家",    "西家", "北家", "own",  "right", "across", "left",
    "self", "shimocha", "toimen", "kamicha", "自家", "下家", "対面", "上家",  NULL,
};
enum { WIND_WORDS = 16 };

static int read_seat(const TypedPosition *typed, const char *word, GError **error)
{
    int index = name_find("seat", word, seat_words, error);

    return index < 0 ? -1 : seat_after(index < WIND_WORDS ? typed->round : typed->seat, index);
}

static bool read_number(const char *text, int least, int most, int *number, GError **error)
{
    gint64 value;

    if (!g_ascii_string_to_signed(text, 10, least, most, &value, NULL)) {
        return fail_input(error, "\"%s\" is not a whole number from %d to %d", text, least, most);
    }
    *number = (int)value;
    return true;
}

static bool read_round(TypedPosition *typed, const char *text, const MahjongRules *rules,
                       GError **error)
{
    g_auto(GStrv) parts = g_regex_split_simple("^(\\D+?)[ -]*([1-4])局?$", text, 0, 0);
    int wind = g_strv_length(parts) > 2 ? name_find("wind", parts[1], seat_words, NULL) : -1;

    if (wind < 0 || wind >= WIND_WORDS) {
        return fail_input(error, "\"%s\" is not a round, such as East 2 or S4", text);
    }
    typed->round = wind % MAHJONG_SEATS * MAHJONG_SEATS + parts[2][0] - '1';
    typed->seat = typed->round % MAHJONG_SEATS;
    return typed->round <= rules_final_round(rules) ||
           fail_input(error,
                      "%s is past the end of a game under these rules; try rules: "
                      "tenhou-south",
                      text);
}

static bool read_scores(TypedPosition *typed, const char *text, GError **error)
{
    g_autoptr(GRegex) separators = g_regex_new("(?<=\\d),(?=\\d00(?!\\d))", 0, 0, NULL);
    g_autofree char *plain = g_regex_replace_literal(separators, text, -1, 0, "", 0, NULL);
    g_auto(GStrv) words = g_regex_split_simple("[\\s,/、]+", plain, 0, 0);

    if (g_strv_length(words) != MAHJONG_SEATS) {
        return fail_input(error, "scores takes four numbers: east's, south's, west's and north's");
    }
    for (int wind = 0; wind < MAHJONG_SEATS; wind++) {
        int score;

        if (!read_number(words[wind], -POSITION_MAX_SCORE / 2, POSITION_MAX_SCORE / 2, &score,
                         error)) {
            return false;
        }
        if (score % 100 != 0) {
            return fail_input(error, "the score %d is not in whole hundreds, as 25000 is", score);
        }
        typed->scores[seat_after(typed->round, wind)] = score;
    }
    return true;
}

static bool take_tiles(TypedPosition *typed, const Tile *tiles, int count, GError **error)
{
    for (int i = 0; i < count; i++) {
        if (typed->unseen[tiles[i]]-- == 0) {
            return fail_input(error, "this is one %s more than the set holds%s",
                              tile_name(tiles[i]),
                              kinds_have(KINDS_OF_RANKS(1 << 4), tile_kind(tiles[i]))
                                  ? "; with red_fives, one five in four is red, and is written 0"
                                  : "");
        }
    }
    return true;
}

static bool read_tiles(TypedPosition *typed, const char *text, TileRow *row, GError **error)
{
    return tile_row_read(text, row, error) && take_tiles(typed, row->tiles, row->count, error);
}

static bool read_one_tile(TypedPosition *typed, const char *text, Tile *tile, GError **error)
{
    TileRow row;

    if (!read_tiles(typed, text, &row, error)) {
        return false;
    }
    *tile = row.tiles[0];
    return row.count == 1 || fail_input(error, "\"%s\" must be one tile", text);
}

static bool read_dora(TypedPosition *typed, const char *text, GError **error)
{
    TileRow *row = &typed->indicators;

    if (!tile_row_read(text, row, error)) {
        return false;
    }
    for (int i = 0; i < row->count; i++) {
        Tile indicator = 0;

        while (tile_indicated(indicator) != tile_kind(row->tiles[i])) {
            indicator++;
        }
        row->tiles[i] = indicator;
    }
    if (!take_tiles(typed, row->tiles, row->count, error)) {
        g_prefix_error(error, "as the dora's indicator, ");
        return false;
    }
    return true;
}

/* Cuts " from SEAT" off the text. Returns that seat, ANY_SEAT, or -1 with an error. */
static int cut_source(const TypedPosition *typed, char *text, int taker, GError **error)
{
    g_autofree char *lower = g_ascii_strdown(text, -1);
    const char *from = strstr(lower, " from ");

    if (from == NULL) {
        return ANY_SEAT;
    }
    text[from - lower] = '\0';

    int seat = read_seat(typed, g_strstrip(text + (from - lower) + strlen(" from ")), error);
    if (seat == taker) {
        fail_input(error, "a seat cannot take a tile from itself");
        return -1;
    }
    return seat;
}

static bool read_offer(TypedPosition *typed, char *text, GError **error)
{
    int from = cut_source(typed, text, typed->seat, error);

    typed->offered_by = from == ANY_SEAT ? seat_after(typed->seat, -1) : from;
    return from >= 0 && read_one_tile(typed, text, &typed->offer, error);
}

static bool read_riichi(TypedPosition *typed, const TypedLine *line, GError **error)
{
    g_auto(GStrv) words = g_regex_split_simple("(?:[\\s,、]|\\band\\b)+", line->value, 0, 0);

    for (char **word = words; *word != NULL; word++) {
        int seat = read_seat(typed, *word, error);

        if (seat < 0) {
            return false;
        }
        typed->seats[seat].riichi_line = line->number;
    }
    return true;
}

static bool read_river(TypedPosition *typed, TypedSeat *own, const TypedLine *line, GError **error)
{
    int declarations = 0;

    own->river_line = line->number;
    if (!read_tiles(typed, line->value, &own->river, error)) {
        return false;
    }
    for (int i = 0; i < own->river.count; i++) {
        declarations += (own->river.marks[i] & DISCARD_RIICHI) != 0;
    }
    if (declarations > 0) {
        own->riichi_line = line->number;
    } else if (own->riichi_line > 0 && own->river.count == 0) {
        return fail_input(error, "a seat in riichi has at least one discard");
    } else if (own->riichi_line > 0) {
        own->river.marks[own->river.count - 1] |= DISCARD_RIICHI;
    }
    return declarations <= 1 ||
           fail_input(error, "only one discard declares riichi; mark it with (riichi), and leave "
                             "out the * that prompts put on a tile cut from the hand");
}

static bool read_meld(TypedPosition *typed, int seat, char *text, GError **error)
{
    TypedSeat *own = &typed->seats[seat];
    int from = cut_source(typed, text, seat, error);
    int left = seat_after(seat, -1);
    Tile tiles[4];
    Meld meld;

    if (from < 0 || !meld_text_read(text, &meld, error) ||
        !take_tiles(typed, tiles, meld_list(&meld, tiles), error)) {
        return false;
    }
    if (meld.type == MELD_CHI && from != ANY_SEAT && from != left) {
        return fail_input(error, "a chi is called only from the seat on the caller's left");
    }
    if (meld.type != MELD_CLOSED_KAN && own->riichi_line > 0) {
        return fail_input(error, "this seat is in riichi (line %d), which needs a closed hand",
                          own->riichi_line);
    }
    if (own->meld_count == MAX_MELDS) {
        return fail_input(error, "a hand has at most four melds");
    }
    meld.from = meld.type == MELD_CHI ? left : meld.type == MELD_CLOSED_KAN ? seat : from;
    own->melds[own->meld_count++] = meld;
    return true;
}

static bool read_seat_line(TypedPosition *typed, const TypedLine *line, GError **error)
{
    int seat = line->whose != NULL ? read_seat(typed, line->whose, error) : typed->seat;

    if (seat < 0) {
        return false;
    }
    TypedSeat *own = &typed->seats[seat];
    int earlier = line->key == KEY_RIVER ? own->river_line : own->melds_line;

    if (earlier > 0) {
        return fail_input(error, "line %d has given this for the same seat", earlier);
    }
    if (line->key == KEY_RIVER) {
        return read_river(typed, own, line, error);
    }

    g_auto(GStrv) melds = g_regex_split_simple("\\s*[,、]\\s*", line->value, 0, 0);
    own->melds_line = line->number;
    for (char **meld = melds; *meld != NULL; meld++) {
        if (**meld != '\0' && !read_meld(typed, seat, *meld, error)) {
            return false;
        }
    }
    return true;
}

bool typed_position_take_line(TypedPosition *typed, const TypedLine *line,
                              const MahjongRules *rules, GError **error)
{
    char *value = line->value;

    switch (line->key) {
    case KEY_NAME:
        g_utf8_strncpy(typed->name, value, TYPED_POSITION_NAME_SIZE / 4 - 1);
        return true;
    case KEY_ROUND:
        return read_round(typed, value, rules, error);
    case KEY_SEAT:
        typed->seat = read_seat(typed, value, error);
        return typed->seat >= 0;
    case KEY_HONBA:
        return read_number(value, 0, MOST_COUNTERS, &typed->honba, error);
    case KEY_STICKS:
        return read_number(value, 0, MOST_COUNTERS, &typed->sticks, error);
    case KEY_SCORES:
        return read_scores(typed, value, error);
    case KEY_TURN:
        return read_number(value, 1, MOST_TURNS, &typed->turn, error);
    case KEY_DORA:
        return read_dora(typed, value, error);
    case KEY_INDICATOR:
        return (typed->lines[KEY_DORA] == 0 ||
                fail_input(error, "give either dora or indicator, not both")) &&
               read_tiles(typed, value, &typed->indicators, error);
    case KEY_HAND:
        return read_tiles(typed, value, &typed->hand, error);
    case KEY_DRAW:
        return read_one_tile(typed, value, &typed->draw, error);
    case KEY_OFFER:
        return (typed->lines[KEY_DRAW] == 0 ||
                fail_input(error, "give either draw or offer, not both")) &&
               read_offer(typed, value, error);
    case KEY_RIICHI:
        return read_riichi(typed, line, error);
    default:
        return read_seat_line(typed, line, error);
    }
}
