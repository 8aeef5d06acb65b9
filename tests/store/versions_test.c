/* A run file of each format version opens with the same games, results and costs.
 * The files in run-files/ are never made again: a new version adds its own. Beside each is the JSON
 * of the figures that the program which wrote it reported. */
#include "games/record.h"
#include "mock/mock.h"
#include "store/store.h"
#include "support/cli.h"
#include "support/files.h"
#include "support/members.h"
#include "support/run_file.h"

typedef struct {
    const char *name;
    bool is_probe;
} Kept;

static const Kept kept[] = {
    {"v1-mahjong"}, {"v1-othello"},    {"v1-luck"},
    {"v1-import"},  {"v1-unfinished"}, {"v1-probe", .is_probe = true},
    {"v1-floor"},
};

static void restore(const char *name)
{
    g_autofree char *path = g_strdup_printf(SOURCE_DIR "/tests/store/run-files/%s.db", name);
    g_autofree char *bytes = NULL;
    gsize size;

    scratch_enter();
    g_assert_true(g_file_get_contents(path, &bytes, &size, NULL));
    g_assert_true(g_file_set_contents("kept.db", bytes, (gssize)size, NULL));
}

/* Objects may have gained members. */
static void assert_holds(const json_t *found, json_t *expected, const char *where)
{
    const char *key;
    json_t *part;
    size_t index;

    if (json_is_object(expected)) {
        json_object_foreach (expected, key, part) {
            g_autofree char *inside = g_strdup_printf("%s.%s", where, key);

            assert_holds(json_object_get(found, key), part, inside);
        }
    } else if (json_is_array(expected)) {
        json_array_foreach (expected, index, part) {
            g_autofree char *inside = g_strdup_printf("%s.%zu", where, index);

            assert_holds(json_array_get(found, index), part, inside);
        }
    } else if (!json_equal(found, expected)) {
        g_error("%s was %s and is now %s", where, json_to_line(expected),
                found != NULL ? json_to_line(found) : "missing");
    }
}

static void assert_same_figures(const char *name)
{
    g_autofree char *path = g_strdup_printf(SOURCE_DIR "/tests/store/run-files/%s.json", name);
    g_autoptr(json_t) expected = json_load_file(path, 0, NULL);
    g_autoptr(json_t) report = magure_json("report kept.db --format json");

    g_assert_cmpuint(json_object_size(expected), >, 0);
    assert_holds(report, expected, name);
}

static void assert_replays(const GameResult *result, void *store)
{
    g_autoptr(StoredGame) game = store_read_game(store, result->id, NULL);
    Tallies tallies;

    g_assert_true(record_tally(&game->record, &tallies, NULL));
    g_assert_cmpuint(record_digest(&game->record), ==, result->digest);
    g_assert_cmpmem(&tallies, sizeof tallies, &result->tallies, sizeof tallies);
}

static void test_opens_whole(gconstpointer data)
{
    const Kept *row = data;

    restore(row->name);

    g_autofree char *before = file_checksum("kept.db");
    assert_same_figures(row->name);
    if (!row->is_probe) {
        g_autoptr(Store) store = store_open("kept.db", NULL);

        g_assert_true(store_each_result(store, 1, assert_replays, store, NULL));
        expect_magure(0, NULL, "picture kept.db --game 1 --turn 9");
    } else {
        expect_magure(0, NULL, "picture kept.db --position 1");
    }
    expect_magure(0, NULL, "export kept.db --format decisions");

    g_autofree char *after = file_checksum("kept.db");
    g_autoptr(GDir) folder = g_dir_open(".", 0, NULL);
    g_assert_cmpstr(after, ==, before);
    g_assert_cmpstr(g_dir_read_name(folder), ==, "kept.db");
    g_assert_null(g_dir_read_name(folder));
}

static void upgrade(bool commits)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(Store) store = store_open_to_write("kept.db", &error);

    if (store != NULL && store_begin(store, &error) && commits) {
        store_commit(store, &error);
    }
    g_assert_no_error(error);
}

/* The columns that the view has now, and what they hold. */
static char *query_of_view(const char *view)
{
    g_autofree char *sql = g_strdup_printf("SELECT 'SELECT ' || group_concat('\"' || name || '\"') "
                                           "|| ' FROM %s ORDER BY 1, 2, 3, 4, 5'"
                                           " FROM pragma_table_info('%s')",
                                           view, view);

    return run_file_query("kept.db", sql);
}

