#include "games/mahjong/positions/typed_reader.h"

#include "base/names.h"
#include "base/text.h"
#include "games/mahjong/positions/typed_lines.h"
#include "games/mahjong/rules/position.h"

enum { LONGEST_LINE = 1024, MOST_TYPED_POSITIONS = 1000 };

/* Each key in English, and then each in Japanese. */
static const char *const key_words[] = {
    "name",      "round", "seat", "honba",  "sticks", "scores", "turn",  "dora",
    "indicator", "hand",  "draw", "offer",  "riichi", "river",  "melds", "名前",
    "局",        "自風",  "本場", "供託",   "点数",   "巡目",   "ドラ",  "ドラ表示牌",
    "手牌",      "ツモ",  "打牌", "リーチ", "河",     "副露",   NULL,
};

typedef struct {
    const MahjongRules *rules;
    GArray *lines; /* TypedLine, of the position under way */
    GArray *typed_positions;
} Reader;

static void line_clear(void *line)
{
    g_free(((TypedLine *)line)->whose);
    g_free(((TypedLine *)line)->value);
}

static TypedPosition blank_typed_position(const MahjongRules *rules)
{
    TypedPosition typed = {.draw = TILE_NONE, .offer = TILE_NONE};
    Tile set[WALL_TILES];

    for (int i = mahjong_tiles_missing(NULL, 0, rules->red_fives, set) - 1; i >= 0; i--) {
        typed.unseen[set[i]]++;
    }
    for (int seat = 0; seat < MAHJONG_SEATS; seat++) {
        typed.scores[seat] = rules->starting_points;
    }
    return typed;
}

static bool settle_hand(TypedPosition *typed, GError **error)
{
    TileRow *hand = &typed->hand;
    int melds = typed->seats[typed->seat].meld_count;
    int size = DEALT_TILES - 3 * melds;
    bool bare = typed->draw == TILE_NONE && typed->offer == TILE_NONE;

    if (bare && hand->count == size + 1) {
        typed->draw = hand->tiles[--hand->count];
    }
    return hand->count == size ||
           fail_line(error, typed->lines[KEY_HAND],
                     "the hand has %d tiles, but with %d melds it must have %d%s", hand->count,
                     melds, size, bare ? ", or one more for the draw" : " besides the new tile");
}

static bool check_kans(const TypedPosition *typed, GError **error)
{
    int kans = 0;

    for (int seat = 0; seat < MAHJONG_SEATS; seat++) {
        const TypedSeat *own = &typed->seats[seat];

        for (int i = 0; i < own->meld_count; i++) {
            kans += meld_is_kan(&own->melds[i]);
        }
        if (kans > MAX_KANS) {
            return fail_line(error, own->melds_line, "this makes more than four kans");
        }
    }
    return typed->indicators.count <= kans + 1 ||
           fail_line(error, typed->lines[KEY_DORA] + typed->lines[KEY_INDICATOR],
                     "there is one dora and one more for each kan, so %d here", kans + 1);
}

/* Typed scores are those on the table, from which a riichi's stick has gone. */
static bool settle_scores(TypedPosition *typed, GError **error)
{
    for (int seat = 0; typed->lines[KEY_SCORES] > 0 && seat < MAHJONG_SEATS; seat++) {
        if (typed->seats[seat].riichi_line > 0 && typed->scores[seat] < 0) {
            return fail_line(error, typed->lines[KEY_SCORES],
                             "a seat in riichi cannot have a score below zero");
        }
        typed->scores[seat] += typed->seats[seat].riichi_line > 0 ? RIICHI_STICK : 0;
    }
    return true;
}

static int compare_keys(const void *a, const void *b)
{
    return (int)((const TypedLine *)a)->key - (int)((const TypedLine *)b)->key;
}

