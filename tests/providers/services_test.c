/* Whole runs against services that behave as their own documentation says. */
#include <signal.h>
#include <string.h>

#include "providers/asking.h"
#include "run/paid_run.h"

static void write_players(const char *keys, const char *players, const Mock *mock)
{
    g_autoptr(GString) text = g_string_new("game: othello\ngames: 2\n");

    g_string_append_printf(text, "%s\nplayers:\n%s\n  greedy: {bot: greedy}\n", keys, players);
    if (mock != NULL) {
        g_autofree char *url = g_strdup_printf("base_url: \"%s\"", mock_url(mock));

        g_string_replace(text, "URL", url, 0);
    }
    scratch_write("run.yaml", text->str);
}

/* magure 0e94a00 wrote the file, with these players, and ran out of credit after 48 answers. */
static void test_a_released_run_buys_nothing_again(void)
{
    g_autoptr(Mock) mock = paid_run_prepare((MockSettings){0});
    g_autofree char *bytes = NULL;
    gsize size;

    g_assert_true(g_file_get_contents(SOURCE_DIR "/tests/providers/released-unfinished.db", &bytes,
                                      &size, NULL));
    g_assert_true(g_file_set_contents("run.db", bytes, (gssize)size, NULL));
    write_players("budget: 100\nfield: greedy",
                  "  claude: {model: anthropic/claude-sonnet-5-5, URL}\n"
                  "  luna: {model: openai/gpt-6-luna, effort: max, URL}\n"
                  "  routed: {model: openrouter/a/b, price: {input: 1, output: 5}, URL}\n"
                  "  decisions: {model: openai-decisions/gpt-6-luna, URL}",
                  mock);
    expect_magure(0, NULL, "run run.yaml");
    int to_finish = mock_counters(mock).answered;

    expect_magure(0, NULL, "run run.yaml --out fresh.db");
    g_assert_cmpint(48 + to_finish, ==, mock_counters(mock).answered - to_finish);
    run_file_assert_same_games("run.db", "fresh.db");
}

static void test_a_cut_off_raises_the_cap(void)
{
    g_autoptr(Mock) mock = paid_run_prepare((MockSettings){.output_tokens = 20000});

    expect_magure(0, NULL, "run run.yaml --budget 100 --concurrency 1");
    run_file_assert(
        "run.db", "SELECT DISTINCT output_tokens FROM call_log WHERE result = 'cut-off' ORDER BY 1",
        "4096\n16384");
    /* Only each game's first question pays for finding the cap. */
    run_file_assert("run.db", "SELECT max(decision) FROM calls WHERE attempt > 0", "0");
    run_file_assert("run.db",
                    "SELECT count(*) FROM calls JOIN outcomes ON call = id"
                    " WHERE cost_usd > reserved_usd",
                    "0");
}

static void test_a_resumed_run_keeps_its_cap(void)
{
    g_autoptr(Mock) mock = paid_run_prepare((MockSettings){.output_tokens = 6000});

    expect_magure(0, NULL, "run run.yaml --budget 100 --games 2");
    expect_magure(0, NULL, "run run.yaml --games 4");
    run_file_assert("run.db", "SELECT count(*) FROM call_log WHERE game > 2 AND attempt > 0", "0");
}

/* The budget ends after one cut-off, so no finished reply tells of the cap that is needed. */
static void test_a_resumed_question_keeps_its_cap(void)
{
    g_autoptr(Mock) mock = paid_run_prepare((MockSettings){.output_tokens = 6000});

    expect_magure(3, "budget", "run run.yaml --games 2 --budget 0.04 --concurrency 1 --anyway");
    run_file_assert("run.db", "SELECT result FROM call_log", "cut-off");
    expect_magure(0, NULL, "run run.yaml --games 2 --budget 100 --concurrency 1");
    run_file_assert("run.db", "SELECT count(*) FROM call_log WHERE game = 1 AND NOT used", "1");
}

