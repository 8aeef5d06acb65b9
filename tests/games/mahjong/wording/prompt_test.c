/* Reads prompts back as a stranger would, with no help from the wording's code or data, and
 * compares the result with the simulator's own state. */
#include <string.h>

#include "games/mahjong/rules/action.h"
#include "games/mahjong/self_play.h"
#include "games/record.h"
#include "games/wording.h"
#include "players/seating.h"
#include "support/files.h"

/* Lists stand between bars; the rest are patterns. */
typedef struct {
    const char *name;
    const char *honours, *reds, *places, *melds, *situations;
    const char *table, *dora, *seat, *meld, *discard, *hand, *shown_hand, *wall;
} Dialect;

static const Dialect dialects[] = {
    {
        "en",
        .honours = "East|South|West|North|Haku|Hatsu|Chun",
        .reds = "5mr|5pr|5sr",
        .places = "You|Right|Across|Left",
        .melds = "chi|pon|open kan|added kan|closed kan",
        .situations = "turn\\. You drew (?<tile>\\w+)\\.$|"
                      "You drew (?<tile>\\w+) as the replacement|"
                      "^You have just called|"
                      "^(?<place>\\w+) .* has just discarded (?<tile>\\w+)\\.$|"
                      "^(?<place>\\w+) .* is adding (?<tile>\\w+) to a pon",
        .table =
            "^(\\w+) (\\d)\\. Honba: (\\d+)\\. Riichi sticks: (\\d+)\\. Tiles left to draw: (\\d+)",
        .dora = "^Dora: (.*) \\(indicated by (.*)\\)$",
        .seat =
            "^(\\w+): (\\w+) seat, (-?\\d+) points \\((\\d)..\\)(, dealer)?(, in (double )?riichi)?"
            "(, ippatsu possible)?(?:, (\\w+) seat is liable.*)?\\n((?:.+\\n)+)",
        .meld = "\\[(chi|pon|\\w+ kan) ([^],]+)(?:, (?<called>\\w+) from (?<from>\\w+) seat)?"
                "(?:, (?<added>\\w+) added)?]",
        .discard = "(\\d+):(\\w+)(\\*)?(\\(riichi\\))?(\\(called\\))?",
        .hand = "^Hand \\((\\d+) tiles\\): (.*)$",
        .shown_hand = "^(\\w+) holds: (.*)$",
        .wall = "^Wall.*: (.*)\\nReplacement.*: (.*)\\nDora ind.*: (.*)\\nUra.*: (.*)$",
    },
    {
        "ja",
        .honours = "東|南|西|北|白|發|中",
        .reds = "赤5m|赤5p|赤5s",
        .places = "あなた|下家|対面|上家",
        .melds = "チー|ポン|大明槓|加槓|暗槓",
        .situations = "手番です。(?<tile>[^、]+?)をツモりました|"
                      "嶺上牌の(?<tile>.+)をツモりました|"
                      "^鳴いた直後|"
                      "^(?<place>..)（.家）が(?<tile>.+)を切りました|"
                      "^(?<place>..)（.家）が(?<tile>.+)を加槓",
        .table = "^(.)(\\d)局(\\d+)本場、供託(\\d+)本、残り(\\d+)枚",
        .dora = "^ドラ：(.*)（表示牌：(.*)）$",
        .seat = "^(.+)：(.)家、(-?\\d+)点（(\\d)位）(、親)?(、(ダブル)?リーチ中)?(、一発圏内)?"
                "(?:、役満は(.)家の責任払い)?\\n((?:.+\\n)+)",
        .meld = "\\[(\\S+) ([^]、]+)(?:、(?<from>.)家から(?<called>[^]、]+))?"
                "(?:、(?<added>[^]]+)を追加)?]",
        .discard = "(\\d+):([^*( \\n]+)(\\*)?(\\(リーチ\\))?(\\(鳴かれた\\))?",
        .hand = "^手牌（(\\d+)枚）：(.*)$",
        .shown_hand = "^(.+)の手牌：(.*)$",
        .wall = "^山.*：(.*)\\n嶺上牌.*：(.*)\\n.*カンドラ.*：(.*)\\n裏ドラ.*：(.*)$",
    },
};

typedef struct {
    const Dialect *dialect;
    const Player *player;
    GHashTable *patterns;
    const MahjongState *state;
    int seat;
    unsigned phases_met, melds_met, marks_met;
} Reader;

static GMatchInfo *search(const Reader *reader, const char *pattern, const char *text)
{
    GRegex *regex = g_hash_table_lookup(reader->patterns, pattern);
    GMatchInfo *match;

    if (regex == NULL) {
        regex = g_regex_new(pattern, G_REGEX_MULTILINE, 0, NULL);
        g_hash_table_insert(reader->patterns, g_strdup(pattern), regex);
    }
    g_regex_match(regex, text, 0, &match);
    return match;
}

