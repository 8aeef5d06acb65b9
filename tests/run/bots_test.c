/* Runs of bots, through the command line. */
#include <glib/gstdio.h>

#include "support/cli.h"
#include "support/files.h"
#include "support/run_file.h"

typedef struct {
    const char *name;
    const char *players;
} Lineup;

static const Lineup lineups[] = {
    {"mahjong", "mahjong cautious random greedy"},
    {"othello", "othello greedy random"},
};

static void test_threads_change_nothing(gconstpointer data)
{
    const Lineup *row = data;

    scratch_enter();
    g_autoptr(json_t) one =
        magure_json("run %s --games 60 --threads 1 --out one.db --format json", row->players);
    g_autoptr(json_t) many =
        magure_json("run %s --games 60 --threads 5 --out many.db --format json", row->players);

    run_file_assert_same_games("one.db", "many.db");
    g_assert_cmpint(json_integer_value(json_object_get(one, "games")), ==, 60);
    g_assert_true(json_equal(json_object_get(one, "players"), json_object_get(many, "players")));

    expect_magure(0, NULL, "run %s --games 60 --seed 5 --out other.db", row->players);
    run_file_assert("one.db",
                    "ATTACH 'other.db' AS other;"
                    "SELECT count(*) FROM games JOIN other.games USING (actions)",
                    "0");
}

static void test_an_extension_equals_a_fresh_run(gconstpointer data)
{
    const Lineup *row = data;

    scratch_enter();
    expect_magure(3, "paused after 4 of 8", "run %s --games 8 --pause-after 3 --out a.db",
                  row->players);
    expect_magure(0, "holds 4 of this run's 24", "run %s --games 24 --out a.db", row->players);
    expect_magure(0, NULL, "run %s --games 24 --out b.db", row->players);
    run_file_assert_same_games("a.db", "b.db");
    run_file_assert("a.db", "SELECT json_extract(experiment, '$.games') FROM revisions", "8\n24");

    expect_magure(0, "holds 24 of this run's 24", "run %s --games 24 --out a.db", row->players);
    run_file_assert("a.db", "SELECT count(*) FROM revisions", "2");
}

static void test_a_block_rotates_the_seats(void)
{
    scratch_enter();
    expect_magure(0, NULL, "run mahjong cautious greedy random tsumogiri --games 6 --out a.db");
    run_file_assert("a.db", "SELECT count(*), count(DISTINCT deal) FROM games GROUP BY block",
                    "4|1\n4|1");
    run_file_assert(
        "a.db", "SELECT count(*) FROM (SELECT DISTINCT block, seat, player FROM results)", "32");
    run_file_assert("a.db", "SELECT DISTINCT sum(score), sum(placement) FROM results GROUP BY game",
                    "100000|10");
    g_assert_cmpfloat(
        run_file_number("a.db", "SELECT count(*) FROM patterns WHERE pattern = 'riichi'"), >, 0);
}

static void test_another_experiment_is_refused(void)
{
    scratch_enter();
    expect_magure(0, NULL, "run othello greedy random --games 4 --seed 1 --out a.db");

    g_autofree char *before = file_checksum("a.db");
    expect_magure(2, "seed: 1 -> 2", "run othello greedy random --games 4 --seed 2 --out a.db");
    expect_magure(2, "a.db holds another experiment", "run mahjong greedy --out a.db");

    g_autofree char *after = file_checksum("a.db");
    g_assert_cmpstr(after, ==, before);
}

static void test_a_build_with_other_bots_is_refused(void)
{
    scratch_enter();
    expect_magure(0, NULL, "run othello greedy random --games 4 --out a.db");
    run_file_assert(
        "a.db", "UPDATE players SET fingerprint = (SELECT fingerprint FROM players WHERE id = 1)",
        "");
    expect_magure(2, "greedy's moves or prompts differ",
                  "run othello greedy random --games 8 --out a.db");
}