static void test_upgrades_whole(gconstpointer data)
{
    const Kept *row = data;

    restore(row->name);

    g_autofree char *query = query_of_view("call_log");
    g_autofree char *calls = run_file_query("kept.db", query);
    g_autofree char *results_query = query_of_view("results");
    g_autofree char *results = run_file_query("kept.db", results_query);

    g_free(run_file_query("kept.db", "CREATE VIEW mine AS SELECT count(*) FROM grades"));
    g_autofree char *own = run_file_query("kept.db", "SELECT * FROM mine");

    upgrade(true);
    run_file_assert("kept.db", "PRAGMA user_version", "2");
    run_file_assert("kept.db", "PRAGMA integrity_check", "ok");
    assert_same_figures(row->name);
    run_file_assert("kept.db", query, calls);
    run_file_assert("kept.db", results_query, row->is_probe ? "" : results);
    run_file_assert("kept.db", "SELECT * FROM mine", own);
}

/* Fails when schema.sql gains a column that format_1.sql does not supply. */
static void test_upgrade_gives_the_new_schema(void)
{
    static const char schema[] =
        "SELECT item.type, item.name, field.* FROM sqlite_schema AS item"
        " LEFT JOIN pragma_table_info(item.name) AS field ORDER BY item.name, cid";

    restore("v1-luck");
    upgrade(true);
    expect_magure(0, NULL, "run mahjong greedy random --games 4 --out new.db");

    g_autofree char *expected = run_file_query("new.db", schema);
    run_file_assert("kept.db", schema, expected);
    run_file_assert("kept.db", "SELECT DISTINCT judge_version, luck_version FROM reviews", "1|1");
}

/* A copy would double the size of a large file. */
static void test_upgrade_leaves_games_in_place(void)
{
    static const char place[] = "SELECT rootpage FROM sqlite_schema WHERE name = 'games'";

    restore("v1-floor");

    g_autofree char *before = run_file_query("kept.db", place);
    upgrade(true);
    run_file_assert("kept.db", place, before);
}

static void test_unfinished_upgrade_changes_nothing(void)
{
    restore("v1-luck");

    g_autofree char *before = file_checksum("kept.db");
    upgrade(false);
    expect_magure(2, "--out", "run othello greedy random --out kept.db");

    g_autofree char *after = file_checksum("kept.db");
    g_assert_cmpstr(after, ==, before);
}

static void test_lost_table_is_damage(void)
{
    restore("v1-othello");
    g_free(run_file_query("kept.db", "DROP TABLE outcomes"));
    expect_magure(2, "kept.db: the run file is damaged", "report kept.db");
}

static void move_to_mock(const Mock *mock)
{
    g_autofree char *moved = g_strdup_printf(
        "UPDATE revisions SET experiment = json_set(experiment, '$.players.model.base_url', '%s')",
        mock_url(mock));
    g_autofree char *experiment =
        g_strdup_printf("{game: othello, games: 2, players: {model: {model: openai/mock, base_url:"
                        " '%s', price: {input: 0.1, output: 0.5}}, greedy: greedy}}",
                        mock_url(mock));

    g_free(run_file_query("kept.db", moved));
    scratch_write("paid.yaml", experiment);
}

static void test_paid_run_goes_on(void)
{
    enum { ANSWERS_STORED = 24 };
    g_autoptr(Mock) mock = mock_start(&(MockSettings){.input_price = 0.1, .output_price = 0.5});

    restore("v1-unfinished");
    move_to_mock(mock);
    expect_magure(0, NULL, "run paid.yaml --out kept.db");

    int calls_to_finish = mock_counters(mock).calls;
    expect_magure(0, NULL, "run paid.yaml --out new.db");
    g_assert_cmpint(mock_counters(mock).calls - calls_to_finish, ==,
                    ANSWERS_STORED + calls_to_finish);
    run_file_assert_same_games("kept.db", "new.db");
}

/* The model's last two answers were never asked for, and the two before were paid but not stored.
 */
static void test_paid_probe_goes_on(void)
{
    static const char *const edits[] = {
        "DELETE FROM games WHERE id > 12",
        "DELETE FROM decisions WHERE game > 12",
        "DELETE FROM move_grades WHERE position > 6",
        "DELETE FROM outcomes WHERE call IN (SELECT id FROM calls WHERE game > 16)",
        "DELETE FROM replies WHERE call IN (SELECT id FROM calls WHERE game > 16)",
        "DELETE FROM request_parts WHERE call IN (SELECT id FROM calls WHERE game > 16)",
        "DELETE FROM calls WHERE game > 16",
        "INSERT INTO waiting_games SELECT DISTINCT game, x'' FROM calls WHERE game > 12",
    };
    g_autoptr(Mock) mock = mock_start(&(MockSettings){.input_price = 0.1, .output_price = 0.5});

    restore("v1-probe");

    g_autofree char *moves =
        run_file_query("kept.db", "SELECT hex(actions) FROM games WHERE id <= 16");
    move_to_mock(mock);
    for (size_t i = 0; i < G_N_ELEMENTS(edits); i++) {
        g_free(run_file_query("kept.db", edits[i]));
    }
    expect_magure(0, NULL, "probe paid.yaml --out kept.db");
    g_assert_cmpint(mock_counters(mock).calls, ==, 2);
    run_file_assert(
        "kept.db",
        "SELECT iif(action IS NULL, '', printf('%02X', action)) FROM answers WHERE id <= 16",
        moves);
    run_file_assert("kept.db", "SELECT count(*), (SELECT count(*) FROM games) FROM answers",
                    "20|0");
    run_file_assert("kept.db", "SELECT DISTINCT judge_version FROM move_grades", "2");
}