static GStringChunk *matched_texts;

/* Lasts until the end; "" if the group took no part. */
static const char *group(const GMatchInfo *match, int number)
{
    g_autofree char *text = g_match_info_fetch(match, number);

    g_assert_true(g_match_info_matches(match));
    return g_string_chunk_insert_const(matched_texts, text != NULL ? text : "");
}

static const char *named_group(const GMatchInfo *match, const char *name)
{
    return group(match, g_regex_get_string_number(g_match_info_get_regex(match), name));
}

static int number(const GMatchInfo *match, int index)
{
    return (int)g_ascii_strtoll(group(match, index), NULL, 10);
}

static bool present(const GMatchInfo *match, int index)
{
    return *group(match, index) != '\0';
}

static int place_in(const char *list, const char *word)
{
    g_auto(GStrv) words = g_strsplit(list, "|", -1);

    for (int i = 0; words[i] != NULL; i++) {
        if (g_str_equal(words[i], word)) {
            return i;
        }
    }
    return -1;
}

static int read_tile(const Reader *reader, const char *word)
{
    if (*word == '\0') {
        return TILE_NONE;
    }
    if (g_ascii_isdigit(word[0]) && strlen(word) == 2) {
        return (int)strcspn("mps", word + 1) * 9 + word[0] - '1';
    }
    int red = place_in(reader->dialect->reds, word);
    int honour = place_in(reader->dialect->honours, word);

    g_assert_true(red >= 0 || honour >= 0);
    return red >= 0 ? TILE_RED_FIVES + red : KIND_EAST + honour;
}

static int seat_at(const Reader *reader, const char *place)
{
    return (reader->seat + place_in(reader->dialect->places, place)) % 4;
}

static int seat_with(const Reader *reader, const char *wind)
{
    return (reader->state->table.round + place_in(reader->dialect->honours, wind)) % 4;
}

static void assert_tiles(const Reader *reader, const char *text, const Tile *tiles, int count)
{
    g_auto(GStrv) words = g_strsplit(text, " ", -1);

    if (count == 0) {
        g_assert_true(g_str_equal(text, "none") || g_str_equal(text, "なし"));
        return;
    }
    g_assert_cmpint(g_strv_length(words), ==, count);
    for (int i = 0; i < count; i++) {
        g_assert_cmpint(read_tile(reader, words[i]), ==, tiles[i]);
    }
}

static void assert_hand(const Reader *reader, const char *text, int seat)
{
    Tile tiles[MAX_HAND_TILES];

    assert_tiles(reader, text, tiles, tiles_list(&reader->state->hands[seat].tiles, tiles));
}

static void check_table(const Reader *reader, const char *prompt)
{
    const MahjongTable *table = &reader->state->table;
    g_autoptr(GMatchInfo) head = search(reader, reader->dialect->table, prompt);
    g_autoptr(GMatchInfo) dora = search(reader, reader->dialect->dora, prompt);
    Tile indicated[MAX_INDICATORS];

    g_assert_cmpint((read_tile(reader, group(head, 1)) - KIND_EAST) * 4 + number(head, 2) - 1, ==,
                    table->round);
    g_assert_cmpint(number(head, 3), ==, table->honba);
    g_assert_cmpint(number(head, 4), ==, table->sticks);
    g_assert_cmpint(number(head, 5), ==, table->draws_left);
    for (int i = 0; i < table->indicator_count; i++) {
        indicated[i] = tile_indicated(table->indicators[i]);
    }
    assert_tiles(reader, group(dora, 1), indicated, table->indicator_count);
    assert_tiles(reader, group(dora, 2), table->indicators, table->indicator_count);
}

static void check_melds(Reader *reader, const char *lines, int seat)
{
    const Melds *melds = &reader->state->table.seats[seat].melds;
    g_autoptr(GMatchInfo) match = search(reader, reader->dialect->meld, lines);

    for (int i = 0; i < melds->count; i++, g_match_info_next(match, NULL)) {
        const Meld *meld = &melds->items[i];
        const char *from = named_group(match, "from");
        Tile tiles[4];

        g_assert_cmpint(place_in(reader->dialect->melds, group(match, 1)), ==, meld->type);
        assert_tiles(reader, group(match, 2), tiles, meld_list(meld, tiles));
        g_assert_cmpint(read_tile(reader, named_group(match, "called")), ==, meld->called);
        g_assert_cmpint(read_tile(reader, named_group(match, "added")), ==, meld->added);
        g_assert_cmpint(*from != '\0' ? seat_with(reader, from) : seat, ==, meld->from);
        reader->melds_met |= 1U << meld->type;
    }
    g_assert_false(g_match_info_matches(match));
}

