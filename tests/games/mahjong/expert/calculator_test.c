/* The single-player calculator and the placement forecast, against sums worked out apart. */
#include "games/mahjong/expert/calculator.h"
#include "games/mahjong/expert/placement.h"
#include "games/mahjong/notation.h"
#include "games/mahjong/self_play.h"

enum { OWN = 1, UNSEEN = WALL_TILES - DEALT_TILES, ROOMY = 1 << 14 };

static MahjongTable new_table(const char *preset)
{
    g_autofree MahjongRules *rules = game_new_rules(&mahjong_game, preset, NULL);

    return (MahjongTable){.rules = *rules, .scores = {25000, 25000, 25000, 25000}};
}

/* Of 13 tiles, with no dora and nothing face up. */
static SoloValue value_of(const char *text, int draws, int shape_changes, int capacity)
{
    MahjongTable table = new_table(NULL);
    MahjongHand hand = {};
    View view = {.seat = OWN, .public_part = &table, .hands = {[OWN] = &hand}};
    Prospect prospect = {.discard = TILE_NONE};

    table.rules.red_fives = false;
    table.turn = OWN;
    table.draws_left = MAHJONG_SEATS * draws;
    parse_hand(text, &hand.tiles, &table.seats[OWN].melds);
    prospect.tiles = hand.tiles;
    prospect.melds = table.seats[OWN].melds;

    g_autoptr(Calculator) calculator = calculator_new(&view, capacity);
    return calculator_value(calculator, &prospect, shape_changes);
}

static void test_tenpai_is_hypergeometric(void)
{
    double misses = 1;

    for (int draws = 0; draws <= 17; draws++) {
        SoloValue value = value_of("123m456m789p34s99s", draws, 0, ROOMY);

        g_assert_cmpfloat_with_epsilon(value.win, 1 - misses, 1e-5);
        g_assert_cmpfloat_with_epsilon(value.tenpai, 1, 1e-5);
        misses *= 1 - 8.0 / (UNSEEN - draws);
    }
}

/* Either two-sided shape may fill first, and then the other must. */
static void test_two_draws_from_one_shanten(void)
{
    SoloValue value = value_of("123m789m34p67s99s1z", 2, 0, ROOMY);

    g_assert_cmpfloat_with_epsilon(value.win, 16.0 / UNSEEN * 8 / (UNSEEN - 1), 1e-6);
    g_assert_cmpfloat_with_epsilon(value.tenpai,
                                   1 - (1 - 16.0 / UNSEEN) * (1 - 16.0 / (UNSEEN - 1)), 1e-6);
}

static void test_open_hand_needs_yaku(void)
{
    SoloValue plain = value_of("456m789p34s99s,m1-23", 10, 0, ROOMY);
    SoloValue simples = value_of("456m678p45s88s,m2-34", 10, 0, ROOMY);

    g_assert_cmpfloat(plain.win, ==, 0);
    g_assert_cmpfloat_with_epsilon(plain.tenpai, 1, 1e-5);
    /* One han and 30 fu are 240 basic points. */
    g_assert_cmpfloat_with_epsilon(simples.points / simples.win, 4 * 240, 0.1);
}

/* A 2 or a 6 would turn the closed wait into a two-sided one. */
static void test_shape_change_adds_wins(void)
{
    const char *hand = "123m456m789p35s11z";

    g_assert_cmpfloat(value_of(hand, 12, 1, ROOMY).win, >, value_of(hand, 12, 0, ROOMY).win + 0.03);
    g_assert_cmpfloat(value_of(hand, 1, 1, ROOMY).win, ==, value_of(hand, 1, 0, ROOMY).win);
}

static void test_capacity_changes_nothing(void)
{
    SoloValue roomy = value_of("23468m3557p3478s", 12, 0, ROOMY);
    SoloValue tight = value_of("23468m3557p3478s", 12, 0, 4);

    g_assert_cmpfloat(roomy.win, >, 0.05);
    g_assert_cmpmem(&roomy, sizeof roomy, &tight, sizeof tight);
}

static void test_placements_add_up(void)
{
    MahjongTable table = new_table(NULL);

    memcpy(table.scores, (int32_t[]){41000, 12000, 23500, 23500}, sizeof table.scores);
    for (table.round = 0; table.round < 4; table.round++) {
        float sum = 0;

        for (int seat = 0; seat < MAHJONG_SEATS; seat++) {
            sum += placement_now(&table, seat);
        }
        g_assert_cmpfloat_with_epsilon(sum, 10, 1e-3);
        g_assert_cmpfloat(placement_now(&table, 0), <, 1.5);
        g_assert_cmpfloat(placement_now(&table, 1), >, 3.2);
    }
}

/* Seat 1 trails seat 0 by 3,000 in the last hand, and a tie goes to seat 0. */
static void test_last_hand_is_exact(void)
{
    MahjongTable table = new_table(NULL);

    table.round = 3;
    memcpy(table.scores, (int32_t[]){29000, 26000, 25000, 20000}, sizeof table.scores);
    g_assert_cmpfloat(placement_after_win(&table, 1, 1, 2, 3000), ==, 2);
    g_assert_cmpfloat(placement_after_win(&table, 1, 1, 0, 2000), ==, 1);
    table.honba = 1;
    g_assert_cmpfloat(placement_after_win(&table, 1, 1, 2, 3000), ==, 1);

    /* With an extension the game goes on, as nobody has 30,000. */
    table.rules = new_table("tenhou-east").rules;
    g_assert_cmpfloat(placement_after_win(&table, 1, 1, 2, 3000), >, 1.5);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/calculator/tenpai-is-hypergeometric", test_tenpai_is_hypergeometric);
    g_test_add_func("/calculator/two-draws-from-one-shanten", test_two_draws_from_one_shanten);
    g_test_add_func("/calculator/open-hand-needs-yaku", test_open_hand_needs_yaku);
    g_test_add_func("/calculator/shape-change-adds-wins", test_shape_change_adds_wins);
    g_test_add_func("/calculator/capacity-changes-nothing", test_capacity_changes_nothing);
    g_test_add_func("/placement/add-up", test_placements_add_up);
    g_test_add_func("/placement/last-hand-is-exact", test_last_hand_is_exact);
    return g_test_run();
}
