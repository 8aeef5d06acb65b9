/* The budget is a hard cap, by the mock's own bill. */
#include "run/paid_run.h"

static void test_half_the_money_goes_into_whole_blocks(void)
{
    static const char short_replies[] = ", max_tokens: 60";
    g_autoptr(Mock) mock = paid_run_prepare((MockSettings){0});

    paid_run_write(mock, short_replies);
    expect_magure(0, NULL, "run run.yaml --games 60 --out whole.db");

    double needed = mock_counters(mock).dollars;
    expect_magure(3, "the cost to finish is about", "run run.yaml --games 60 --anyway --budget %f",
                  needed / 2);

    double spent = mock_counters(mock).dollars - needed;
    g_assert_cmpfloat(spent, <=, needed / 2);
    g_assert_cmpfloat(run_file_number("run.db",
                                      "SELECT sum(cost_usd) FROM call_log JOIN games ON id = game"
                                      " WHERE block IN (SELECT block FROM games GROUP BY block"
                                      " HAVING count(*) = 2)"),
                      >=, 0.9 * needed / 2);

    expect_magure(0, NULL, "run run.yaml --games 60 --budget %f", needed * 1.2);
    run_file_assert_same_games("run.db", "whole.db");
    g_assert_cmpfloat_with_epsilon(mock_counters(mock).dollars, 2 * needed, 1e-9);
}

static void test_calls_in_flight_reserve_a_tenth(void)
{
    g_autoptr(Mock) mock =
        paid_run_prepare((MockSettings){.script = paid_run_answer_once, .hang_ms = 600000});
    g_autoptr(GSubprocess) process = magure_start("run run.yaml --games 20 --budget 0.8 --anyway");

    paid_run_await_calls(mock, 3);
    g_usleep(G_USEC_PER_SEC / 5);
    g_subprocess_force_exit(process);
    outcome_free(magure_finish(process));
    g_assert_cmpfloat(run_file_number("run.db", "SELECT sum(reserved_usd) FROM calls WHERE id > 1"),
                      <=, 0.08);
}

static void bill_and_cut(MockCall *call, G_GNUC_UNUSED void *context)
{
    call->act = MOCK_CUT;
}

static void test_failed_calls_count_against_the_cap(void)
{
    g_autoptr(Mock) mock =
        paid_run_prepare((MockSettings){.script = bill_and_cut, .output_tokens = 4000});

    for (int session = 0; session < 2; session++) {
        expect_magure(3, "the budget of $0.1 pays for no more",
                      "run run.yaml --budget 0.1 --anyway");
    }
    g_assert_cmpfloat(mock_counters(mock).dollars, >, 0.05);
    g_assert_cmpfloat(mock_counters(mock).dollars, <=, 0.1);
}

static void test_no_budget_means_five_dollars(void)
{
    g_autoptr(Mock) mock = paid_run_prepare((MockSettings){0});

    expect_magure(2, "games: auto", "run run.yaml --games 100000");
    g_assert_false(g_file_test("run.db", G_FILE_TEST_EXISTS));
    g_assert_cmpint(mock_counters(mock).calls, ==, 0);
    expect_magure(0, "capped at $5", "run run.yaml");
}

static void test_auto_plays_what_the_budget_affords(void)
{
    g_autoptr(Mock) mock = paid_run_prepare((MockSettings){0});

    paid_run_write(mock, ", max_tokens: 60");
    g_autoptr(json_t) report = magure_json("run run.yaml --games auto --budget 0.2 --format json");

    g_assert_true(json_is_true(json_object_get(report, "complete")));
    g_assert_cmpfloat(mock_counters(mock).dollars, >, 0.05);
    g_assert_cmpfloat(mock_counters(mock).dollars, <=, 0.2);
    g_assert_cmpfloat_with_epsilon(json_number_value(json_object_get(report, "cost_usd")),
                                   mock_counters(mock).dollars, 1e-9);
}

static void test_a_block_that_costs_too_much_stops_early(void)
{
    g_autoptr(Mock) mock = paid_run_prepare((MockSettings){.output_tokens = 30000});

    paid_run_write(mock, ", max_tokens: 32000");

    g_autoptr(Outcome) outcome = magure("run run.yaml --games auto");
    const char *price = strstr(outcome->err, "a block of 2 games really costs about $");
    double spent = mock_counters(mock).dollars;

    assert_status(outcome, 3);
    g_assert_cmpfloat(spent, <, 1.3);
    expect_magure(3, "really costs", "run run.yaml --games auto");
    g_assert_cmpfloat(mock_counters(mock).dollars, <=, spent + 0.2);

    expect_magure(3, "paused after 2", "run run.yaml --budget 100 --pause-after 2");
    g_assert_nonnull(price);
    g_assert_cmpfloat_with_epsilon(
        g_ascii_strtod(strchr(price, '$') + 1, NULL),
        run_file_number("run.db", "SELECT sum(cost_usd) FROM call_log WHERE game <= 2"), 2);
}

static void test_a_clear_verdict_opens_few_games(void)
{
    g_autoptr(Mock) mock = paid_run_prepare((MockSettings){.delay_ms = 1});
    g_autofree char *text = g_strdup_printf(
        "game: othello\nfield: search\nplayers: {m: {model: openai/m, base_url: '%s'}}\n",
        mock_url(mock));

    scratch_write("run.yaml", text);
    expect_magure(0, NULL, "run run.yaml --games 2000 --stop decided");
    g_assert_cmpfloat(run_file_number("run.db", "SELECT count(DISTINCT game) FROM calls"), <=, 64);
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/budget/half-the-money", test_half_the_money_goes_into_whole_blocks);
    g_test_add_func("/budget/reserves-a-tenth", test_calls_in_flight_reserve_a_tenth);
    g_test_add_func("/budget/failed-calls-count", test_failed_calls_count_against_the_cap);
    g_test_add_func("/budget/default", test_no_budget_means_five_dollars);
    g_test_add_func("/budget/auto", test_auto_plays_what_the_budget_affords);
    g_test_add_func("/budget/dear-block", test_a_block_that_costs_too_much_stops_early);
    g_test_add_func("/budget/clear-verdict", test_a_clear_verdict_opens_few_games);
    return g_test_run();
}
