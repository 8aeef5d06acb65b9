#include "players/match.h"

static json_t *export_rows(const char *arguments)
{
    g_autoptr(Outcome) outcome = magure("export %s", arguments);
    json_t *rows = json_array();

    assert_status(outcome, 0);
    for (char *rest = outcome->out, *line; *(line = strsep(&rest, "\n")) != '\0';) {
        g_assert_cmpint(json_array_append_new(rows, json_loads(line, 0, NULL)), ==, 0);
    }
    return rows;
}

static void test_folder(void)
{
    static const char results[] = "SELECT game, seat, player, score FROM results ORDER BY 1, 2";

    scratch_enter();
    scratch_write("e.yaml", "game: mahjong\ngames: 4\nplayers: {a: greedy, b: random}\n");
    expect_magure(0, NULL, "run e.yaml --out run.db");
    expect_magure(0, "games in out/deep: 1", "export run.db --format mjai --game 2 --out out/deep");
    expect_magure(0, "games in out/deep: 4", "export run.db --format mjai --out out/deep");
    expect_magure(0, NULL, "import out --out back.db");

    g_autofree char *expected = run_file_query("run.db", results);
    run_file_assert("back.db", results, expected);

    scratch_write("out/deep/game-000003.jsonl", "mine");
    g_autofree char *checksum = file_checksum("out/deep/game-000003.jsonl");
    expect_magure(2, "game-000003.jsonl is there already",
                  "export run.db --format mjai --out out/deep");
    g_autofree char *after = file_checksum("out/deep/game-000003.jsonl");
    g_assert_cmpstr(after, ==, checksum);

    expect_magure(2, "--out must be a folder", "export run.db --format mjai --out run.db");
    expect_magure(2, "for mahjong: mjai, tenhou6, decisions, games", "export run.db --format ggf");
    expect_magure(2, "--format must be", "export run.db");
    expect_magure(2, "holds no finished game 5", "export run.db --format games --game 5");
}

static void test_game_that_does_not_fit(void)
{
    scratch_enter();
    scratch_write("a.ggf",
                  "(;GM[Othello]PB[../a\"b]BO[8 "
                  "-O*------------------------------------------------------------- O]W[d1];)"
                  "(;GM[Othello]B[f5]W[d6];)");
    expect_magure(0, NULL, "import a.ggf --out run.db");

    g_autoptr(Outcome) outcome = magure("export run.db --format transcript");
    assert_status(outcome, 2);
    assert_contains(outcome->err, "game 1: it starts from a board of its own");
    g_assert_cmpstr(outcome->out, ==, "f5d6\n");

    g_autoptr(json_t) rows = export_rows("run.db --format games");
    g_assert_cmpstr(text_at(json_array_get(rows, 0), "player"), ==, "../a\"b");
    g_assert_cmpfloat(number_at(json_array_get(rows, 1), "score"), ==, 64);
    g_assert_cmpstr(text_at(json_array_get(rows, 2), "source"), ==, "a.ggf#2");
    g_assert_true(json_is_null(json_object_get(json_array_get(rows, 2), "placement")));
}

static void assert_move_is_offered(const json_t *row, const char *key)
{
    g_autofree char *options = json_to_line(json_object_get(row, "options"));
    g_autofree char *move = json_to_line(json_object_get(row, key));

    assert_contains(options, move);
}

static void test_decisions(void)
{
    g_autoptr(Mock) mock = match_mock(&(MockSettings){0});
    double asked = 0, cost = 0, loss = 0, graded = 0;
    size_t index;
    json_t *row;

    match_play("run", "mahjong", mock, "  m: {URL, model: anthropic/claude-haiku-5-5}");
    expect_magure(0, NULL, "review run.db");

    g_autoptr(json_t) rows = export_rows("run.db --format decisions --game 1");
    json_array_foreach (rows, index, row) {
        const json_t *call = json_array_get(json_object_get(row, "calls"), 0);

        assert_move_is_offered(row, "move");
        g_assert_cmpuint(json_object_size(row), ==, json_object_size(json_array_get(rows, 0)));
        if (call != NULL) {
            g_assert_cmpstr(text_at(row, "player"), ==, "m");
            assert_contains(text_at(call, "request"), text_at(row, "move"));
            assert_contains(text_at(call, "reply"), text_at(row, "move"));
            assert_contains(text_at(call, "reply"), text_at(row, "reason"));
        }
        asked += call != NULL;
        graded += text_at(row, "best") != NULL;
        cost += number_at(row, "cost_usd");
        loss += number_at(row, "loss");
    }
    g_assert_cmpfloat(asked * graded * cost, >, 0);
    g_assert_cmpfloat(asked, ==,
                      run_file_number("run.db", "SELECT count(*) FROM decisions WHERE game = 1"));
    g_assert_cmpfloat(graded, ==,
                      run_file_number("run.db", "SELECT count(*) FROM grades WHERE game = 1"));
    g_assert_cmpfloat_with_epsilon(
        loss, run_file_number("run.db", "SELECT total(loss) FROM grades WHERE game = 1"), 1e-3);

    g_autoptr(json_t) seats = export_rows("run.db --format games --game 1");
    json_array_foreach (seats, index, row) {
        cost -= number_at(row, "cost_usd");
    }
    g_assert_cmpfloat_with_epsilon(cost, 0, 1e-9);
}

