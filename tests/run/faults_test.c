/* Faults are not moves, and services' limits are followed. */
#include <sys/resource.h>

#include "run/paid_run.h"

static void test_faults_change_no_game(void)
{
    g_autoptr(Mock) mock = paid_run_prepare((MockSettings){.fault_share = 0.3, .hang_ms = 20});

    expect_magure(0, NULL, "run run.yaml --budget 50");

    MockCounters counters = mock_counters(mock);
    g_assert_cmpint(counters.faults, >, 20);
    g_assert_cmpint(counters.answered, ==, paid_run_assert_undisturbed("run.db", "", "").answered);
    g_assert_cmpfloat(run_file_number("run.db", "SELECT sum(charged_usd) FROM call_log"), >=,
                      counters.dollars);
}

static void act_from_the_tenth_call(MockCall *call, void *act)
{
    if (call->number >= 9) {
        call->act = *(const MockAct *)act;
    }
}

typedef struct {
    const char *name;
    MockAct act;
    const char *message;
    int most_calls;
} Stop;

static const Stop stops[] = {
    {"no-credit", MOCK_NO_CREDIT, "credit", 9 + 4},
    {"bad-key", MOCK_BAD_KEY, "key", 9 + 4},
    {"outage", MOCK_STATUS_503, "no reply after", 9 + 4 * 4},
    {"cut-off", MOCK_CUT_OFF, "raise the player's max_tokens", 9 + 4 * 3},
};

static void test_a_lasting_fault_stops_resumably(gconstpointer data)
{
    const Stop *row = data;
    g_autoptr(Mock) mock = paid_run_prepare(
        (MockSettings){.script = act_from_the_tenth_call, .context = (void *)&row->act});

    expect_magure(3, row->message, "run run.yaml --patience 0.1");
    g_assert_cmpint(mock_counters(mock).calls, <=, row->most_calls);
    run_file_assert("run.db", "SELECT count(*) FROM games", "0");

    paid_run_configure(mock, (MockSettings){0});
    expect_magure(0, NULL, "run run.yaml");
    g_assert_cmpint(mock_counters(mock).answered, ==,
                    paid_run_assert_undisturbed("run.db", "", "").answered);
}

static void test_an_outage_is_probed_by_one_call(void)
{
    static const MockAct billed = MOCK_STATUS_502;
    g_autoptr(Mock) mock = paid_run_prepare(
        (MockSettings){.script = act_from_the_tenth_call, .context = (void *)&billed});

    expect_magure(3, "no reply after", "run run.yaml --games 100 --budget 500 --patience 0.8");
    g_assert_cmpint(mock_counters(mock).calls, <, 60);
}

static void ignore_the_cap(MockCall *call, G_GNUC_UNUSED void *context)
{
    call->status = 200;
    call->raw = "{\"choices\": [{\"message\": {\"content\": \"a1\"}, \"finish_reason\": \"stop\"}],"
                " \"usage\": {\"prompt_tokens\": 500, \"completion_tokens\": 60000}}";
}

static void test_an_overcharge_stops_the_run(void)
{
    g_autoptr(Mock) mock = paid_run_prepare((MockSettings){.script = ignore_the_cap});

    expect_magure(3, "the budget would not hold", "run run.yaml --games 20");
    run_file_assert("run.db", "SELECT count(*), sum(used) FROM call_log", "1|1");
    g_assert_cmpint(mock_counters(mock).calls, ==, 1);

    /* Each call costs $0.30, so a third would break this budget. */
    expect_magure(3, "the budget would not hold", "run run.yaml --budget 0.8 --anyway");
    expect_magure(3, "pays for no more", "run run.yaml --budget 0.8 --anyway");
    g_assert_cmpint(mock_counters(mock).calls, ==, 2);
}

static void reject_one_request(MockCall *call, void *context)
{
    json_t **rejected = context;

    if (call->number == 9) {
        *rejected = json_deep_copy(call->body);
    }
    if (json_equal(call->body, *rejected)) {
        call->status = 403;
        call->raw = "Blocked";
    }
}

static void test_a_rejected_request_holds_up_one_game(void)
{
    g_autoptr(json_t) rejected = NULL;
    g_autoptr(Mock) mock =
        paid_run_prepare((MockSettings){.script = reject_one_request, .context = &rejected});

    expect_magure(3, ": model: ", "run run.yaml");
    run_file_assert("run.db", "SELECT count(*) FROM games", "3");
    paid_run_configure(mock, (MockSettings){0});
    expect_magure(0, NULL, "run run.yaml");
}

