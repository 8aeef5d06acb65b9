/* A candidate that is played or rated against a stored baseline until that is decided. */
#include "run/paid_run.h"
#include "support/members.h"

static void write_candidate(const char *player)
{
    g_autofree char *text = g_strdup_printf("game: othello\ngames: 400\nplayers:\n  me: %s\n"
                                            "  rival: {bot: search, depth: 1, blunders: 0.2}\n",
                                            player);

    scratch_write("run.yaml", text);
}

static void write_paid_candidate(const Mock *mock)
{
    g_autofree char *player = g_strdup_printf(
        "{model: openai/mock, base_url: \"%s\", price: {input: 0.01, output: 0.01}}",
        mock_url(mock));

    write_candidate(player);
}

static void test_a_rating_stops_and_fails_the_gate(void)
{
    static const char command[] = "rate run.yaml --baseline old.db --fail-on worse";
    g_autoptr(Mock) mock = paid_run_prepare((MockSettings){});

    write_candidate("{bot: search, depth: 2}");
    expect_magure(0, NULL, "rate run.yaml --count 300 --out old.db");
    write_paid_candidate(mock);
    expect_magure(4, "me", "%s", command);

    int calls = mock_counters(mock).calls;
    g_assert_cmpint(calls, >=, 25);
    g_assert_cmpint(calls, <=, 100);
    expect_magure(4, "me", "%s", command);
    expect_magure(4, "me", "compare old.db run.rating.db --fail-on worse");
    g_assert_cmpint(mock_counters(mock).calls, ==, calls);
}

static void test_a_run_stops_with_the_verdict_of_compare(void)
{
    scratch_enter();
    write_candidate("random");
    expect_magure(0, NULL, "run run.yaml --out old.db");
    write_candidate("{bot: search, depth: 2}");

    /* Its own comparison with the rival must not stop it first. */
    g_autoptr(json_t) gate =
        magure_json("run run.yaml --stop decided --baseline old.db --fail-on worse --format json");
    g_autoptr(json_t) compared = magure_json("compare old.db run.db --format json");
    g_autoptr(json_t) report = magure_json("report run.db --format json");

    assert_member_text(gate, "gate.outcome", "passed");
    assert_member_text(gate, "comparisons.0.verdict", "better");
    g_assert_true(json_equal(member(gate, "comparisons"), member(compared, "comparisons")));
    g_assert_cmpfloat(member_number(report, "players.0.games"), <=, 64);
}

static void test_it_goes_no_further_than_the_baseline(void)
{
    scratch_enter();
    write_candidate("{bot: search, depth: 1, blunders: 0.2}");
    expect_magure(0, NULL, "run run.yaml --games 40 --out old.db");
    expect_magure(0, NULL, "rate run.yaml --count 60 --out old.rating.db");
    write_candidate("{bot: search, depth: 1, blunders: 0.21}");
    expect_magure(0, "UNDECIDED", "run run.yaml --baseline old.db --fail-on worse");
    expect_magure(4, NULL, "rate run.yaml --baseline old.rating.db --fail-on not-equivalent");

    g_autoptr(json_t) played = magure_json("report run.db --format json");
    g_autoptr(json_t) rated = magure_json("report run.rating.db --format json");
    assert_member_number(played, "players.0.games", 40);
    assert_member_number(rated, "players.0.answers", 60);
}

typedef struct {
    const char *name; /* of the command */
    const char *flag, *out, *counted;
} Growth;

static const Growth growths[] = {
    {"run", "--games", "run.db", "players.0.games"},
    {"rate", "--count", "run.rating.db", "players.0.answers"},
};

/* The candidate is held still, so that the baseline is extended during its first wave. */
static void test_it_follows_a_baseline_that_grows(gconstpointer data)
{
    const Growth *row = data;
    g_autoptr(Mock) mock = paid_run_prepare((MockSettings){.delay_ms = 500});

    write_candidate("random");
    expect_magure(0, NULL, "%s run.yaml %s 2 --out old.db", row->name, row->flag);
    write_paid_candidate(mock);

    g_autoptr(GSubprocess) candidate =
        magure_start("%s run.yaml %s 4 --baseline old.db", row->name, row->flag);
    paid_run_await_calls(mock, 1);
    g_subprocess_send_signal(candidate, SIGSTOP);
    paid_run_configure(mock, (MockSettings){});
    write_candidate("random");
    expect_magure(0, NULL, "%s run.yaml %s 4 --out old.db", row->name, row->flag);
    g_subprocess_send_signal(candidate, SIGCONT);

    g_autoptr(Outcome) outcome = magure_finish(candidate);
    assert_status(outcome, 0);

    g_autoptr(json_t) report = magure_json("report %s --format json", row->out);
    assert_member_number(report, row->counted, 4);
}

static void test_a_baseline_that_does_not_fit_costs_nothing(void)
{
    g_autoptr(Mock) mock = paid_run_prepare((MockSettings){});

    write_candidate("greedy");
    expect_magure(0, NULL, "run run.yaml --games 4 --seed 9 --out old.db");
    expect_magure(0, NULL, "rate run.yaml --count 3 --out old.rating.db");
    expect_magure(
        0, NULL, "probe run.yaml --positions generate --count 2 --exact-from 6 --out old.probe.db");
    expect_magure(2, "is the baseline", "run run.yaml --baseline old.db --out ./old.db");
    write_paid_candidate(mock);
    expect_magure(2, "share no deals", "run run.yaml --baseline old.db");
    expect_magure(2, "two of a kind", "run run.yaml --baseline old.rating.db");
    expect_magure(2, "other positions",
                  "rate run.yaml --count 3 --seed 1 --baseline old.rating.db");
    expect_magure(2, "--exact-from 6",
                  "probe run.yaml --positions generate --count 2 --baseline old.probe.db");
    expect_magure(2, "absent.db", "run run.yaml --baseline absent.db");
    expect_magure(2, "--baseline", "run run.yaml --fail-on worse");
    g_assert_cmpint(mock_counters(mock).calls, ==, 0);
    g_assert_false(g_file_test("run.db", G_FILE_TEST_EXISTS));
}

/* Against random moves, its default moves lose no more, so only the forfeits can fail it. */
static void test_forfeits_fail_the_gate(void)
{
    g_autoptr(Mock) mock = paid_run_prepare((MockSettings){.illegal_share = 0.8});

    write_candidate("random");
    expect_magure(0, NULL, "rate run.yaml --count 30 --out old.db");
    write_paid_candidate(mock);
    expect_magure(4, "me gave more answers that forfeit",
                  "rate run.yaml --anyway --baseline old.db --fail-on worse");
    expect_magure(0, "UNDECIDED", "compare run.rating.db old.db --fail-on worse");

    g_autoptr(Outcome) compared = magure("compare old.db run.rating.db");
    g_autoptr(Outcome) board = magure("report old.db run.rating.db");
    assert_contains(compared->out, "* me (new) gave no valid answer");
    assert_contains(board->out, "* me (run.rating.db) gave no valid answer");
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/baseline/rating", test_a_rating_stops_and_fails_the_gate);
    g_test_add_func("/baseline/run", test_a_run_stops_with_the_verdict_of_compare);
    g_test_add_func("/baseline/short", test_it_goes_no_further_than_the_baseline);
    add_test_rows("/baseline/growing", growths, test_it_follows_a_baseline_that_grows);
    g_test_add_func("/baseline/unfit", test_a_baseline_that_does_not_fit_costs_nothing);
    g_test_add_func("/baseline/forfeits", test_forfeits_fail_the_gate);
    return g_test_run();
}