static void misplay(MockCall *call, G_GNUC_UNUSED void *context)
{
    call->act = MOCK_ILLEGAL;
}

static void test_forfeit(void)
{
    g_autoptr(Mock) mock = match_mock(&(MockSettings){.script = misplay});

    match_play("run", "othello", mock, "  m: {URL, model: openai/m}");

    g_autoptr(json_t) rows = export_rows("run.db --format decisions --game 1");
    const json_t *last = json_array_get(rows, json_array_size(rows) - 1);
    g_assert_true(json_is_null(json_object_get(last, "move")));
    g_assert_cmpfloat(number_at(last, "invalid_answers"), ==,
                      json_array_size(json_object_get(last, "calls")));
    g_assert_cmpfloat(number_at(last, "invalid_answers"), >, 0);

    expect_magure(0, NULL, "export run.db --format ggf --out out");
    expect_magure(0, NULL, "import out --out back.db");
    run_file_assert("back.db", "SELECT DISTINCT ending, score FROM results WHERE player = 'm'",
                    "1|0");
    expect_magure(0, NULL, "report back.db");
}

static void test_no_raw_controls(void)
{
    static const char *const formats[] = {"mjai", "tenhou6", "games", "decisions"};
    g_autofree char *log = NULL;

    g_assert_true(
        g_file_get_contents(SOURCE_DIR "/tests/cli/records/no-ura-rules.json", &log, NULL, NULL));
    g_autoptr(GString) hostile = g_string_new(log);
    g_string_replace(hostile, "\"A\"", "\"東\\u009b2J\\u202e\\u007f\\u200f\\u2028\"", 1);
    scratch_enter();
    scratch_write("a.json", hostile->str);
    expect_magure(0, NULL, "import a.json --out run.db");
    for (size_t i = 0; i < G_N_ELEMENTS(formats); i++) {
        g_autoptr(Outcome) outcome = magure("export run.db --format %s", formats[i]);

        assert_contains(outcome->out, "\"東\\u009b2J\\u202e\\u007f\\u200f\\u2028\"");
    }
    expect_magure(0, NULL, "export run.db --format mjai --out out");
    expect_magure(0, NULL, "import out --out run.db");
    run_file_assert("run.db", "SELECT count(*) FROM games", "1");
}

static void misplay_claims(MockCall *call, G_GNUC_UNUSED void *context)
{
    for (guint i = 0; i < call->questions[0].options->len; i++) {
        if (g_str_has_prefix(call->questions[0].options->pdata[i], "pon")) {
            call->act = MOCK_ILLEGAL;
        }
    }
}

/* Several seats may be asked about one discard, and the one that gives up need not be the lowest.
 */
static void test_forfeit_among_claims(void)
{
    g_autoptr(Mock) mock = match_mock(&(MockSettings){.script = misplay_claims});
    int forfeits = 0;
    size_t index;
    json_t *row;

    g_autofree char *experiment = g_strdup_printf(
        "game: mahjong\ngames: 48\nseed: 3\nseats: fixed\ntables: [[greedy, greedy, greedy, m]]\n"
        "players: {m: {base_url: \"%s\", model: openai/m, on_invalid: forfeit}}\n",
        mock_url(mock));
    scratch_write("run.yaml", experiment);
    expect_magure(0, NULL, "run run.yaml --out run.db");

    g_autoptr(json_t) rows = export_rows("run.db --format decisions");
    json_array_foreach (rows, index, row) {
        if (text_at(row, "move") == NULL) {
            g_assert_cmpstr(text_at(row, "player"), ==, "m");
            g_assert_cmpfloat(number_at(row, "invalid_answers"), >, 0);
            forfeits++;
        }
    }
    g_assert_cmpint(forfeits, ==,
                    run_file_number("run.db", "SELECT count(*) FROM games WHERE ending = 1"));
    g_assert_cmpfloat(
        run_file_number("run.db", "SELECT count(*) FROM decisions JOIN games ON games.id = game "
                                  "WHERE move IS NULL AND turn > length(actions) + 1"),
        >, 0);
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/export/folder", test_folder);
    g_test_add_func("/export/game-that-does-not-fit", test_game_that_does_not_fit);
    g_test_add_func("/export/decisions", test_decisions);
    g_test_add_func("/export/forfeit", test_forfeit);
    g_test_add_func("/export/forfeit-among-claims", test_forfeit_among_claims);
    g_test_add_func("/export/no-raw-controls", test_no_raw_controls);
    return g_test_run();
}
