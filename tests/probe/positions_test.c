/* Where a probe's positions come from. */
#include "support/cli.h"
#include "support/files.h"
#include "support/run_file.h"

static void test_a_sample_spreads_over_the_games(void)
{
    static const char probe[] = "probe othello greedy --positions run.db --where empties=4-9";

    scratch_enter();
    expect_magure(0, NULL, "run othello greedy random --games 8 --out run.db");
    expect_magure(0, NULL, "%s --count 8 --out p.db", probe);
    run_file_assert("p.db",
                    "SELECT count(DISTINCT substr(label, 1, 7)), count(DISTINCT family)"
                    " FROM positions",
                    "8|4");
    expect_magure(0, NULL, "%s --count 1000 --out p.db", probe);
    run_file_assert("p.db",
                    "SELECT count(DISTINCT label) = count(*), count(*) BETWEEN 30 AND 48"
                    " FROM positions",
                    "1|1");

    /* However many positions there are, four deals are too few for an interval. */
    g_assert_cmpint(remove("run.db"), ==, 0);

    g_autoptr(json_t) report = magure_json("probe othello greedy --out p.db --format json");
    const json_t *player = json_array_get(json_object_get(report, "players"), 0);
    g_assert_true(json_is_null(json_object_get(json_object_get(player, "intervals"), "loss")));
}

static void test_a_bot_repeats_its_own_moves(void)
{
    scratch_enter();
    expect_magure(0, NULL, "run mahjong cautious --games 4 --rules tenhou-south --out run.db");
    expect_magure(0, NULL,
                  "probe mahjong cautious --positions run.db --count 40 --rollouts 1 -o p.db");

    g_autofree char *moves = run_file_query(
        "p.db", "SELECT hex(worlds.actions) || printf('%02X', action) FROM answers JOIN worlds"
                " USING (position)");
    g_auto(GStrv) prefixes = g_strsplit(moves, "\n", -1);
    g_autofree char *games = run_file_query("run.db", "SELECT hex(actions) FROM games");

    g_assert_cmpuint(g_strv_length(prefixes), ==, 40);
    for (char **prefix = prefixes; *prefix != NULL; prefix++) {
        assert_contains(games, *prefix);
    }
    run_file_assert("p.db",
                    "SELECT DISTINCT json_extract(bots, '$[3].bot'),"
                    " json_extract(rules, '$.length') FROM positions"
                    " JOIN rulesets ON rulesets.id = ruleset",
                    "cautious|south");
}

static void test_a_named_turn_of_an_imported_game(void)
{
    scratch_enter();
    scratch_write("game.txt", "f5d6c3d3c4f4f6f3e6e7\n");
    expect_magure(0, NULL, "import game.txt --out run.db");
    expect_magure(0, NULL, "probe othello greedy --positions run.db --game 1 --turn 4 --out p.db");
    run_file_assert("p.db", "SELECT label, length(actions) FROM positions, worlds",
                    "game 1, turn 4|3");
    expect_magure(2, "is turn 10", "probe othello greedy --positions run.db --game 1 --turn 50");
    expect_magure(2, "no finished game 2", "probe othello greedy --positions run.db --game 2");
    expect_magure(2, "holds othello, not mahjong", "probe mahjong greedy --positions run.db");
}

static void test_generated_positions_meet_their_conditions(void)
{
    scratch_enter();

    g_autoptr(json_t) report = magure_json(
        "probe mahjong cautious greedy --positions generate --count 10 --rollouts 2"
        " --where 'opponent-riichi, kind=discard, phase=late, round=2-3' --format json");
    const json_t *positions = json_object_get(report, "positions");
    size_t i;
    const json_t *position;

    g_assert_cmpuint(json_array_size(positions), ==, 10);
    json_array_foreach (positions, i, position) {
        const json_t *state = json_object_get(position, "state");
        json_int_t round = json_integer_value(json_object_get(state, "round_number"));

        g_assert_cmpint(json_integer_value(json_object_get(state, "sticks")), >, 0);
        g_assert_cmpint(json_integer_value(json_object_get(state, "tiles_left")), <, 22);
        g_assert_true(round == 2 || round == 3);
        g_assert_nonnull(json_object_get(state, "drawn"));
    }
}

static void test_grades_follow_the_effort_asked_for(void)
{
    static const char probe[] = "probe othello random --positions generate --where empties=12";

    scratch_enter();
    expect_magure(0, NULL, "%s --count 2 --exact-from 4 --out p.db", probe);
    expect_magure(0, NULL, "%s --count 3 --out p.db", probe);
    run_file_assert("p.db", "SELECT count(*), sum(exact) FROM move_grades", "3|0");
    expect_magure(0, NULL, "%s --count 3 --exact-from 12 --out p.db", probe);
    run_file_assert("p.db", "SELECT count(*), sum(exact) FROM move_grades", "3|3");
}

typedef struct {
    const char *name, *arguments, *message;
} Refusal;

static const Refusal refusals[] = {
    {"no-source", "othello greedy", "say which positions"},
    {"no-file", "othello greedy --positions typo.obf", "names no file"},
    {"condition", "mahjong greedy --positions generate --where shantne=2", "\"shanten\"?"},
    {"phase", "othello greedy --positions generate --where phase=late", "unknown phase"},
    {"range", "mahjong greedy --positions generate --where shanten=3-1", "a number or a range"},
    {"where-typed", "othello greedy --positions f5 --where moves=3", "--where picks from"},
    {"turn-alone", "othello greedy --positions generate --turn 3", "--turn needs --game"},
    {"game-over", "othello greedy --positions e6f4e3f6g5d6e7f5c5", "line 1: the game is over"},
    {"repeats", "othello greedy --positions f5 --repeats 0", "--repeats"},
};

static void test_refusal(gconstpointer data)
{
    const Refusal *row = data;

    scratch_enter();
    expect_magure(2, row->message, "probe %s --out p.db", row->arguments);
    g_assert_false(g_file_test("p.db", G_FILE_TEST_EXISTS));
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/positions/sample", test_a_sample_spreads_over_the_games);
    g_test_add_func("/positions/own-moves", test_a_bot_repeats_its_own_moves);
    g_test_add_func("/positions/named-turn", test_a_named_turn_of_an_imported_game);
    g_test_add_func("/positions/generated", test_generated_positions_meet_their_conditions);
    g_test_add_func("/positions/effort", test_grades_follow_the_effort_asked_for);
    add_test_rows("/positions/refused", refusals, test_refusal);
    return g_test_run();
}
