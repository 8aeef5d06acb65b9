/* magure review, through the command line. */
#include <signal.h>

#include "mock/mock.h"
#include "support/cli.h"
#include "support/files.h"
#include "support/members.h"
#include "support/run_file.h"

static const char findings[] =
    "SELECT * FROM reviews; SELECT * FROM stretches; SELECT * FROM grades";

static void play_against_cautious(const char *player, int games, const char *out)
{
    g_autofree char *text = g_strdup_printf(
        "game: mahjong\ngames: %d\nplayers:\n  subject: %s\n  cautious: cautious\n", games, player);

    scratch_enter();
    scratch_write("run.yaml", text);
    expect_magure(0, NULL, "run run.yaml --out %s", out);
}

static void test_threads_and_stops_change_nothing(void)
{
    static const char slipping[] = "{bot: greedy, slips: 0.3}";

    play_against_cautious(slipping, 8, "once.db");
    expect_magure(0, NULL, "review once.db --rollouts 2 --threads 1");

    play_against_cautious(slipping, 4, "twice.db");
    expect_magure(0, NULL, "review twice.db --rollouts 1 --no-grades");
    run_file_assert("twice.db", "SELECT count(*) FROM grades", "0");
    play_against_cautious(slipping, 8, "twice.db");
    expect_magure(0, NULL, "review twice.db --rollouts 2 --threads 3");

    g_autofree char *expected = run_file_query("once.db", findings);
    run_file_assert("twice.db", findings, expected);
    run_file_assert("once.db", "SELECT count(*) FROM reviews WHERE luck NOT NULL", "8");
}

static void test_references_come_from_earlier_blocks(void)
{
    play_against_cautious("{bot: greedy, slips: 0.1}", 16, "a.db");
    expect_magure(0, NULL, "review a.db --rollouts 1 --no-grades");
    run_file_assert(
        "a.db",
        "WITH fits AS (SELECT DISTINCT block, CAST(stand_ins ->> seat AS INT) AS decisions"
        " FROM results JOIN reviews USING (game) WHERE player = 'subject')"
        " SELECT block, dense_rank() OVER (ORDER BY decisions), decisions > 0 FROM fits",
        "0|1|0\n1|2|1\n2|3|1\n3|3|1");
}

static void test_random_play_loses_far_more(void)
{
    play_against_cautious("random", 4, "a.db");
    expect_magure(0, NULL, "review a.db --rollouts 16");
    g_assert_cmpfloat(run_file_number("a.db", "SELECT avg(loss) FROM grades WHERE player = 0"), >,
                      2 * run_file_number("a.db", "SELECT avg(loss) FROM grades WHERE player = 1"));
    g_assert_cmpfloat(run_file_number("a.db",
                                      "SELECT total(marks & 1) / total(occasions & 1) FROM grades"
                                      " WHERE player = 0"),
                      >, 0.2);
}

static void test_a_seat_that_sees_the_wall_has_no_luck(void)
{
    play_against_cautious("{bot: cautious, reveal: all}", 4, "a.db");
    expect_magure(0, NULL, "review a.db --rollouts 1");
    run_file_assert("a.db", "SELECT count(*), count(luck) FROM reviews", "4|0");
    run_file_assert("a.db", "SELECT player, count(loss) > 0 FROM grades GROUP BY 1", "0|0\n1|1");
}

static void test_the_judges_own_search_loses_nothing(void)
{
    scratch_enter();
    scratch_write("run.yaml", "game: othello\ngames: 2\nplayers:\n"
                              "  deep: {bot: search, depth: 8}\n  random: random\n");
    expect_magure(0, NULL, "run run.yaml --out a.db");
    expect_magure(0, NULL, "review a.db --exact-from 8");
    run_file_assert("a.db",
                    "SELECT total(loss), count(*) > 20 FROM grades WHERE player = 0 AND turn < 30",
                    "0.0|1");
    run_file_assert("a.db", "SELECT min(loss), total(marks & 1) > 0 FROM grades WHERE player = 1",
                    "0.0|1");
    run_file_assert("a.db", "SELECT count(*) FROM grades WHERE exact AND loss % 2 != 0", "0");
}