/* With this budget the first block finishes, but only just, and the second cannot. */
static void test_the_budget_goes_to_a_block_that_it_can_finish(void)
{
    g_autoptr(Mock) mock = paid_run_prepare((MockSettings){.output_tokens = 4000});

    expect_magure(0, NULL, "run run.yaml --games 2 --budget 100 --out block.db");
    double block = run_file_number("block.db", "SELECT sum(charged_usd) FROM call_log");

    expect_magure(3, "went on 2 of 6 games", "run run.yaml --games 6 --budget %f", 1.05 * block);
    expect_magure(3, "went on 2 of 6 games", "run run.yaml --games 6 --budget %f --out more.db",
                  1.4 * block);
    g_assert_cmpfloat(run_file_number("more.db", "SELECT sum(charged_usd) FROM call_log"), <,
                      1.2 * block);
}

/* In format 1 such a model was never asked to think, and a player had no `retry`. */
static void test_a_released_player_does_not_begin_to_think(void)
{
    static const char thinkers[] = "SELECT count(*) > 0 FROM call_log"
                                   " WHERE game > 2 AND request LIKE '%adaptive%'";
    g_autoptr(Mock) mock = paid_run_prepare((MockSettings){0});

    write_players("", "  m: {model: anthropic/claude-opus-4-7, effort: low, URL}", mock);
    expect_magure(0, NULL, "run run.yaml --budget 100 --games 4 --out new.db");
    run_file_assert("new.db", thinkers, "1");

    expect_magure(0, NULL, "run run.yaml --budget 100");
    g_free(run_file_query("run.db", "UPDATE revisions SET experiment ="
                                    " replace(experiment, '\"retry\":\"explain\",', '')"));
    expect_magure(0, NULL, "run run.yaml --games 4");
    expect_magure(0, NULL, "run run.yaml --games 6");
    run_file_assert("run.db", thinkers, "0");

    write_players(
        "", "  m: {model: anthropic/claude-opus-4-7, effort: low, ask_to_think: true, URL}", mock);
    expect_magure(2, "ask_to_think: false -> true", "run run.yaml --games 8");
}

/* A model that thinks for longer than the proxy before it lets a connection be silent. */
static const char impatient_proxy[] =
    "import http.server, json, re, time\n"
    "class Handler(http.server.BaseHTTPRequestHandler):\n"
    "    def do_POST(self):\n"
    "        body = json.loads(self.rfile.read(int(self.headers['Content-Length'])))\n"
    "        if not body.get('stream'): return time.sleep(0.01)\n"
    "        move = re.search('- \"(..)\"', body['messages'][-1]['content'])[1]\n"
    "        self.wfile.write(b'HTTP/1.0 200 OK\\r\\n\\r\\n')\n"
    "        for _ in range(4):\n"
    "            self.wfile.write(b': thinking\\n\\n'); time.sleep(0.005)\n"
    "        choice = {'delta': {'content': move}, 'finish_reason': 'stop'}\n"
    "        self.wfile.write(f'data: {json.dumps({\"choices\": [choice]})}\\n\\n'.encode())\n"
    "server = http.server.HTTPServer(('127.0.0.1', 0), Handler)\n"
    "print(server.server_port, flush=True)\n"
    "server.timeout = 60\n"
    "server.handle_timeout = exit\n"
    "while True: server.handle_request()\n";

static void test_thinking_outlasts_an_idle_cut(void)
{
    g_autoptr(GSubprocess) proxy = g_subprocess_new(G_SUBPROCESS_FLAGS_STDOUT_PIPE, NULL, "python3",
                                                    "-c", impatient_proxy, NULL);
    g_autoptr(GDataInputStream) out = g_data_input_stream_new(g_subprocess_get_stdout_pipe(proxy));
    g_autofree char *port = g_data_input_stream_read_line(out, NULL, NULL, NULL);

    scratch_enter();
    for (int streams = 0; streams <= 1; streams++) {
        g_autofree char *player =
            g_strdup_printf("  m: {model: openai/m, base_url: \"http://127.0.0.1:%s\"%s}", port,
                            streams ? "" : ", stream: false");

        write_players("", player, NULL);
        expect_magure(streams ? 0 : 3, streams ? NULL : "the connection was cut",
                      "run run.yaml --patience 1 --out %d.db", streams);
    }
    run_file_assert("1.db", "SELECT DISTINCT result FROM call_log", "replied");
    g_subprocess_force_exit(proxy);
}