/* One call of this probe failed at an unknown cost. */
static void test_probe_cost_leaves_out_reservations(void)
{
    restore("v1-probe");

    g_autoptr(json_t) report = magure_json("report kept.db --format json");
    assert_member_number(report, "cost_usd", 0.0011181);
    assert_member_number(report, "possibly_billed_usd", 0.00231625);
}

/* The experiment of v1-floor, whose first two players the released program called equivalent. */
#define FLOOR                                                                                      \
    "{game: othello, games: 120, margin: 0.4, stop: decided, field: f,"                            \
    " players: {a: greedy, b: random, f: {bot: search, depth: 3}"

/* Game 41 begins the first table's eleventh block. The second table's later games do not count. */
static void test_a_gap_ends_old_verdicts(void)
{
    restore("v1-floor");
    g_free(run_file_query("kept.db", "DELETE FROM games WHERE id = 41"));

    g_autoptr(json_t) before = magure_json("report kept.db --format json");
    upgrade(true);

    g_autoptr(json_t) after = magure_json("report kept.db --format json");
    assert_member_number(before, "comparisons.2.blocks", 10);
    g_assert_true(json_equal(member(before, "comparisons"), member(after, "comparisons")));

    scratch_write("x.yaml", FLOOR "}}");
    expect_magure(0, NULL, "run x.yaml --out kept.db");
    assert_same_figures("v1-floor");
    run_file_assert("kept.db", "SELECT verdict_rules FROM revisions ORDER BY id", "1\n2");
}

static void test_comparisons_keep_their_rules(void)
{
    restore("v1-floor");
    scratch_write("x.yaml", FLOOR "}}");
    scratch_write("more.yaml", FLOOR ", c: random}}");
    expect_magure(0, NULL, "run x.yaml --budget 7 --out kept.db");
    assert_same_figures("v1-floor");
    run_file_assert("kept.db", "SELECT verdict_rules FROM revisions ORDER BY id", "1\n1");

    g_autoptr(json_t) more = magure_json("run more.yaml --out kept.db --format json");
    assert_member_text(more, "comparisons.0.verdict", "equivalent");
    assert_member_text(more, "comparisons.3.field", "too-strong");
    assert_member_text(more, "comparisons.3.verdict", "undecided");

    g_free(run_file_query("kept.db", "UPDATE revisions SET verdict_rules = 3"));
    expect_magure(2, "verdict rules that this magure does not know", "report kept.db");
}

static void test_merges(void)
{
    restore("v1-othello");
    expect_magure(0, NULL, "merge kept.db --out new.db");
    run_file_assert_same_games("new.db", "kept.db");
    run_file_assert("new.db", "SELECT count(reply) FROM call_log", "51");
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    add_test_rows("/run-file/versions", kept, test_opens_whole);
    add_test_rows("/run-file/upgrade", kept, test_upgrades_whole);
    g_test_add_func("/run-file/upgrade/schema", test_upgrade_gives_the_new_schema);
    g_test_add_func("/run-file/games-stay-in-place", test_upgrade_leaves_games_in_place);
    g_test_add_func("/run-file/upgrade/unfinished", test_unfinished_upgrade_changes_nothing);
    g_test_add_func("/run-file/upgrade/lost-table", test_lost_table_is_damage);
    g_test_add_func("/run-file/upgrade/paid-run-goes-on", test_paid_run_goes_on);
    g_test_add_func("/run-file/upgrade/paid-probe-goes-on", test_paid_probe_goes_on);
    g_test_add_func("/run-file/upgrade/gap", test_a_gap_ends_old_verdicts);
    g_test_add_func("/run-file/upgrade/verdict-rules", test_comparisons_keep_their_rules);
    g_test_add_func("/run-file/upgrade/merges", test_merges);
    g_test_add_func("/run-file/probe-cost", test_probe_cost_leaves_out_reservations);
    return g_test_run();
}
