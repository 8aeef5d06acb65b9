/* Outside engines, played by engine_main.c. */
#include <glib/gstdio.h>
#include <string.h>

#include "support/cli.h"
#include "support/files.h"
#include "support/run_file.h"

#define INVALID "SELECT total(illegal + unreadable) FROM decisions"
#define FAULTS "SELECT count(*) FROM call_log WHERE NOT used"

static void write_run(const char *game, const char *protocol, const char *keys)
{
    g_autofree char *text =
        g_strdup_printf("game: %s\ngames: 4\nplayers:\n  engine: {command: ['" FAKE_ENGINE
                        "', %s], protocol: %s%s}\n"
                        "  greedy: greedy\n",
                        game, protocol, protocol, keys);

    scratch_write("run.yaml", text);
}

static int count_in(const char *file, const char *part)
{
    g_autofree char *text = NULL;
    int count = 0;

    g_assert_true(g_file_get_contents(file, &text, NULL, NULL));
    for (const char *at = text; (at = strchr(at, *part)) != NULL; at++) {
        count += strncmp(at, part, strlen(part)) == 0;
    }
    return count;
}

static void test_othello_protocols_agree(void)
{
    static const char *const protocols[] = {"jsonl", "gtp", "nboard"};

    scratch_enter();
    g_setenv("FAKE_API_KEY", "secret", TRUE);
    for (size_t i = 0; i < G_N_ELEMENTS(protocols); i++) {
        g_autofree char *out = g_strconcat(protocols[i], ".db", NULL);

        write_run("othello", protocols[i], ", concurrency: 1");
        expect_magure(0, NULL, "run run.yaml --out %s", out);
        run_file_assert_same_games(out, "jsonl.db");
        g_assert_cmpfloat(run_file_number(out, INVALID) + run_file_number(out, FAULTS), ==, 0);
    }
    g_assert_cmpint(count_in("starts", "started"), ==, 3);
    g_assert_cmpint(count_in("heard", "nboard 2\n"), ==, 1);
    g_assert_cmpint(count_in("heard", "[PA]"), >, 0);
    run_file_assert("jsonl.db", "SELECT DISTINCT reason, confidence FROM decisions ORDER BY 2",
                    "it is first|0.25\nit is first|0.75");
}

static void test_mjai_dialects_agree(void)
{
    scratch_enter();
    write_run("mahjong", "mjai", ", concurrency: 1");
    expect_magure(0, NULL, "run run.yaml");
    g_assert_cmpint(count_in("starts", "started"), ==, 4);
    g_assert_cmpint(count_in("heard", "seed"), ==, 0);
    /* With a process to itself, a seat hears each hand's deal once. */
    g_assert_cmpint(count_in("heard", "start_kyoku") * 5, <,
                    run_file_number("run.db", "SELECT count(*) FROM calls"));
    g_assert_cmpfloat(run_file_number("run.db", INVALID) + run_file_number("run.db", FAULTS), ==,
                      0);
    run_file_assert("run.db",
                    "SELECT sum(move LIKE 'riichi%') > 2, sum(move IN ('ron', 'tsumo')) > 0"
                    " FROM decisions",
                    "1|1");
    run_file_assert("run.db", "SELECT avg(length(request)) < 300 FROM call_log", "1");

    write_run("mahjong", "mjai-app", ", concurrency: 1");
    expect_magure(0, NULL, "run run.yaml --out app.db --games 8");
    g_assert_cmpint(count_in("starts", "started"), ==, 8);
    write_run("mahjong", "mjai", ", concurrency: 1");
    expect_magure(0, NULL, "run run.yaml --games 8");
    run_file_assert_same_games("run.db", "app.db");
}

static void test_akochan_needs_no_adapter(void)
{
    scratch_enter();
    scratch_write("run.yaml", "game: mahjong\ngames: 4\nplayers:\n  bot: greedy\n"
                              "  akochan: {command: ['" FAKE_ENGINE "', pipe, tactics.json],"
                              " protocol: mjai, concurrency: 1}\n");
    expect_magure(0, NULL, "run run.yaml --games 8");
    g_assert_cmpfloat(run_file_number("run.db", INVALID) + run_file_number("run.db", FAULTS), ==,
                      0);
    run_file_assert("run.db",
                    "SELECT sum(move LIKE 'riichi%') > 2, sum(move LIKE 'pon%') > 2 FROM decisions",
                    "1|1");
    g_assert_cmpint(count_in("heard", "\"kyoku_first\":4,\"aka_flag\":true"), >, 0);

    expect_magure(0, NULL, "run run.yaml --rules tenhou-south --red-fives no --out south.db");
    g_assert_cmpint(count_in("heard", "\"kyoku_first\":0,\"aka_flag\":false"), >, 0);
}