static void test_a_run_file_is_no_experiment(void)
{
    scratch_enter();
    expect_magure(0, NULL, "run othello greedy random --games 2 --out run.db");
    expect_magure(2, "this is a run file", "run run.db");
}

/* Four times the cap would cost $0.08, and twice the cap $0.04. */
static void test_the_cap_rises_within_the_budget(void)
{
    g_autoptr(Mock) mock = paid_run_prepare((MockSettings){.output_tokens = 6000});

    expect_magure(3, "budget", "run run.yaml --budget 0.08 --concurrency 1 --anyway");
    run_file_assert("run.db", "SELECT result FROM call_log", "cut-off\nreplied");
    g_assert_cmpfloat(mock_counters(mock).dollars, <=, 0.08);
}

static void test_flex_is_billed_at_half(void)
{
    g_autoptr(Mock) mock = mock_start(&(MockSettings){.input_price = 1, .output_price = 5});

    scratch_enter();
    write_players("", "  m: {model: openai/gpt-6.1-terra, service_tier: flex, URL}", mock);
    expect_magure(0, NULL, "run run.yaml");
    g_assert_cmpfloat_with_epsilon(
        run_file_number("run.db", "SELECT sum(charged_usd) FROM call_log"),
        mock_counters(mock).dollars, 1e-9);
}

static void test_a_daily_limit_stops_the_run(void)
{
    g_autoptr(Mock) mock =
        paid_run_prepare((MockSettings){.rate_limit = 10, .rate_window_ms = 86400000});

    expect_magure(3, "over --patience", "run run.yaml");
    g_assert_cmpint(mock_counters(mock).answered, ==, 10);
}

static void stop_for_longer_than_the_timeout(GSubprocess *process)
{
    g_subprocess_send_signal(process, SIGSTOP);
    scratch_write("stopped", "");
    g_usleep(3500 * G_TIME_SPAN_MILLISECOND);
    g_subprocess_send_signal(process, SIGCONT);

    g_autoptr(Outcome) outcome = magure_finish(process);
    assert_status(outcome, 0);
    run_file_assert("run.db", "SELECT DISTINCT result FROM call_log", "replied");
}

static void test_a_stopped_run_reads_its_replies(void)
{
    g_autoptr(Mock) mock = paid_run_prepare((MockSettings){.delay_ms = 1000});

    paid_run_write(mock, ", timeout: 3");
    g_autoptr(GSubprocess) process = magure_start("run run.yaml");

    paid_run_await_calls(mock, 1);
    paid_run_configure(mock, (MockSettings){0});
    stop_for_longer_than_the_timeout(process);
    g_assert_cmpint(mock_counters(mock).calls, ==, mock_counters(mock).answered);
}

/* Its first answer is longer than a pipe, so it cannot finish while magure is stopped. */
static void test_a_stopped_run_hears_its_engine(void)
{
    scratch_enter();
    scratch_write("bot.py",
                  "import json, os, sys, time\n"
                  "for line in sys.stdin:\n"
                  "    first = not os.path.exists('stopped')\n"
                  "    open('asked', 'w').close()\n"
                  "    while not os.path.exists('stopped'): time.sleep(0.01)\n"
                  "    move = json.loads(line)['options'][0]\n"
                  "    print(json.dumps({'move': move}), ' ' * 300000 * first, flush=True)\n");
    write_players(
        "", "  bot: {protocol: jsonl, command: [python3, bot.py], timeout: 3, concurrency: 1}",
        NULL);
    g_autoptr(GSubprocess) process = magure_start("run run.yaml");

    for (int waits = 0; !g_file_test("asked", G_FILE_TEST_EXISTS); waits++) {
        g_assert_cmpint(waits, <, 60000);
        g_usleep(1000);
    }
    stop_for_longer_than_the_timeout(process);
}

