/* The scorer and shanten against other people's test vectors. */
#include "games/mahjong/formats/tenhou/codes.h"
#include "games/mahjong/majiang.h"
#include "games/mahjong/notation.h"
#include "games/mahjong/rules/shanten.h"
#include "support/files.h"

/* A Win with room for all that it points to. */
typedef struct {
    Win win;
    Tiles tiles;
    Melds melds;
    Tile indicators[MAX_INDICATORS], ura_indicators[MAX_INDICATORS];
} Hand;

static void hand_init(Hand *hand, int seat_wind, int round_wind)
{
    *hand = (Hand){.win = {.tiles = &hand->tiles,
                           .melds = &hand->melds,
                           .open_tanyao = true,
                           .seat_wind = KIND_EAST + seat_wind,
                           .round_wind = KIND_EAST + round_wind,
                           .indicators = hand->indicators}};
}

static YakuSet majiang_situation(const json_t *flags)
{
    const YakuSet riichi[] = {0, yaku_bit(YAKU_RIICHI), yaku_bit(YAKU_DOUBLE_RIICHI)};
    const YakuSet last_tile[] = {0, yaku_bit(YAKU_HAITEI), yaku_bit(YAKU_HOUTEI)};

    return riichi[member_int(flags, "lizhi")] | last_tile[member_int(flags, "haidi")] |
           (json_object_get(flags, "yifa") != NULL ? yaku_bit(YAKU_IPPATSU) : 0) |
           (json_object_get(flags, "lingshang") != NULL ? yaku_bit(YAKU_RINSHAN) : 0);
}

static void read_majiang_hand(const json_t *in, Hand *hand)
{
    const json_t *param = json_object_get(in, "param");
    const char *ron = text_at(in, "rongpai");
    Win *win = &hand->win;

    hand_init(hand, member_int(param, "menfeng"), member_int(param, "zhuangfeng"));
    win->tile = parse_hand(text_at(in, "shoupai"), &hand->tiles, &hand->melds);
    win->tsumo = ron == NULL;
    if (ron != NULL) {
        win->tile = parse_tile(ron);
        tiles_add(&hand->tiles, win->tile);
    }
    win->situation = majiang_situation(json_object_get(param, "hupai"));
    win->indicator_count = majiang_indicators(json_object_get(param, "baopai"), hand->indicators);
    if (majiang_indicators(json_object_get(param, "fubaopai"), hand->ura_indicators) > 0) {
        win->ura_indicators = hand->ura_indicators;
    }
}

static void check_majiang_win(const json_t *in, const json_t *out)
{
    Hand hand;
    Score score;
    uint8_t han[YAKU_COUNT] = {0};

    read_majiang_hand(in, &hand);
    majiang_han(json_object_get(out, "hupai"), han);
    g_assert_true(score_win(&hand.win, &score));
    for (Yaku yaku = 0; yaku < YAKU_COUNT; yaku++) {
        if (han[yaku] != (score.yaku & yaku_bit(yaku) ? score_yaku_han(&score, yaku) : 0)) {
            g_error("%s: %s should be %d han", text_at(in, "shoupai"), yaku_names[yaku], han[yaku]);
        }
    }
    g_assert_cmpint(score.yakuman, ==, member_int(out, "damanguan"));
    if (score.yakuman == 0) {
        g_assert_cmpint(score.han, ==, member_int(out, "fanshu"));
        g_assert_cmpint(score.fu, ==, member_int(out, "fu"));
    }
    g_assert_cmpint(score_points(score.base, hand.win.seat_wind == KIND_EAST, hand.win.tsumo), ==,
                    member_int(out, "defen"));
}

static void test_majiang_wins(void)
{
    g_autoptr(json_t) cases = shared_json("mahjong/scoring/majiang-hule.json.gz");

    g_assert_true(cases == NULL || json_array_size(cases) == 10000);
    for (size_t i = 0; i < json_array_size(cases); i++) {
        const json_t *row = json_array_get(cases, i);

        check_majiang_win(json_object_get(row, "in"), json_object_get(row, "out"));
    }
}