typedef struct {
    const char *name, *game, *protocol, *fault, *keys, *message;
} Fault;

static const Fault faults[] = {
    {"crash", "mahjong", "mjai", "crash", "", "status 7: out of cheese"},
    {"hang", "othello", "jsonl", "hang", ", timeout: 0.3", "no reply within the timeout"},
    {"flood", "othello", "nboard", "flood", "", "wrote more than 4 MB"},
    {"refusal", "othello", "gtp", "? no", "", "its last line was: ? no"},
    {"two-answers", "othello", "nboard", "=== a1\n=== a2", "", "more answers than"},
};

static void test_a_fault_is_no_move(gconstpointer data)
{
    const Fault *row = data;
    g_autofree char *keys = g_strconcat(", concurrency: 1", row->keys, NULL);

    scratch_enter();
    write_run(row->game, row->protocol, keys);
    scratch_write("once", row->fault);
    expect_magure(0, NULL, "run run.yaml --games 2 --out once.db");

    g_autofree char *problems =
        run_file_query("once.db", "SELECT problem FROM call_log WHERE NOT used");
    assert_contains(problems, row->message);
    write_run(row->game, row->protocol, ", concurrency: 1");
    expect_magure(0, NULL, "run run.yaml --games 2 --out calm.db");
    run_file_assert_same_games("once.db", "calm.db");
}

static void test_a_lasting_fault_stops_resumably(void)
{
    scratch_enter();
    scratch_write("engine.sh", "[ -e once ] || [ -e weights ] || { echo no weights >&2; exit 1; }\n"
                               "exec '" FAKE_ENGINE "' mjai \"$@\"\n");
    scratch_write("weights", "");
    scratch_write("run.yaml", "game: mahjong\ngames: 4\nplayers:\n"
                              "  engine: {command: sh engine.sh, protocol: mjai}\n  bot: greedy\n");
    expect_magure(0, NULL, "run run.yaml --out calm.db");

    /* The engine dies in mid-hand, and cannot start again. */
    scratch_write("once", "crash");
    g_assert_cmpint(g_unlink("weights"), ==, 0);
    expect_magure(3, "no weights", "run run.yaml --patience 0.1");
    g_assert_cmpfloat(run_file_number("run.db", "SELECT count(*) FROM decisions"), >=, 2);

    scratch_write("weights", "");
    expect_magure(0, NULL, "run run.yaml");
    run_file_assert_same_games("run.db", "calm.db");
}

static void test_silence_hints_at_flushing(void)
{
    scratch_enter();
    scratch_write("run.yaml", "game: othello\ngames: 2\nplayers:\n  bot: greedy\n"
                              "  engine: {command: sleep 9, protocol: jsonl, timeout: 0.05}\n");
    expect_magure(3, "check that it flushes its output", "run run.yaml --patience 0.1");
}

static void test_a_hang_holds_up_no_other_game(void)
{
    scratch_enter();
    write_run("othello", "jsonl", ", concurrency: 2, timeout: 200");
    scratch_write("once", "hang");

    g_autoptr(GSubprocess) run = magure_start("run run.yaml");
    while (!g_file_test("heard", G_FILE_TEST_EXISTS) ||
           run_file_number("run.db", "SELECT count(*) FROM games") < 3) {
        g_usleep(20000);
    }
    g_subprocess_force_exit(run);
    outcome_free(magure_finish(run));
    g_assert_cmpint(count_in("starts", "started"), ==, 2);
}

typedef struct {
    const char *name, *game, *protocol, *answer, *column;
} Invalid;

static const Invalid invalid_answers[] = {
    {"occupied", "othello", "gtp", "= D4", "illegal"},
    {"pass", "othello", "nboard", "=== PA", "illegal"},
    {"resign", "othello", "gtp", "= resign", "unreadable"},
    {"no-move", "othello", "jsonl", "{\"move\": 3}", "unreadable"},
    {"abort", "mahjong", "mjai", "{\"type\": \"ryukyoku\"}", "illegal"},
};