static void test_a_higher_token_cap_cures_cut_offs(void)
{
    g_autoptr(Mock) mock = paid_run_prepare((MockSettings){0});

    paid_run_write(mock, ", max_tokens: 20");
    expect_magure(3, "max_tokens", "run run.yaml");
    paid_run_write(mock, ", max_tokens: 200");
    expect_magure(0, NULL, "run run.yaml");
    paid_run_assert_undisturbed("run.db", "", "");
}

static void test_a_wrong_address_stops_the_run(void)
{
    mock_stop(paid_run_prepare((MockSettings){0}));
    expect_magure(3, "check the service", "run run.yaml --patience 0");
    run_file_assert("run.db", "SELECT sum(charged_usd) FROM call_log", "0.0");
}

static void test_concurrency_ramps_up_to_its_bound(void)
{
    g_autoptr(Mock) mock = paid_run_prepare((MockSettings){.delay_ms = 30, .credit_calls = 200});

    expect_magure(3, "credit", "run run.yaml --games 100 --budget 500 --concurrency 12");
    g_assert_cmpint(mock_counters(mock).peak_in_flight, >, 1);
    g_assert_cmpint(mock_counters(mock).peak_in_flight, <=, 12);
    g_assert_cmpfloat(run_file_number("run.db", "SELECT count(*) FROM waiting_games"), <, 60);
}

/* Shells start programs with as few as 256 open files, and the run keeps 64 for itself. */
static void test_a_shells_limit_on_files_is_no_bound(void)
{
    g_autoptr(Mock) mock = paid_run_prepare((MockSettings){.delay_ms = 30, .credit_calls = 100});
    struct rlimit usual;

    g_assert_cmpint(getrlimit(RLIMIT_NOFILE, &usual), ==, 0);
    g_assert_cmpint(setrlimit(RLIMIT_NOFILE, &(struct rlimit){65, usual.rlim_max}), ==, 0);
    g_autoptr(GSubprocess) process = magure_start("run run.yaml --games 100 --budget 500");
    g_assert_cmpint(setrlimit(RLIMIT_NOFILE, &usual), ==, 0);

    g_autoptr(Outcome) outcome = magure_finish(process);
    assert_status(outcome, 3);
    g_assert_cmpint(mock_counters(mock).peak_in_flight, >, 1);
}

static void test_a_player_has_its_own_bound(void)
{
    g_autoptr(Mock) mock = paid_run_prepare((MockSettings){.delay_ms = 2});

    paid_run_write(mock, ", concurrency: 1");
    expect_magure(0, NULL, "run run.yaml");
    g_assert_cmpint(mock_counters(mock).peak_in_flight, ==, 1);
}

static void test_rate_limit_headers_are_followed(void)
{
    g_autoptr(Mock) mock =
        paid_run_prepare((MockSettings){.rate_limit = 20, .rate_window_ms = 200});

    expect_magure(0, NULL, "run run.yaml --games 8");
    g_assert_cmpint(mock_counters(mock).rate_limited, <=, 4);
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/faults/change-no-game", test_faults_change_no_game);
    add_test_rows("/faults/stop-resumably", stops, test_a_lasting_fault_stops_resumably);
    g_test_add_func("/faults/outage-is-probed", test_an_outage_is_probed_by_one_call);
    g_test_add_func("/faults/overcharge", test_an_overcharge_stops_the_run);
    g_test_add_func("/faults/rejected-request", test_a_rejected_request_holds_up_one_game);
    g_test_add_func("/faults/higher-token-cap", test_a_higher_token_cap_cures_cut_offs);
    g_test_add_func("/faults/wrong-address", test_a_wrong_address_stops_the_run);
    g_test_add_func("/limits/run-concurrency", test_concurrency_ramps_up_to_its_bound);
    g_test_add_func("/limits/open-files", test_a_shells_limit_on_files_is_no_bound);
    g_test_add_func("/limits/player-concurrency", test_a_player_has_its_own_bound);
    g_test_add_func("/limits/rate-limit-headers", test_rate_limit_headers_are_followed);
    return g_test_run();
}