static int tiles_of_ids(const json_t *ids, Tile *tiles)
{
    for (size_t i = 0; i < json_array_size(ids); i++) {
        tiles[i] = tenhou_tile((int)json_integer_value(json_array_get(ids, i)), true);
    }
    return (int)json_array_size(ids);
}

static void add_riichienv_meld(Melds *melds, const json_t *description)
{
    Tile tiles[4] = {0};
    int count = tiles_of_ids(json_object_get(description, "tiles"), tiles);
    bool open = json_is_true(json_object_get(description, "opened"));
    Meld meld = {.type = open ? MELD_OPEN_KAN : MELD_CLOSED_KAN, .kind = KINDS};

    for (int i = 0; i < count; i++) {
        meld.kind = MIN(meld.kind, tile_kind(tiles[i]));
        meld.red |= tile_is_red(tiles[i]);
    }
    if (count == 3) {
        meld.type = tile_kind(tiles[0]) == tile_kind(tiles[1]) ? MELD_PON : MELD_CHI;
    }
    melds_add(melds, &meld);
}

static YakuSet riichienv_situation(const json_t *conditions, const Win *win)
{
    YakuSet situation = 0;

    for (Yaku yaku = 0; yaku <= YAKU_HOUTEI; yaku++) {
        bool holds = json_is_true(json_object_get(conditions, yaku_names[yaku]));

        situation |= holds && yaku != YAKU_TSUMO ? yaku_bit(yaku) : 0;
    }
    if (situation & yaku_bit(YAKU_DOUBLE_RIICHI)) {
        situation &= ~yaku_bit(YAKU_RIICHI);
    }
    if (win->tsumo && json_is_true(json_object_get(conditions, "tsumo_first_turn"))) {
        situation |= yaku_bit(win->seat_wind == KIND_EAST ? YAKU_TENHOU : YAKU_CHIIHOU);
    }
    return situation;
}

static void read_riichienv_hand(const json_t *row, Hand *hand)
{
    const json_t *conditions = json_object_get(row, "conditions");
    const json_t *melds = json_object_get(row, "melds");
    Tile tiles[MAX_HAND_TILES] = {0};
    int count = tiles_of_ids(json_object_get(row, "tiles_136"), tiles);
    Win *win = &hand->win;

    hand_init(hand, member_int(conditions, "player_wind"), member_int(conditions, "round_wind"));
    win->tile = tenhou_tile(member_int(row, "win_tile_136"), true);
    if (count % 3 == 1) {
        tiles[count++] = win->tile;
    }
    for (int i = 0; i < count; i++) {
        tiles_add(&hand->tiles, tiles[i]);
    }
    for (size_t i = 0; i < json_array_size(melds); i++) {
        add_riichienv_meld(&hand->melds, json_array_get(melds, i));
    }
    win->tsumo = json_is_true(json_object_get(conditions, "tsumo"));
    win->situation = riichienv_situation(conditions, win);
    win->indicator_count = tiles_of_ids(json_object_get(row, "dora_indicators"), hand->indicators);
    if (tiles_of_ids(json_object_get(row, "ura_indicators"), hand->ura_indicators) > 0) {
        win->ura_indicators = hand->ura_indicators;
    }
}

static YakuSet riichienv_yaku(const json_t *ids)
{
    static const uint8_t by_yaku[YAKU_COUNT] = {
        2,  18, 30, 1,  3,  4,  5,  6,  14, 12, 13, 10, 11, 7,  8,  9,
        25, 15, 16, 17, 19, 20, 21, 22, 23, 24, 28, 26, 27, 29, 31, 33,
        32, 35, 36, 37, 38, 48, 39, 40, 41, 45, 47, 42, 49, 50, 43, 44,
    };
    YakuSet yaku = 0;

    for (size_t i = 0; i < json_array_size(ids); i++) {
        const uint8_t *found =
            memchr(by_yaku, (int)json_integer_value(json_array_get(ids, i)), YAKU_COUNT);

        g_assert_nonnull(found);
        yaku |= yaku_bit(found - by_yaku);
    }
    return yaku;
}