/* The value is the one that magure 0e94a00 stores. With any other, its runs could not go on. */
static void test_a_router_keeps_its_fingerprint(void)
{
    scratch_enter();
    scratch_write("x.yaml", "game: othello\nplayers:\n"
                            "  a: {first: {command: [false], protocol: jsonl},\n"
                            "      then: {command: [cat], protocol: jsonl}}\n"
                            "  b: greedy\n");
    expect_magure(3, NULL, "run x.yaml --games 2 --patience 1");
    run_file_assert("x.db", "SELECT fingerprint FROM players WHERE id = 0",
                    "7f7301bfdc9dbd6a1e2ed2cb931fad2fdfd5d81bbb1b0c2d4baecb6c5d7d5e72");
}

static void test_default_names(void)
{
    scratch_enter();
    expect_magure(0, "into othello-greedy-random.db", "run othello greedy random --games 2");
    expect_magure(0, "into othello-greedy-random.2.db", "run othello greedy random --seed 7");
    expect_magure(0, "othello-greedy-random.2.db holds", "run othello greedy random --seed 7");

    g_assert_cmpint(g_mkdir("study", 0700), ==, 0);
    scratch_write("study/one.yaml", "game: othello\ngames: 2\nplayers: [greedy, random]\n");
    expect_magure(3, "playing 4 games into",
                  "run study/one.yaml --games 90 --pause-after 3 --out p.db");
    expect_magure(0, "into study/one.db", "run study/one.yaml");
    expect_magure(2, "holds another experiment", "run study/one.yaml --seed 7");
    expect_magure(2, "name another file with --out", "run study/one.yaml --seed 7");
}

static void test_a_run_that_never_began_may_be_deleted(void)
{
    scratch_enter();
    scratch_write("x.yaml",
                  "game: othello\nplayers: {a: greedy, b: {command: [false], protocol: gtp}}");
    expect_magure(3, NULL, "run x.yaml --games 2 --patience 1");
    expect_magure(2, "no game, answer or charge yet", "run x.yaml --games 2 --seed 7");
}

static void test_stop_decided_ends_at_one_game(void)
{
    scratch_enter();
    g_autoptr(json_t) report = magure_json("run mahjong greedy tsumogiri --games 4000 "
                                           "--stop decided --threads 1 --out a.db --format json");

    expect_magure(
        0, NULL, "run mahjong greedy tsumogiri --games 4000 --stop decided --threads 6 --out b.db");
    run_file_assert_same_games("a.db", "b.db");
    g_assert_true(json_is_true(json_object_get(report, "complete")));
    g_assert_cmpint(json_integer_value(json_object_get(report, "games")), <, 1000);
}

typedef struct {
    const char *name, *flags, *message;
} BadFlag;

static const BadFlag bad_flags[] = {
    {"threads", "--threads 0", "--threads must be a whole number from 1"},
    {"misspelt", "--gaems 4", "did you mean \"--games\"?"},
    {"format", "--format jsn", "did you mean \"json\"?"},
    {"shard", "--shard 0/4", "--shard takes I/N"},
    {"empty-shard", "--games 2 --shard 3/4", "has no blocks"},
    {"shard-and-stop", "--shard 1/2 --stop decided", "not --shard"},
    {"auto-for-free", "--games auto", "auto"},
};

static void test_bad_flags_leave_no_file(gconstpointer data)
{
    const BadFlag *row = data;

    scratch_enter();
    expect_magure(2, row->message, "run othello greedy random --out a.db %s", row->flags);
    g_assert_false(g_file_test("a.db", G_FILE_TEST_EXISTS));
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/bots/never-began", test_a_run_that_never_began_may_be_deleted);
    add_test_rows("/run/threads-change-nothing", lineups, test_threads_change_nothing);
    add_test_rows("/run/extension", lineups, test_an_extension_equals_a_fresh_run);
    g_test_add_func("/run/a-block-rotates-the-seats", test_a_block_rotates_the_seats);
    g_test_add_func("/run/another-experiment-is-refused", test_another_experiment_is_refused);
    g_test_add_func("/run/other-bots-are-refused", test_a_build_with_other_bots_is_refused);
    g_test_add_func("/run/router-keeps-its-fingerprint", test_a_router_keeps_its_fingerprint);
    g_test_add_func("/run/default-names", test_default_names);
    g_test_add_func("/run/stop-decided", test_stop_decided_ends_at_one_game);
    add_test_rows("/run/bad-flags", bad_flags, test_bad_flags_leave_no_file);
    return g_test_run();
}
