/* Every command works, or says why it cannot, for a game that leaves out the optional parts. */
#include <math.h>
#include <signal.h>

#include "mock/mock.h"
#include "support/cli.h"
#include "support/files.h"
#include "support/markup.h"
#include "support/members.h"
#include "support/run_file.h"

static void assert_prints(const char *arguments, const char *part)
{
    g_autoptr(Outcome) outcome = magure("%s", arguments);

    assert_status(outcome, 0);
    assert_contains(outcome->out, part);
}

static void test_bots(void)
{
    scratch_enter();
    expect_magure(0, NULL, "init leduc");
    assert_prints("run experiment.yaml --out run.db", "greedy is better than random");
    assert_prints("report run.db --format markdown --language ja", "chips a game");
    assert_prints("report run.db --format html", "chips a game");
    assert_prints("plan experiment.yaml", "Leduc poker");
    assert_prints("illusion leduc --sets 10 --games 200", "Seat 0");
    assert_prints("schema", "leduc");
    expect_magure(0, NULL, "run experiment.yaml --shard 1/2 --out 1.db");
    expect_magure(0, NULL, "run experiment.yaml --shard 2/2 --out 2.db");
    expect_magure(0, NULL, "merge 1.db 2.db --out merged.db");
    run_file_assert_same_games("run.db", "merged.db");
    assert_prints("compare run.db merged.db", "greedy");
}

/* Here the coefficient, the rounding and the game's own shuffles take part too. */
static void test_review_narrows_without_bias(void)
{
    scratch_enter();
    expect_magure(0, NULL, "run leduc random greedy --games 4000 --out run.db");

    g_autoptr(json_t) report = magure_json("review run.db --rollouts 16 --format json");
    g_autoptr(json_t) truth =
        magure_json("run leduc random greedy --games 60000 --seed 2 --out long.db --format json");
    const json_t *adjusted = member(report, "players.0.chips.adjusted");
    const json_t *raw = member(truth, "players.0.chips.raw");

    g_assert_cmpfloat(member_number(report, "players.0.chips.variance_ratio"), >, 1.2);
    g_assert_cmpfloat_with_epsilon(
        member_number(adjusted, "mean"), member_number(raw, "mean"),
        3 * hypot(member_number(adjusted, "se"), member_number(raw, "se")));
    g_assert_null(json_object_get(report, "grades"));

    /* With no judge, a review without grades is complete. */
    run_file_assert("run.db", "DELETE FROM stretches", "");
    expect_magure(0, NULL, "review run.db");
    run_file_assert("run.db", "SELECT count(*) FROM stretches", "0");
}

static void write_experiment(const Mock *mock, const char *options)
{
    g_autofree char *text = g_strdup_printf(
        "{game: leduc, games: 40, budget: 1, players: {model: {model: openai/m, base_url: '%s',"
        " price: {input: 1, output: 1}%s}, bot: greedy}}",
        mock_url(mock), options);

    scratch_write("run.yaml", text);
}

/* The page at `path` of a viewer on loopback. */
static char *view_page(const char *path)
{
    g_autoptr(GSubprocess) process = magure_start("view run.db --port 0");
    g_autoptr(GDataInputStream) out =
        g_data_input_stream_new(g_subprocess_get_stdout_pipe(process));
    g_autofree char *address = g_data_input_stream_read_line(out, NULL, NULL, NULL);
    g_autoptr(GSocketClient) client =
        g_object_new(G_TYPE_SOCKET_CLIENT, "enable-proxy", FALSE, NULL);
    g_autoptr(GSocketConnection) connection = g_socket_client_connect_to_host(
        client, "127.0.0.1", (guint16)strtol(strrchr(address, ':') + 1, NULL, 10), NULL, NULL);
    g_autoptr(GDataInputStream) in =
        g_data_input_stream_new(g_io_stream_get_input_stream(G_IO_STREAM(connection)));

    g_output_stream_printf(g_io_stream_get_output_stream(G_IO_STREAM(connection)), NULL, NULL, NULL,
                           "GET %s HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n", path);

    char *page = g_data_input_stream_read_upto(in, "\x04", 1, NULL, NULL, NULL);
    g_filter_input_stream_set_close_base_stream(G_FILTER_INPUT_STREAM(out), FALSE);
    g_subprocess_send_signal(process, SIGINT);

    g_autoptr(Outcome) outcome = magure_finish(process);
    assert_status(outcome, 0);
    assert_contains(page, "HTTP/1.1 200");
    return page;
}

