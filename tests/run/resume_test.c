/* A paid run goes on at the single call, whatever ended it. */
#include <signal.h>
#include <sys/resource.h>

#include "base/random.h"
#include "run/paid_run.h"

static const char unanswered[] = "SELECT count(*) FROM call_log WHERE result = 'in-flight'";

static void test_kills_lose_only_calls_in_flight(void)
{
    static const char two_calls[] = ", method: atomic";
    g_autoptr(Mock) mock = paid_run_prepare((MockSettings){.delay_ms = 1});
    Rng rng = rng_new(1);

    paid_run_write(mock, two_calls);
    for (int kill = 0; kill < 6; kill++) {
        int calls = mock_counters(mock).calls + 1 + (int)rng_below(&rng, 20);
        g_autoptr(GSubprocess) process = magure_start("run run.yaml");

        paid_run_await_calls(mock, calls);
        g_subprocess_force_exit(process);
        outcome_free(magure_finish(process));
    }
    expect_magure(0, NULL, "run run.yaml");

    MockCounters calm = paid_run_assert_undisturbed("run.db", two_calls, "");
    MockCounters killed = mock_counters(mock);
    g_assert_cmpint(killed.calls, >, calm.calls);
    g_assert_cmpint(killed.calls - calm.calls, <=, run_file_number("run.db", unanswered));
    g_assert_cmpfloat(run_file_number("run.db", unanswered), <=, 6 * 4);
    g_assert_cmpfloat(run_file_number("run.db", "SELECT sum(charged_usd) FROM call_log"), >=,
                      killed.dollars);
}

static void test_an_interrupt_lets_calls_finish(void)
{
    g_autoptr(Mock) mock = paid_run_prepare((MockSettings){.delay_ms = 200});
    g_autoptr(GSubprocess) process = magure_start("run run.yaml");

    paid_run_await_calls(mock, 2);
    g_subprocess_send_signal(process, SIGINT);

    g_autoptr(Outcome) outcome = magure_finish(process);
    assert_status(outcome, 130);
    run_file_assert("run.db", unanswered, "0");

    paid_run_configure(mock, (MockSettings){0});
    expect_magure(0, NULL, "run run.yaml");
    g_assert_cmpint(mock_counters(mock).calls, ==,
                    paid_run_assert_undisturbed("run.db", "", "").calls);
}

static void test_a_closed_terminal_loses_no_call(void)
{
    g_autoptr(Mock) mock = paid_run_prepare((MockSettings){.delay_ms = 700});
    g_autoptr(GSubprocess) process = magure_start("run run.yaml");

    paid_run_await_calls(mock, 3);
    g_input_stream_close(g_subprocess_get_stdout_pipe(process), NULL, NULL);
    g_input_stream_close(g_subprocess_get_stderr_pipe(process), NULL, NULL);
    for (int i = 0; i < 3; i++) {
        g_subprocess_send_signal(process, SIGHUP);
        g_usleep(G_USEC_PER_SEC / 10);
    }
    g_subprocess_wait(process, NULL, NULL);
    g_assert_cmpint(g_subprocess_get_exit_status(process), ==, 130);
    run_file_assert("run.db", unanswered, "0");
    g_assert_cmpint(run_file_number("run.db", "SELECT sum(used) FROM call_log"), ==,
                    mock_counters(mock).calls);
}

static void test_a_second_interrupt_gives_them_up(void)
{
    g_autoptr(Mock) mock =
        paid_run_prepare((MockSettings){.script = paid_run_answer_once, .hang_ms = 600000});
    g_autoptr(GSubprocess) process = magure_start("run run.yaml");

    paid_run_await_calls(mock, 5);
    g_subprocess_send_signal(process, SIGINT);
    g_subprocess_send_signal(process, SIGTERM);

    g_autoptr(Outcome) outcome = magure_finish(process);
    assert_status(outcome, 130);
    run_file_assert("run.db", unanswered, "4");
}

static void test_one_writer_and_many_readers(void)
{
    g_autoptr(Mock) mock = paid_run_prepare((MockSettings){.delay_ms = 600000});
    g_autoptr(GSubprocess) process = magure_start("run run.yaml");

    paid_run_await_calls(mock, 1);
    expect_magure(1, "another magure is writing", "run run.yaml");

    g_autoptr(json_t) report = magure_json("report run.db --format json");
    g_assert_true(json_is_false(json_object_get(report, "complete")));
    g_subprocess_force_exit(process);
    outcome_free(magure_finish(process));
}

