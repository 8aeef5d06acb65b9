/* Shards, and magure merge. */
#include "run/paid_run.h"

static const char table[] = "mahjong cautious greedy --games 40";

/* The dates of a run are among its conditions. */
static json_t *report_of(const char *path)
{
    json_t *report = magure_json("report %s --format json", path);

    json_object_del(report, "conditions");
    return report;
}

static void assert_same_report(const char *path, const char *other)
{
    g_autoptr(json_t) first = report_of(path);
    g_autoptr(json_t) second = report_of(other);

    g_assert_true(json_is_true(json_object_get(first, "complete")));
    g_assert_true(json_equal(first, second));
}

static void test_the_parallel_example(void)
{
    static const char example[] = SOURCE_DIR "/examples/shards-parallel.sh";
    g_autoptr(GSubprocessLauncher) launcher =
        g_subprocess_launcher_new(G_SUBPROCESS_FLAGS_STDOUT_SILENCE);

    scratch_enter();
    scratch_write("my study.yaml", "game: mahjong\ngames: 40\nplayers: [cautious, greedy]\n");
    g_subprocess_launcher_setenv(launcher, "MAGURE", BINARY_DIR "/magure", TRUE);
    g_subprocess_launcher_setenv(launcher, "HOME", scratch_enter(), TRUE);

    g_autoptr(GSubprocess) script =
        g_subprocess_launcher_spawn(launcher, NULL, example, "my study.yaml", "3", "all.db", NULL);
    g_assert_true(g_subprocess_wait_check(script, NULL, NULL));
    expect_magure(0, NULL, "run 'my study.yaml' --out whole.db");
    run_file_assert_same_games("all.db", "whole.db");
    assert_same_report("all.db", "whole.db");
}

static void test_missing_and_repeated_blocks_are_named(void)
{
    scratch_enter();
    expect_magure(0, NULL, "run %s --shard 1/4 --out 1.db", table);
    expect_magure(0, NULL, "run %s --shard 4/4 --out 4.db", table);
    expect_magure(2, "pass --shard 1/4", "run %s --out 1.db", table);

    g_autoptr(Outcome) outcome = magure("merge 1.db 4.db 4.db --out all.db");
    assert_status(outcome, 3);
    assert_contains(outcome->err, "missing blocks: 2-3, 6-7, 10;");
    assert_contains(outcome->err, "the first copy is kept: 4, 8\n");

    expect_magure(0, "holds 20 of this run's 40", "run %s --out all.db", table);
    expect_magure(0, NULL, "run %s --out whole.db", table);
    assert_same_report("all.db", "whole.db");
}

static void test_other_runs_are_refused(void)
{
    scratch_enter();
    expect_magure(0, NULL, "run %s --shard 1/2 --out 1.db", table);
    expect_magure(0, NULL, "run %s --shard 2/2 --seed 9 --out seed.db", table);
    expect_magure(0, NULL, "run mahjong cautious greedy --games 16 --shard 2/2 --out games.db");
    expect_magure(2, "seed", "merge 1.db seed.db --out all.db");
    expect_magure(2, "different games", "merge 1.db games.db --out all.db");
    g_assert_false(g_file_test("all.db", G_FILE_TEST_EXISTS));
    expect_magure(2, "holds a run already", "merge 1.db --out seed.db");
}

static void test_paid_shards_keep_every_answer(void)
{
    g_autoptr(Mock) mock = paid_run_prepare((MockSettings){0});

    expect_magure(0, NULL, "run run.yaml --shard 1/2");
    paid_run_configure(mock, (MockSettings){.credit_calls = mock_counters(mock).calls + 10});
    expect_magure(3, "credit", "run run.yaml --shard 2/2");
    expect_magure(3, "missing blocks: 2;", "merge run.1-of-2.db run.2-of-2.db --out run.db");

    paid_run_configure(mock, (MockSettings){0});
    expect_magure(0, NULL, "run run.yaml");
    g_assert_cmpint(mock_counters(mock).answered, ==,
                    paid_run_assert_undisturbed("run.db", "", "").answered);
    g_assert_cmpfloat_with_epsilon(run_file_number("run.db", "SELECT sum(cost_usd) FROM call_log"),
                                   mock_counters(mock).dollars, 1e-9);
}

static void test_a_shard_has_a_share_of_the_budget(void)
{
    g_autoptr(Mock) mock = paid_run_prepare((MockSettings){0});

    expect_magure(3, "the budget of $0.05 ",
                  "run run.yaml --games 80 --budget 0.2 --shard 2/4 --anyway");
    g_assert_cmpfloat(mock_counters(mock).dollars, <=, 0.05);
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/merge/parallel-example", test_the_parallel_example);
    g_test_add_func("/merge/missing-and-repeated", test_missing_and_repeated_blocks_are_named);
    g_test_add_func("/merge/other-runs-are-refused", test_other_runs_are_refused);
    g_test_add_func("/merge/paid-shards", test_paid_shards_keep_every_answer);
    g_test_add_func("/merge/share-of-the-budget", test_a_shard_has_a_share_of_the_budget);
    return g_test_run();
}