static void test_an_invalid_answer_falls_back(gconstpointer data)
{
    const Invalid *row = data;
    g_autofree char *sql =
        g_strdup_printf("SELECT sum(%s), sum(defaulted) FROM decisions", row->column);

    scratch_enter();
    write_run(row->game, row->protocol, "");
    scratch_write("once", row->answer);
    expect_magure(0, NULL, "run run.yaml --games 2");
    run_file_assert("run.db", sql, g_str_equal(row->game, "othello") ? "1|0" : "1|1");
}

static void test_a_router_follows_an_engines_confidence(void)
{
    scratch_enter();
    scratch_write("run.yaml", "game: othello\ngames: 2\nplayers:\n  bot: greedy\n  router:\n"
                              "    first: {command: ['" FAKE_ENGINE "', jsonl], protocol: jsonl}\n"
                              "    then: {command: ['" FAKE_ENGINE "', gtp], protocol: gtp}\n");
    expect_magure(0, NULL, "run run.yaml");
    run_file_assert("run.db", "SELECT DISTINCT handed_over, confidence FROM decisions ORDER BY 1",
                    "0|0.75\n1|");
}

static void test_only_playing_starts_an_engine(void)
{
    scratch_enter();
    write_run("mahjong", "mjai", "");
    expect_magure(0, NULL, "run run.yaml");
    g_assert_cmpint(g_unlink("starts"), ==, 0);
    expect_magure(0, NULL, "report run.db");
    expect_magure(0, NULL, "export run.db --format decisions");
    expect_magure(0, NULL, "prompt run.db");
    expect_magure(0, NULL, "plan run.yaml");

    g_autoptr(Outcome) prompt = magure("prompt run.yaml");
    assert_contains(prompt->out, "{\"type\":\"start_kyoku\"");
    g_assert_false(g_file_test("starts", G_FILE_TEST_EXISTS));

    write_run("mahjong", "mjai-app", "");
    expect_magure(2, "protocol: mjai -> mjai-app", "run run.yaml");
}

typedef struct {
    const char *name, *game, *player, *message;
} Rejection;

static const Rejection rejections[] = {
    {"no-protocol", "othello", "command: [cat]", "one of jsonl, gtp, nboard"},
    {"other-game", "mahjong", "command: [cat], protocol: gtp", "mjai-app"},
    {"no-program", "othello", "command: [], protocol: gtp", "command needs a program"},
    {"missing", "othello", "command: [./absent], protocol: gtp", "missing or not executable"},
    {"marked", "mahjong", "command: [cat], protocol: mjai, reveal: hands", "what reveal uncovers"},
    {"setup", "mahjong", "command: [cat], protocol: mjai, setup: [a]", "no commands for setup"},
    {"no-space", "othello", "command: [cat], protocol:gtp", "after the colon of \"protocol:\""},
    {"api-key", "othello", "model: openai/x, api_key:sk-1", "name that with api_key_env"},
    {"model-as-bot", "othello", "bot: gpt-6-luna", "SERVICE/MODEL"},
    {"two-lines", "othello", "command: [cat], protocol: gtp, setup: [\"a\\nb\"]", "one line"},
};

static void test_rejects(gconstpointer data)
{
    const Rejection *row = data;
    g_autofree char *text = g_strdup_printf(
        "game: %s\ngames: 4\nplayers:\n  a: {%s}\n  b: greedy\n", row->game, row->player);

    scratch_enter();
    scratch_write("run.yaml", text);
    expect_magure(2, row->message, "run run.yaml");
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/engines/othello-protocols-agree", test_othello_protocols_agree);
    g_test_add_func("/engines/mjai-dialects-agree", test_mjai_dialects_agree);
    g_test_add_func("/engines/akochan-needs-no-adapter", test_akochan_needs_no_adapter);
    add_test_rows("/engines/a-fault-is-no-move", faults, test_a_fault_is_no_move);
    g_test_add_func("/engines/lasting-fault-stops-resumably", test_a_lasting_fault_stops_resumably);
    g_test_add_func("/engines/hang-holds-up-no-other-game", test_a_hang_holds_up_no_other_game);
    add_test_rows("/engines/invalid", invalid_answers, test_an_invalid_answer_falls_back);
    g_test_add_func("/engines/router", test_a_router_follows_an_engines_confidence);
    g_test_add_func("/engines/only-playing-starts-one", test_only_playing_starts_an_engine);
    add_test_rows("/engines/rejects", rejections, test_rejects);
    g_test_add_func("/engines/silence-hints-at-flushing", test_silence_hints_at_flushing);
    return g_test_run();
}