#define PROVIDER(tag, prompt, parameters)                                                          \
    "{'tag': '" tag "', 'pricing': {'prompt': '" prompt "', 'completion': '0.000005'}, "           \
    "'supported_parameters': [" parameters "]}"
#define PROVIDERS(list) "{'data': {'endpoints': [" list "]}}"
#define PLAIN PROVIDER("plain", "0.0000001", "")
#define FIRST PROVIDER("first/fp8", "0.000001", "'structured_outputs'")
#define DEAR PROVIDER("dear", "0.000009", "'structured_outputs'")
#define NEWCOMER PROVIDER("newcomer", "0.0000005", "'structured_outputs'")

static void expect_first_provider(MockCall *call, G_GNUC_UNUSED void *context)
{
    g_autofree char *routing = json_to_line(json_object_get(call->body, "provider"));

    assert_contains(routing, "\"only\":[\"first/fp8\"],\"allow_fallbacks\":false");
    assert_contains(routing, "\"max_price\":{\"prompt\":1.0,\"completion\":5.0}");
}

static void test_a_player_keeps_to_one_provider(void)
{
    g_autofree char *today = quoted(PROVIDERS(DEAR "," PLAIN "," FIRST));
    g_autofree char *tomorrow = quoted(PROVIDERS(NEWCOMER "," FIRST));
    g_autoptr(Mock) mock =
        paid_run_prepare((MockSettings){.endpoints = today, .script = expect_first_provider});

    write_players("", "  m: {model: openrouter/a/b, URL}", mock);
    expect_magure(0, NULL, "run run.yaml");
    paid_run_configure(mock,
                       (MockSettings){.endpoints = tomorrow, .script = expect_first_provider});
    expect_magure(0, NULL, "run run.yaml --games 4");
    g_assert_cmpfloat_with_epsilon(
        run_file_number("run.db", "SELECT sum(charged_usd) FROM call_log"),
        mock_counters(mock).dollars, 1e-9);

    write_players("", "  m: {model: openrouter/a/b, provider: newcomer, URL}", mock);
    expect_magure(2, "provider: \"first/fp8\" -> \"newcomer\"", "run run.yaml");
    write_players("", "  m: {model: openrouter/a/b, provider: nobody, URL}", mock);
    expect_magure(2, "it lists: newcomer, first/fp8", "run run.yaml --out other.db");
}

static void test_a_retired_player_needs_no_provider(void)
{
    g_autofree char *today = quoted(PROVIDERS(FIRST));
    g_autofree char *tomorrow = quoted(PROVIDERS(NEWCOMER));
    g_autofree char *later = quoted(PROVIDERS(NEWCOMER "," FIRST));
    g_autoptr(Mock) mock = paid_run_prepare((MockSettings){.endpoints = today});

    write_players("", "  m: {model: openrouter/a/b, URL}", mock);
    expect_magure(0, NULL, "run run.yaml");
    paid_run_configure(mock, (MockSettings){.endpoints = tomorrow});
    write_players("", "  m: {model: openrouter/a/b, retired: true, URL}", mock);
    expect_magure(0, NULL, "run run.yaml");

    paid_run_configure(mock, (MockSettings){.endpoints = later, .script = expect_first_provider});
    write_players("", "  m: {model: openrouter/a/b, URL}", mock);
    expect_magure(0, NULL, "run run.yaml --games 4");
}