static void test_a_model(void)
{
    static const char *const pages[][2] = {{"/", "run.db"},
                                           {"/part/list", "/replay?"},
                                           {"/part/standings", "chips"},
                                           {"/replay?game=1", "you have put in"}};
    g_autoptr(Mock) mock = mock_start(&(MockSettings){.illegal_share = 0.1});

    scratch_enter();
    write_experiment(mock, "");
    assert_prints("prompt run.yaml --player model", "opponent's face down");
    assert_prints("plan run.yaml", "adjusted chips");

    g_autoptr(json_t) report = magure_json("run run.yaml --anyway --out run.db --format json");
    assert_member_number(report, "adjustment.games", 40);
    g_assert_cmpint(mock_counters(mock).answered, >=, 40);
    assert_prints("report run.db", "adjusted chips");
    assert_prints("report run.db --format html", "adjusted chips");
    assert_prints("prompt run.db --game 1 --turn 1", "Leduc poker");
    assert_prints("prompt run.yaml --player model --kind move", "Cards: yours");
    assert_prints("export run.db --format games", "\"luck_chips\":");
    assert_prints("export run.db --format decisions", "\"phase\":\"play\"");

    g_autoptr(Outcome) picture = magure("picture run.db --game 1 --turn 1 --seat first");
    g_autofree char *text = markup_read_text(picture->out);
    assert_contains(text, "opponent's face down");
    assert_contains(text, "raise");
    expect_magure(2, "needs a judge", "picture run.db --game 1 --marks scores");
    for (size_t i = 0; i < G_N_ELEMENTS(pages); i++) {
        g_autofree char *page = view_page(pages[i][0]);

        assert_contains(page, pages[i][1]);
    }
}

static void test_prompts_of_ones_own(void)
{
    g_autoptr(Mock) mock = mock_start(&(MockSettings){0});

    scratch_enter();
    write_experiment(mock, ", method: strategy, principles: Bluff seldom.");
    assert_prints("prompt run.yaml --player model", "Bluff seldom.");
    write_experiment(mock, ", template: '{summary} {phase} {principles} {options}', "
                           "template_omits: [cards]");
    assert_prints("prompt run.yaml --player model", "Cards: yours");
}

typedef struct {
    const char *name, *options, *command, *message;
} Refusal;

static const Refusal refusals[] = {
    {"japanese", ", language: ja", "run run.yaml", "leduc has no prompts in the language \"ja\""},
    {"principles", ", method: strategy", "run run.yaml", "leduc has no built-in principles"},
    {"vote", ", method: vote", "run run.yaml", "leduc has no viewpoints"},
    {"facts", ", method: computed, principles: Win.", "run run.yaml", "there are no facts"},
    {"probe", "", "probe run.yaml --positions generate", "leduc cannot grade single positions"},
};

static void test_refuses(gconstpointer data)
{
    const Refusal *row = data;
    g_autoptr(Mock) mock = mock_start(&(MockSettings){0});

    scratch_enter();
    write_experiment(mock, row->options);
    expect_magure(2, row->message, "%s", row->command);
    g_assert_cmpint(mock_counters(mock).calls, ==, 0);
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    magure_use(BINARY_DIR "/tests/magure-leduc");
    g_test_add_func("/leduc/bots", test_bots);
    g_test_add_func("/leduc/review", test_review_narrows_without_bias);
    g_test_add_func("/leduc/model", test_a_model);
    g_test_add_func("/leduc/own-prompts", test_prompts_of_ones_own);
    add_test_rows("/leduc/refuses", refusals, test_refuses);
    return g_test_run();
}
