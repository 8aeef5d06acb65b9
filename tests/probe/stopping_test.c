/* Probes that stop asking what is known: `stop: decided`, `stop: best` and `retired`. */
#include "run/paid_run.h"
#include "support/members.h"

static const char probe[] = "probe p.yaml --positions generate --where empties=7-8,moves=3+";

/* Both searches are perfect on these positions. */
static const char race[] = "game: othello\n"
                           "players:\n"
                           "  dice: random\n"
                           "  perfect: {bot: search, depth: 4}\n"
                           "  twin: {bot: search, depth: 5}\n";

static double answers_of(const json_t *report, int player)
{
    return member_number(json_array_get(member(report, "players"), player), "answers");
}

static void test_best_drops_the_loser(void)
{
    scratch_enter();
    scratch_write("p.yaml", race);

    g_autoptr(json_t) report = magure_json("%s --count 300 --stop best --format json", probe);
    g_assert_cmpfloat(answers_of(report, 0), <=, 100);
    g_assert_cmpfloat(answers_of(report, 1), ==, 300);
    g_assert_cmpfloat(answers_of(report, 2), ==, 300);
    g_assert_true(json_is_true(member(report, "complete")));
    assert_member_text(report, "comparisons.0.verdict", "worse");
    assert_member_number(report, "comparisons.0.answers", answers_of(report, 0));
    assert_member_text(report, "ranking.2.name", "dice");
    assert_member_number(report, "ranking.2.rank_interval.0", 3);
    assert_member_number(report, "ranking.0.rank_interval.1", 2);
    assert_contains(json_string_value(member(report, "summary")), "twin is not ruled out");

    g_autoptr(json_t) alone =
        magure_json("%s --count 300 --stop best --threads 1 --out alone.db --format json", probe);
    g_assert_true(json_equal(member(report, "players"), member(alone, "players")));

    g_autoptr(json_t) whole = magure_json("probe p.yaml --stop at-end --format json");
    g_assert_cmpfloat(answers_of(whole, 0), ==, 300);
}

static void write_paid(const Mock *mock, const char *model_keys, const char *more)
{
    g_autofree char *text = g_strdup_printf(
        "game: othello\nstop: decided\nplayers:\n"
        "  model: {model: openai/mock, base_url: \"%s\", price: {input: 1, output: 5}%s}\n"
        "  perfect: {bot: search, depth: 4}\n%s",
        mock_url(mock), model_keys, more);

    scratch_write("p.yaml", text);
}

static void test_decided_buys_no_more(void)
{
    g_autoptr(Mock) mock = paid_run_prepare((MockSettings){});

    write_paid(mock, "", "");

    g_autoptr(json_t) report = magure_json("%s --count 400 --anyway --format json", probe);
    int calls = mock_counters(mock).calls;

    assert_member_text(report, "comparisons.0.verdict", "worse");
    assert_member_number(report, "players.0.calls", calls);
    assert_member_number(report, "players.0.answers", calls);
    g_assert_cmpint(calls, <=, 100);
    expect_magure(0, NULL, "probe p.yaml --count 500");
    g_assert_cmpint(mock_counters(mock).calls, ==, calls);
    expect_magure(2, "cannot stop early", "probe p.yaml --orders 2");
}

static void test_a_retired_player_is_asked_nothing(void)
{
    g_autoptr(Mock) mock = paid_run_prepare((MockSettings){});

    write_paid(mock, "", "");
    expect_magure(0, NULL, "%s --count 10 --stop at-end", probe);
    write_paid(mock, ", retired: true", "  dice: random\n");
    for (int stops = 0; stops < 2; stops++) {
        g_autoptr(json_t) report = magure_json("probe p.yaml --count %d --stop %s --format json",
                                               stops ? 24 : 20, stops ? "decided" : "at-end");

        g_assert_cmpint(mock_counters(mock).calls, ==, 10);
        g_assert_cmpfloat(answers_of(report, 0), ==, 10);
        g_assert_cmpfloat(answers_of(report, 2), ==, stops ? 24 : 20);
        assert_member_number(report, "comparisons.1.answers", 10);
        g_assert_true(json_is_true(member(report, "complete")));
    }
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/probe/stop/best", test_best_drops_the_loser);
    g_test_add_func("/probe/stop/decided", test_decided_buys_no_more);
    g_test_add_func("/probe/stop/retired", test_a_retired_player_is_asked_nothing);
    return g_test_run();
}