static void test_an_interrupted_review_keeps_its_work(void)
{
    play_against_cautious("greedy", 400, "a.db");

    g_autoptr(GSubprocess) process = magure_start("review a.db --rollouts 40 --threads 1");
    double seen = 0;
    while ((seen = run_file_number("a.db", "SELECT count(*) FROM reviews")) == 0) {
        g_usleep(20000);
    }
    g_subprocess_send_signal(process, SIGINT);

    g_autoptr(Outcome) outcome = magure_finish(process);
    double kept = run_file_number("a.db", "SELECT count(*) FROM reviews WHERE luck NOT NULL");
    assert_status(outcome, 130);
    g_assert_cmpfloat(kept, >=, seen);
    g_assert_cmpfloat(kept, <, 400);
    g_assert_cmpfloat(run_file_number("a.db", "SELECT count(DISTINCT game) FROM stretches"), ==,
                      kept);
    g_assert_cmpfloat(run_file_number("a.db", "SELECT count(DISTINCT game) FROM grades"), ==, kept);

    /* The next review goes on with other games. Had it made these again, the mark would be gone. */
    run_file_assert("a.db", "UPDATE stretches SET score_luck = 0.125", "");

    g_autoptr(GSubprocess) next = magure_start("review a.db --rollouts 40 --threads 1");
    while (run_file_number("a.db", "SELECT count(*) FROM reviews") <= kept) {
        g_usleep(20000);
    }
    g_subprocess_send_signal(next, SIGINT);

    g_autoptr(Outcome) later = magure_finish(next);
    assert_status(later, 130);
    g_assert_cmpfloat(run_file_number("a.db",
                                      "SELECT count(*) FROM (SELECT 1 FROM stretches GROUP BY game"
                                      " HAVING min(score_luck = 0.125))"),
                      ==, kept);
}

static void test_bad_files_are_named(void)
{
    scratch_enter();
    expect_magure(2, "none.db: there is no run file", "review none.db");
    g_assert_false(g_file_test("none.db", G_FILE_TEST_EXISTS));
    expect_magure(0, NULL, "run mahjong greedy --games 8 --shard 2/2 --out shard.db");
    expect_magure(2, "merge the shards", "review shard.db");
    expect_magure(0, NULL,
                  "run mahjong cautious cautious --games 1 --seats fixed --primary "
                  "adjusted_placement --out verdict.db");
    expect_magure(2, "--rollouts cannot change it", "review verdict.db --rollouts 9");
    expect_magure(0, NULL, "run mahjong greedy --games 4 --out a.db");
    run_file_assert("a.db", "UPDATE games SET actions = x'e1e1' WHERE id = 2", "");
    expect_magure(2, "game 2 cannot be read", "review a.db --rollouts 1");
}

static void test_a_game_without_a_move_counts_as_graded(void)
{
    g_autoptr(Mock) mock = mock_start(&(MockSettings){.illegal_share = 1});
    g_autofree char *experiment =
        g_strdup_printf("{game: othello, games: 2, players: {bot: greedy,"
                        " model: {model: openai/m, base_url: '%s', price: {input: 0, output: 0}}}}",
                        mock_url(mock));

    scratch_enter();
    scratch_write("run.yaml", experiment);
    expect_magure(0, NULL, "run run.yaml --anyway --out run.db");

    g_autoptr(json_t) report = magure_json("review run.db --format json");
    run_file_assert("run.db", "SELECT count(DISTINCT game) FROM grades", "1");
    assert_member_number(report, "grades.games", 2);
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/review/repeatable", test_threads_and_stops_change_nothing);
    g_test_add_func("/review/references", test_references_come_from_earlier_blocks);
    g_test_add_func("/review/random", test_random_play_loses_far_more);
    g_test_add_func("/review/wall", test_a_seat_that_sees_the_wall_has_no_luck);
    g_test_add_func("/review/othello", test_the_judges_own_search_loses_nothing);
    g_test_add_func("/review/nothing-to-grade", test_a_game_without_a_move_counts_as_graded);
    g_test_add_func("/review/interrupt", test_an_interrupted_review_keeps_its_work);
    g_test_add_func("/review/bad-files", test_bad_files_are_named);
    return g_test_run();
}