static int read_river(Reader *reader, const char *lines, int seat, Discard *discards)
{
    g_autoptr(GMatchInfo) match = search(reader, reader->dialect->discard, lines);
    int count = 0;

    for (; g_match_info_matches(match); g_match_info_next(match, NULL), count++) {
        int marks = (present(match, 3) ? 0 : DISCARD_DRAWN) |
                    (present(match, 4) ? DISCARD_RIICHI : 0) |
                    (present(match, 5) ? DISCARD_CALLED : 0);

        discards[number(match, 1) - 1] = (Discard){read_tile(reader, group(match, 2)), seat, marks};
        reader->marks_met |= marks;
    }
    return count;
}

static void check_seats(Reader *reader, const char *prompt)
{
    const MahjongTable *table = &reader->state->table;
    g_autoptr(GMatchInfo) match = search(reader, reader->dialect->seat, prompt);
    Discard discards[MAX_DISCARDS] = {{0}};
    int discard_count = 0;
    SeatSet met = 0;

    for (; g_match_info_matches(match); g_match_info_next(match, NULL)) {
        int seat = seat_at(reader, group(match, 1));

        met |= 1U << seat;
        g_assert_cmpint(seat_with(reader, group(match, 2)), ==, seat);
        g_assert_cmpint(number(match, 3), ==, table->scores[seat]);
        g_assert_cmpint(number(match, 4), ==, table_placement(table, seat));
        g_assert_cmpint(present(match, 5), ==, seat == table->round % 4);
        g_assert_cmpint(present(match, 6) + present(match, 7), ==, table->seats[seat].riichi);
        g_assert_cmpint(present(match, 8), ==, table->seats[seat].ippatsu);
        g_assert_cmpint(present(match, 9) ? seat_with(reader, group(match, 9)) : seat, ==,
                        table->seats[seat].liable);
        check_melds(reader, group(match, 10), seat);
        discard_count += read_river(reader, group(match, 10), seat, discards);
    }
    g_assert_cmpint(met, ==, 0xf);
    g_assert_cmpmem(discards, discard_count * sizeof(Discard), table->discards,
                    table->discard_count * sizeof(Discard));
}

static void check_situation(Reader *reader, const char *prompt)
{
    const MahjongTable *table = &reader->state->table;
    g_auto(GStrv) patterns = g_strsplit(reader->dialect->situations, "|", -1);

    for (int phase = 0; patterns[phase] != NULL; phase++) {
        g_autoptr(GMatchInfo) match = search(reader, patterns[phase], prompt);

        g_assert_cmpint(g_match_info_matches(match), ==, phase == table->phase);
        if (phase == table->phase && table_has_offer(table)) {
            g_assert_cmpint(seat_at(reader, named_group(match, "place")), ==, table->turn);
            g_assert_cmpint(read_tile(reader, named_group(match, "tile")), ==, table->offer);
        } else if (phase == table->phase && phase != PHASE_CALLED) {
            g_assert_cmpint(read_tile(reader, named_group(match, "tile")), ==,
                            reader->state->hands[reader->seat].drawn);
        }
    }
    reader->phases_met |= 1U << table->phase;
}

static void check_hands(const Reader *reader, const char *prompt)
{
    g_autoptr(GMatchInfo) own = search(reader, reader->dialect->hand, prompt);
    g_autoptr(GMatchInfo) other = search(reader, reader->dialect->shown_hand, prompt);
    Tile tiles[MAX_HAND_TILES];
    int shown = 0;

    g_assert_cmpint(number(own, 1), ==,
                    tiles_list(&reader->state->hands[reader->seat].tiles, tiles));
    assert_hand(reader, group(own, 2), reader->seat);
    for (; g_match_info_matches(other); g_match_info_next(other, NULL), shown++) {
        assert_hand(reader, group(other, 2), seat_at(reader, group(other, 1)));
    }
    g_assert_cmpint(shown, ==, player_reveal(reader->player) == REVEAL_NONE ? 0 : 3);
}

static void check_wall(const Reader *reader, const char *prompt)
{
    const MahjongTable *table = &reader->state->table;
    const Tile *wall = reader->state->wall.tiles;
    g_autoptr(GMatchInfo) match = search(reader, reader->dialect->wall, prompt);
    int turned = table->indicator_count;

    g_assert_cmpint(g_match_info_matches(match), ==, player_reveal(reader->player) == REVEAL_ALL);
    if (g_match_info_matches(match)) {
        assert_tiles(reader, group(match, 1), wall + table_next_draw(table), table->draws_left);
        assert_tiles(reader, group(match, 2), wall + WALL_REPLACEMENTS + table->kans,
                     4 - table->kans);
        assert_tiles(reader, group(match, 3), wall + WALL_DORA + turned, 5 - turned);
        assert_tiles(reader, group(match, 4), wall + WALL_URA, 5);
    }
}

