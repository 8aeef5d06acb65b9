#include "games/mahjong/poser/sketch.h"

#include "base/names.h"
#include "base/text.h"
#include "games/mahjong/poser/sketch_lines.h"
#include "games/mahjong/rules/position.h"

enum { LONGEST_LINE = 1024, MOST_SKETCHES = 1000 };

/* Each key in English, and then each in Japanese. */
static const char *const key_words[] = {
    "name",      "round", "seat", "honba",  "sticks", "scores", "turn",  "dora",
    "indicator", "hand",  "draw", "offer",  "riichi", "river",  "melds", "名前",
    "局",        "自風",  "本場", "供託",   "点数",   "巡目",   "ドラ",  "ドラ表示牌",
    "手牌",      "ツモ",  "打牌", "リーチ", "河",     "副露",   NULL,
};

typedef struct {
    const MahjongRules *rules;
    GArray *lines; /* SketchLine, of the position under way */
    GArray *sketches;
} Reader;

static void line_clear(void *line)
{
    g_free(((SketchLine *)line)->whose);
    g_free(((SketchLine *)line)->value);
}

static Sketch blank_sketch(const MahjongRules *rules)
{
    Sketch sketch = {.draw = TILE_NONE, .offer = TILE_NONE};
    Tile set[WALL_TILES];

    for (int i = mahjong_tiles_missing(NULL, 0, rules->red_fives, set) - 1; i >= 0; i--) {
        sketch.unseen[set[i]]++;
    }
    for (int seat = 0; seat < MAHJONG_SEATS; seat++) {
        sketch.scores[seat] = rules->starting_points;
    }
    return sketch;
}

static bool settle_hand(Sketch *sketch, GError **error)
{
    TileRow *hand = &sketch->hand;
    int melds = sketch->seats[sketch->seat].meld_count;
    int size = DEALT_TILES - 3 * melds;
    bool bare = sketch->draw == TILE_NONE && sketch->offer == TILE_NONE;

    if (bare && hand->count == size + 1) {
        sketch->draw = hand->tiles[--hand->count];
    }
    return hand->count == size ||
           fail_line(error, sketch->lines[KEY_HAND],
                     "the hand has %d tiles, but with %d melds it must have %d%s", hand->count,
                     melds, size, bare ? ", or one more for the draw" : " besides the new tile");
}

static bool check_kans(const Sketch *sketch, GError **error)
{
    int kans = 0;

    for (int seat = 0; seat < MAHJONG_SEATS; seat++) {
        const SketchSeat *own = &sketch->seats[seat];

        for (int i = 0; i < own->meld_count; i++) {
            kans += meld_is_kan(&own->melds[i]);
        }
        if (kans > MAX_KANS) {
            return fail_line(error, own->melds_line, "this makes more than four kans");
        }
    }
    return sketch->indicators.count <= kans + 1 ||
           fail_line(error, sketch->lines[KEY_DORA] + sketch->lines[KEY_INDICATOR],
                     "there is one dora and one more for each kan, so %d here", kans + 1);
}

/* Typed scores are those on the table, from which a riichi's stick has gone. */
static bool settle_scores(Sketch *sketch, GError **error)
{
    for (int seat = 0; sketch->lines[KEY_SCORES] > 0 && seat < MAHJONG_SEATS; seat++) {
        if (sketch->seats[seat].riichi_line > 0 && sketch->scores[seat] < 0) {
            return fail_line(error, sketch->lines[KEY_SCORES],
                             "a seat in riichi cannot have a score below zero");
        }
        sketch->scores[seat] += sketch->seats[seat].riichi_line > 0 ? RIICHI_STICK : 0;
    }
    return true;
}

static int compare_keys(const void *a, const void *b)
{
    return (int)((const SketchLine *)a)->key - (int)((const SketchLine *)b)->key;
}

static bool end_position(Reader *reader, GError **error)
{
    if (reader->lines->len == 0) {
        return true;
    }
    Sketch sketch = blank_sketch(reader->rules);
    int first_line = g_array_index(reader->lines, SketchLine, 0).number;

    g_array_sort(reader->lines, compare_keys);
    for (guint i = 0; i < reader->lines->len; i++) {
        const SketchLine *line = &g_array_index(reader->lines, SketchLine, i);

        if (line->key < KEY_RIVER && sketch.lines[line->key] > 0) {
            return fail_line(error, line->number,
                             "line %d has given %s; put a line of --- between positions",
                             sketch.lines[line->key], key_words[line->key]);
        }
        if (!sketch_take_line(&sketch, line, reader->rules, error)) {
            g_prefix_error(error, "line %d: ", line->number);
            return false;
        }
        sketch.lines[line->key] = line->number;
    }
    g_array_set_size(reader->lines, 0);
    if (sketch.lines[KEY_HAND] == 0) {
        return fail_line(error, first_line, "this position has no hand");
    }
    if (reader->sketches->len == MOST_SKETCHES) {
        return fail_line(error, first_line, "there are more than %d positions", MOST_SKETCHES);
    }
    if (!settle_hand(&sketch, error) || !check_kans(&sketch, error) ||
        !settle_scores(&sketch, error)) {
        return false;
    }
    g_array_append_val(reader->sketches, sketch);
    return true;
}

/* After a position of several lines, a bare hand would leave it unclear whose the last ones are. */
static bool has_one_line_position(const Reader *reader)
{
    const SketchLine *lines = (const SketchLine *)(void *)reader->lines->data;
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

    SketchLine line = {number, key, g_strdup(whose), g_strdup(colon != NULL ? colon + 1 : text)};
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

GArray *sketches_read(const char *text, size_t size, const MahjongRules *rules, GError **error)
{
    g_autoptr(GArray) lines = g_array_new(FALSE, FALSE, sizeof(SketchLine));
    g_autoptr(GArray) sketches = g_array_new(FALSE, FALSE, sizeof(Sketch));
    Reader reader = {rules, lines, sketches};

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
        !(sketches->len > 0 || fail_input(error, "holds no position"))) {
        return NULL;
    }
    return g_steal_pointer(&sketches);
}