/* These cases count four yakuman double, as Mahjong Soul does and Tenhou does not. */
static void check_riichienv_win(const json_t *row, size_t index)
{
    const json_t *expected = json_object_get(row, "expected");
    YakuSet doubled = yaku_bit(YAKU_SUUANKOU_TANKI) | yaku_bit(YAKU_CHUUREN_NINE_WAIT) |
                      yaku_bit(YAKU_KOKUSHI_THIRTEEN_WAIT) | yaku_bit(YAKU_DAISUUSHII);
    Hand hand;
    Score score = {0};

    read_riichienv_hand(row, &hand);

    bool wins = score_win(&hand.win, &score);
    int han = score.han + 13 * kinds_count(score.yaku & doubled);
    if (wins != json_is_true(json_object_get(expected, "is_win")) ||
        score.yaku != riichienv_yaku(json_object_get(expected, "yaku")) ||
        han != member_int(expected, "han") ||
        (score.yakuman == 0 && score.fu != member_int(expected, "fu"))) {
        g_error("case %zu: %d han, %d fu", index, han, score.fu);
    }
}

static void test_riichienv_wins(void)
{
    g_autoptr(json_t) file = shared_json("mahjong/scoring/riichienv-agari_4p.json.gz");
    const json_t *cases = json_object_get(file, "cases");

    g_assert_true(file == NULL || json_array_size(cases) == 816);
    for (size_t i = 0; i < json_array_size(cases); i++) {
        check_riichienv_win(json_array_get(cases, i), i);
    }
}

/* A line has 14 kinds, then the shanten of the standard form, thirteen orphans and seven pairs. */
static const char *check_shanten_line(const char *line)
{
    enum { STANDARD = MAX_HAND_TILES, ORPHANS, PAIRS, FIELDS };
    int numbers[FIELDS];
    Tiles tiles = {0};

    for (int i = 0; i < FIELDS; i++) {
        numbers[i] = (int)g_ascii_strtoll(line, (char **)&line, 10);
        if (i < STANDARD) {
            tiles_add(&tiles, numbers[i]);
        }
    }
    g_assert_cmpint(shanten_standard(&tiles, 0), ==, numbers[STANDARD]);
    g_assert_cmpint(shanten_orphans(&tiles), ==, numbers[ORPHANS]);
    g_assert_cmpint(shanten_seven_pairs(&tiles), ==, numbers[PAIRS]);
    g_assert_cmpint(shanten_of(&tiles, 0), ==,
                    MIN(numbers[STANDARD], MIN(numbers[ORPHANS], numbers[PAIRS])));
    while (g_ascii_isspace(*line)) {
        line++;
    }
    return line;
}

typedef struct {
    const char *name;
} ShantenSet;

static void test_shanten(gconstpointer data)
{
    g_autofree char *name =
        g_strdup_printf("mahjong/shanten/%s_10000.txt.gz", ((const ShantenSet *)data)->name);
    g_autoptr(GBytes) bytes = shared_bytes(name);
    int lines = 0;

    if (bytes == NULL) {
        return;
    }
    for (const char *line = g_bytes_get_data(bytes, NULL); *line != '\0'; lines++) {
        line = check_shanten_line(line);
    }
    g_assert_cmpint(lines, ==, 10000);
}

int main(int argc, char **argv)
{
    static const ShantenSet sets[] = {{"p_normal"}, {"p_hon"}, {"p_tin"}, {"p_koku"}};

    test_init(&argc, &argv);
    g_test_add_func("/mahjong/vectors/majiang-wins", test_majiang_wins);
    g_test_add_func("/mahjong/vectors/riichienv-wins", test_riichienv_wins);
    add_test_rows("/mahjong/vectors/shanten", sets, test_shanten);
    return g_test_run();
}