/* Each legal action is listed once, or has a twin that differs only in being the drawn tile. */
static void check_options(const Reader *reader, const char *prompt)
{
    g_autoptr(GMatchInfo) match = search(reader, "^- \"(.*)\"$", prompt);
    int listed[ACTION_CODES] = {0};
    Choice choice;

    choice_init(&choice, &mahjong_simulator, reader->state, reader->seat, REVEAL_NONE);
    for (; g_match_info_matches(match); g_match_info_next(match, NULL)) {
        int action = wording_read_move(mahjong_game.wording, &choice, group(match, 1));

        g_assert_cmpint(action, >=, 0);
        g_assert_nonnull(memchr(choice.legal, action, choice.legal_count));
        if (action_is_discard(action)) {
            g_assert_cmpint(read_tile(reader, strchr(group(match, 1), ' ') + 1), ==,
                            action_tile(action));
        }
        listed[action]++;
    }
    for (int i = 0; i < choice.legal_count; i++) {
        Action action = choice.legal[i];
        bool has_twin = action_is_discard(action) && !action_is_drawn(action);

        g_assert_cmpint(listed[action] + (has_twin ? listed[action + ACTION_DISCARD_DRAWN] : 0), ==,
                        1);
    }
}

static void read_back(const void *state, int seat, void *context)
{
    Reader *reader = context;
    g_autofree char *text = previewed_bodies(&mahjong_game, reader->player, state, seat);
    g_autoptr(json_t) body = json_loads(text, 0, NULL);
    json_t *message = json_array_get(json_object_get(body, "messages"), 1);
    const char *prompt = json_string_value(json_object_get(message, "content"));

    reader->state = state;
    reader->seat = seat;
    check_table(reader, prompt);
    check_seats(reader, prompt);
    check_situation(reader, prompt);
    check_hands(reader, prompt);
    check_wall(reader, prompt);
    check_options(reader, prompt);
}

static void read_back_at_each_reveal(const void *state, int seat, void *context)
{
    static const char *const reveals[] = {"none", "hands", "all"};
    Reader *reader = context;
    const MahjongTable *table = &((const MahjongState *)state)->table;
    g_autoptr(Player) player =
        seat_player(&mahjong_game, "{'model': 'openai/m', 'language': '%s', 'reveal': '%s'}",
                    reader->dialect->name, reveals[table->draws_left % 3]);

    reader->player = player;
    read_back(state, seat, reader);
}

static void test_gives_the_view(gconstpointer dialect)
{
    g_autoptr(GHashTable) patterns =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_regex_unref);
    Reader reader = {.dialect = dialect, .patterns = patterns};

    each_decision(&mahjong_game, 60, 120, read_back_at_each_reveal, &reader);
    g_assert_cmpint(reader.phases_met, ==, (1 << PHASE_OVER) - 1);
    g_assert_cmpint(reader.melds_met, ==, (2 << MELD_CLOSED_KAN) - 1);
    g_assert_cmpint(reader.marks_met, ==, DISCARD_DRAWN | DISCARD_RIICHI | DISCARD_CALLED);
}

static void compare_after_shuffle(const void *state, int seat, void *player)
{
    MahjongState shuffled = *(const MahjongState *)state;
    Rng rng = rng_new(shuffled.table.discard_count);

    mahjong_simulator.shuffle_hidden(&shuffled, seat, &rng);

    g_autofree char *before = previewed_bodies(&mahjong_game, player, state, seat);
    g_autofree char *after = previewed_bodies(&mahjong_game, player, &shuffled, seat);
    g_assert_cmpstr(before, ==, after);
}

/* Between them these requests hold the position, every fact and the state for programs. */
static void test_hides_hidden_tiles(void)
{
    g_autoptr(Player) player = seat_player(
        &mahjong_game, "{'model': 'openai/m', 'method': 'atomic', 'facts_command': ['facts']}");

    each_decision(&mahjong_game, 4, 40, compare_after_shuffle, player);
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    matched_texts = g_string_chunk_new(4096);
    add_test_rows("/mahjong/prompt/gives-the-view", dialects, test_gives_the_view);
    g_test_add_func("/mahjong/prompt/hides-hidden-tiles", test_hides_hidden_tiles);
    return g_test_run();
}