static void test_a_file_that_cannot_grow_stops_the_run(void)
{
    g_autoptr(Mock) mock = paid_run_prepare((MockSettings){0});
    struct rlimit usual;

    getrlimit(RLIMIT_FSIZE, &usual);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){400000, usual.rlim_max});
    g_autoptr(GSubprocess) process = magure_start("run run.yaml");
    setrlimit(RLIMIT_FSIZE, &usual);

    g_autoptr(Outcome) outcome = magure_finish(process);
    assert_status(outcome, 3);
    assert_contains(outcome->err, "make room on the disk");
    g_assert_cmpint(mock_counters(mock).calls, >, 0);

    expect_magure(0, NULL, "run run.yaml");
    g_assert_cmpint(mock_counters(mock).calls, <=,
                    paid_run_assert_undisturbed("run.db", "", "").calls + 4);
}

static void test_a_pilot_is_part_of_the_run(void)
{
    g_autoptr(Mock) mock = paid_run_prepare((MockSettings){0});

    expect_magure(3, "paused after 2 of 4", "run run.yaml --pause-after 2");
    run_file_assert("run.db", "SELECT max(game) FROM calls", "2");

    paid_run_write(mock, ", language: ja");
    expect_magure(2, "language: \"en\" -> \"ja\"", "run run.yaml");

    paid_run_write(mock, ", max_tokens: 9000, timeout: 900");
    expect_magure(0, NULL, "run run.yaml --concurrency 1 --budget 9");
    run_file_assert("run.db", "SELECT count(*) FROM revisions", "2");
    g_assert_cmpint(mock_counters(mock).calls, ==,
                    paid_run_assert_undisturbed("run.db", "", "").calls);
}

static void keep_body(MockCall *call, void *bodies)
{
    g_ptr_array_add(bodies, json_to_line(call->body));
}

static void test_requests_are_stored_exactly(void)
{
    g_autoptr(GPtrArray) bodies = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(Mock) mock = paid_run_prepare((MockSettings){.script = keep_body, .context = bodies});

    paid_run_write(mock, ", method: atomic, language: ja");
    expect_magure(0, NULL, "run run.yaml --games 2 --concurrency 1");
    expect_magure(0, NULL, "merge run.db --out copy.db");
    g_ptr_array_add(bodies, NULL);

    g_autofree char *sent = g_strjoinv("\n", (char **)bodies->pdata);
    run_file_assert("run.db", "SELECT body FROM requests ORDER BY call", sent);
    run_file_assert("copy.db", "SELECT body FROM requests ORDER BY call", sent);
}

typedef struct {
    const char *name, *change, *message;
} Departure;

static const Departure departures[] = {
    {"question", "UPDATE calls SET request_hash = 'other' WHERE decision = 1",
     "model now asks another question"},
    {"move", "UPDATE waiting_games SET actions = zeroblob(3)", "now plays another move"},
};

static void test_no_answer_lands_on_another_question(gconstpointer data)
{
    const Departure *row = data;
    g_autoptr(Mock) mock = paid_run_prepare((MockSettings){.credit_calls = 10});

    expect_magure(3, NULL, "run run.yaml --games 2");
    run_file_assert("run.db", row->change, "");
    paid_run_configure(mock, (MockSettings){0});

    int calls = mock_counters(mock).calls;
    expect_magure(2, row->message, "run run.yaml --games 2");
    g_assert_cmpint(mock_counters(mock).calls, ==, calls);
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/resume/kills", test_kills_lose_only_calls_in_flight);
    g_test_add_func("/resume/interrupt", test_an_interrupt_lets_calls_finish);
    g_test_add_func("/resume/closed-terminal", test_a_closed_terminal_loses_no_call);
    g_test_add_func("/resume/second-interrupt", test_a_second_interrupt_gives_them_up);
    g_test_add_func("/resume/one-writer-and-many-readers", test_one_writer_and_many_readers);
    g_test_add_func("/resume/file-cannot-grow", test_a_file_that_cannot_grow_stops_the_run);
    g_test_add_func("/resume/pilot", test_a_pilot_is_part_of_the_run);
    g_test_add_func("/resume/requests-are-stored-exactly", test_requests_are_stored_exactly);
    add_test_rows("/resume/departure", departures, test_no_answer_lands_on_another_question);
    return g_test_run();
}