static void test_another_model_gets_its_own_provider(void)
{
    g_autofree char *of_first = quoted(PROVIDERS(FIRST));
    g_autofree char *of_second = quoted(PROVIDERS(NEWCOMER));
    g_autoptr(Mock) mock =
        paid_run_prepare((MockSettings){.endpoints = of_first, .unreadable_share = 1});

    write_players("", "  m: {model: openrouter/a/b, URL}", mock);
    expect_magure(3, "were invalid", "run run.yaml --games 12");
    paid_run_configure(mock, (MockSettings){.endpoints = of_second});
    write_players("", "  m: {model: openrouter/a/c, URL}", mock);
    expect_magure(3, "paused", "run run.yaml --games 12 --pause-after 2");
}

typedef struct {
    const char *name;
    const char *player;
    int status;
    const char *message;
} PlanRow;

/* A plan of these calls nothing. */
static const PlanRow plans[] = {
    {"refused-effort", "model: openai/gpt-6.2-sol, effort: none", 2,
     "run.yaml:5: player \"m\": openai/gpt-6.2-sol refuses effort: none; choose one of default, "
     "low"},
    {"always-thinks", "model: anthropic/claude-opus-5-6, effort: none", 2, "refuses effort: none"},
    {"no-flex", "model: openai/gpt-6.2-sol, service_tier: flex", 2, "has no flex tier"},
    {"names-the-vendor", "model: anthropic/claude-haiku-5-5", 0,
     "m calls https://api.anthropic.com with the key in ANTHROPIC_API_KEY\n"},
    {"names-a-stranger",
     "model: openai/gpt-6-luna, base_url: \"https://example.invalid\", api_key_env: OPENAI_API_KEY",
     0,
     "https://example.invalid with the key in OPENAI_API_KEY, a vendor's key that will not be "
     "sent"},
    {"names-a-program", "protocol: jsonl, command: [python3, bot.py]", 0,
     "m runs the program python3 bot.py\n"},
};

static void test_plan(gconstpointer data)
{
    const PlanRow *row = data;
    g_autofree char *player = g_strdup_printf("  m: {%s}", row->player);

    scratch_enter();
    write_players("", player, NULL);
    expect_magure(row->status, row->message, "plan run.yaml");
}

static void test_a_run_names_its_server_first(void)
{
    g_autoptr(Mock) mock = paid_run_prepare((MockSettings){0});
    g_autoptr(Outcome) outcome = magure("run run.yaml --games 2");
    g_autofree char *line = g_strdup_printf("magure: model calls %s with no key\n", mock_url(mock));

    g_assert_true(g_str_has_prefix(outcome->err, line));
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    forget_services();
    add_test_rows("/services/plan", plans, test_plan);
    g_test_add_func("/services/run-names-its-server", test_a_run_names_its_server_first);
    g_test_add_func("/services/released-run", test_a_released_run_buys_nothing_again);
    g_test_add_func("/services/cap/rises", test_a_cut_off_raises_the_cap);
    g_test_add_func("/services/cap/within-the-budget", test_the_cap_rises_within_the_budget);
    g_test_add_func("/services/cap/resumed-run", test_a_resumed_run_keeps_its_cap);
    g_test_add_func("/services/cap/resumed-question", test_a_resumed_question_keeps_its_cap);
    g_test_add_func("/services/tight-budget", test_the_budget_goes_to_a_block_that_it_can_finish);
    g_test_add_func("/services/released-player", test_a_released_player_does_not_begin_to_think);
    g_test_add_func("/services/idle-cut", test_thinking_outlasts_an_idle_cut);
    g_test_add_func("/services/run-file-as-experiment", test_a_run_file_is_no_experiment);
    g_test_add_func("/services/flex", test_flex_is_billed_at_half);
    g_test_add_func("/services/daily-limit", test_a_daily_limit_stops_the_run);
    g_test_add_func("/services/one-provider", test_a_player_keeps_to_one_provider);
    g_test_add_func("/services/retired-provider", test_a_retired_player_needs_no_provider);
    g_test_add_func("/services/provider-of-another-model",
                    test_another_model_gets_its_own_provider);
    g_test_add_func("/services/stopped/http", test_a_stopped_run_reads_its_replies);
    g_test_add_func("/services/stopped/engine", test_a_stopped_run_hears_its_engine);
    return g_test_run();
}