static bool end_position(Reader *reader, GError **error)
{
    if (reader->lines->len == 0) {
        return true;
    }
    TypedPosition typed = blank_typed_position(reader->rules);
    int first_line = g_array_index(reader->lines, TypedLine, 0).number;

    g_array_sort(reader->lines, compare_keys);
    for (guint i = 0; i < reader->lines->len; i++) {
        const TypedLine *line = &g_array_index(reader->lines, TypedLine, i);

        if (line->key < KEY_RIVER && typed.lines[line->key] > 0) {
            return fail_line(error, line->number,
                             "line %d has given %s; put a line of --- between positions",
                             typed.lines[line->key], key_words[line->key]);
        }
        if (!typed_position_take_line(&typed, line, reader->rules, error)) {
            g_prefix_error(error, "line %d: ", line->number);
            return false;
        }
        typed.lines[line->key] = line->number;
    }
    g_array_set_size(reader->lines, 0);
    if (typed.lines[KEY_HAND] == 0) {
        return fail_line(error, first_line, "this position has no hand");
    }
    if (reader->typed_positions->len == MOST_TYPED_POSITIONS) {
        return fail_line(error, first_line, "there are more than %d positions",
                         MOST_TYPED_POSITIONS);
    }
    if (!settle_hand(&typed, error) || !check_kans(&typed, error) ||
        !settle_scores(&typed, error)) {
        return false;
    }
    g_array_append_val(reader->typed_positions, typed);
    return true;
}

/* After a position of several lines, a bare hand would leave it unclear whose the last ones are. */
static bool has_one_line_position(const Reader *reader)
{
    const TypedLine *lines = (void *)reader->lines->data;
    bool has_hand = false;

    for (guint i = 0; i < reader->lines->len; i++) {
        has_hand |= lines[i].key == KEY_HAND;
    }
    return has_hand && lines[0].number == lines[reader->lines->len - 1].number;
}

/* "KEY: VALUE", "SEAT KEY: VALUE", "---", or bare tiles, which are a hand. */
static bool read_entry(Reader *reader, char *text, int number, GError **error)
{
    char *colon = strpbrk(text, ":=");
    const char *whose = NULL;
    int key = KEY_HAND;

    if (g_str_has_prefix(text, "--") && text[strspn(text, "-")] == '\0') {
        return end_position(reader, error);
    }
    if (colon != NULL) {
        *colon = '\0';

        char *space = strrchr(g_strdelimit(g_strchomp(text), "_-\t", ' '), ' ');
        const char *word = space != NULL ? space + 1 : text;

        if ((key = name_find("key", word, key_words, error)) < 0) {
            g_prefix_error(error, "line %d: ", number);
            return false;
        }
        key %= KEY_COUNT;
        if (space != NULL && key < KEY_RIVER && key != KEY_INDICATOR) {
            return fail_line(error, number, "only river and melds may follow a seat's name");
        }
        if (space != NULL) {
            *space = '\0';
            whose = g_strchomp(text);
        }
    } else if (has_one_line_position(reader) && !end_position(reader, error)) {
        return false;
    }

    TypedLine line = {number, key, g_strdup(whose), g_strdup(colon != NULL ? colon + 1 : text)};
    g_strstrip(line.value);
    g_array_append_val(reader->lines, line);
    return reader->lines->len <= KEY_COUNT + 2 * MAHJONG_SEATS || end_position(reader, error);
}

static bool read_line(Reader *reader, const char *line, int number, GError **error)
{
    if (strlen(line) > LONGEST_LINE) {
        return fail_line(error, number, "longer than %d bytes", LONGEST_LINE);
    }
    /* Normalising turns full-width letters and no-break spaces into plain ones. */
    g_autofree char *text = g_utf8_normalize(line, -1, G_NORMALIZE_NFKC);

    text[strcspn(text, "#")] = '\0';

    g_auto(GStrv) entries = g_strsplit(text, ";", -1);
    for (char **entry = entries; *entry != NULL; entry++) {
        if (*g_strstrip(*entry) != '\0' && !read_entry(reader, *entry, number, error)) {
            return false;
        }
    }
    return true;
}

GArray *typed_positions_read(const char *text, size_t size, const MahjongRules *rules,
                             GError **error)
{
    g_autoptr(GArray) lines = g_array_new(FALSE, FALSE, sizeof(TypedLine));
    g_autoptr(GArray) typed_positions = g_array_new(FALSE, FALSE, sizeof(TypedPosition));
    Reader reader = {rules, lines, typed_positions};

    g_array_set_clear_func(lines, line_clear);
    if (!g_utf8_validate_len(text, size, NULL)) {
        fail_input(error, "not UTF-8 text; save it as UTF-8");
        return NULL;
    }
    for (int number = 1; *text != '\0'; number++) {
        g_autofree char *line = text_take_line(&text);

        if (*line != '\0' && !read_line(&reader, line, number, error)) {
            return NULL;
        }
    }
    if (!end_position(&reader, error) ||
        !(typed_positions->len > 0 || fail_input(error, "holds no position"))) {
        return NULL;
    }
    return g_steal_pointer(&typed_positions);
}
