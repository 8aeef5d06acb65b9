/* The user's own wording and facts, and `magure prompt`. */
#include <glib/gstdio.h>
#include <string.h>

#include "players/match.h"

typedef struct {
    const char *name, *game, *players, *message;
} Rejection;

#define MODEL(keys) "  m: {model: openai/m, " keys "}"

static const Rejection rejections[] = {
    {"misspelt-key", "othello", MODEL("methd: vote"), "did you mean \"method\"?"},
    {"misspelt-kind", "othello", "  m: {modle: openai/m}", "did you mean \"model\"?"},
    {"no-kind", "othello", "  m: {depth: 3}", "one of the keys bot, model, first"},
    {"two-kinds", "othello", MODEL("bot: greedy"), "either bot or model"},
    {"method", "othello", MODEL("method: atomik"), "did you mean \"atomic\"?"},
    {"bot-with-method", "othello", "  m: {bot: greedy, method: vote}", "unknown key \"method\""},
    {"placeholder", "othello", MODEL("template: '{bord} {options}'"), "did you mean \"board\"?"},
    {"placeholder-case", "othello", MODEL("template: '{Board} {options}'"), "as {board}"},
    {"double-braces", "othello", MODEL("template: '{{ board }} {options}'"), "as {board}"},
    {"options-in-question", "othello", MODEL("question: '{options}'"),
     "question: unknown placeholder"},
    {"no-board", "othello", MODEL("template: '{side} {options}'"), "template_omits: [board]"},
    {"no-hand", "mahjong", MODEL("template: '{summary} {options}'"), "leaves out {hand}"},
    {"no-options", "mahjong", MODEL("template: '{position}'"), "leaves out {options}"},
    {"no-facts", "othello", MODEL("method: computed, template: '{options}'"), "leaves out {facts}"},
    {"no-question", "othello", MODEL("question: q, template: '{board}{options}'"),
     "out {question}"},
    {"no-marked-tiles", "mahjong", MODEL("reveal: hands, template: '{hand}{options}'"),
     "{revealed}"},
    {"blank-question", "othello", MODEL("question: ' '"), "question is empty"},
    {"omits-alone", "othello", MODEL("template_omits: [board]"), "needs a template"},
    {"fact", "othello", MODEL("facts: [corners]"), "did you mean \"corner\"?"},
    {"no-fact", "othello", MODEL("method: atomic, facts: []"), "no facts to choose by"},
    {"empty-command", "othello", MODEL("facts_command: []"), "needs a program"},
    {"missing-file", "othello", MODEL("template_file: gone.txt"), "gone.txt: cannot be read"},
    {"text-and-file", "othello", MODEL("system: a, system_file: b"),
     "either system or system_file"},
    {"fallback", "othello", MODEL("on_invalid: forfiet"),
     "it takes forfeit, default-move or a bot"},
    {"model-fallback", "othello", MODEL("on_invalid: openai/n"), "not a model"},
    {"bot-first", "othello", "  m: {first: greedy, then: random}", "gives no confidence"},
    {"vote-first", "othello", "  m: {first: {model: typesafe/j, method: vote}, then: greedy}",
     "gives no confidence"},
    {"no-then", "othello", "  m: {first: typesafe/j}", "needs the key then"},
    {"circle", "othello", "  m: {first: typesafe/j, then: m}", "a part of itself"},
    {"threshold", "othello", "  m: {first: typesafe/j, then: greedy, threshold: 50}",
     "from 0 to 1"},
};

static void test_rejects(gconstpointer data)
{
    const Rejection *row = data;

    scratch_enter();
    match_write("bad", row->game, NULL, row->players);

    g_autoptr(Outcome) outcome = magure("run bad.yaml --out bad.db");
    assert_status(outcome, 2);
    assert_contains(outcome->err,
                    g_str_equal(row->game, "othello") ? "bad.yaml:6:" : "bad.yaml:7:");
    assert_contains(outcome->err, row->message);
    g_assert_false(g_file_test("bad.db", G_FILE_TEST_EXISTS));
}

static const char *message(const json_t *shown, int request, int index)
{
    const json_t *body =
        json_object_get(json_array_get(json_object_get(shown, "requests"), request), "body");

    return json_string_value(
        json_object_get(json_array_get(json_object_get(body, "messages"), index), "content"));
}

static void test_replaces_each_part(void)
{
    scratch_enter();
    match_write("own", "othello", NULL,
                "  m:\n"
                "    model: openai/m\n"
                "    system: You are {side}.\n"
                "    question: Best at move {move_number}?\n"
                "    principles: [Be calm., Take edges.]\n"
                "    facts: [quiet, Corner]\n"
                "  blind:\n"
                "    model: openai/m\n"
                "    template: '{\"moves\": \"{legal_moves}\"} {principles}'\n"
                "    principles: none\n"
                "    template_omits: [board]");

    g_autoptr(json_t) own = magure_json("prompt own.yaml --player m --format json");
    g_autoptr(json_t) blind = magure_json("prompt own.yaml --player blind --format json");
    g_assert_true(g_regex_match_simple(
        "^You are (Black|White) ...\\.\n\nPrinciples of good play:\n- Be calm.\n- Take edges.\n\n",
        message(own, 0, 0), 0, 0));
    g_assert_true(g_regex_match_simple(
        "^  a b c.*\n[a-h][1-8]: quiet=\\w+, corner=\\w+\n\nBest at move \\d+\\?\n",
        message(own, 0, 1), G_REGEX_DOTALL, 0));
    g_assert_true(g_regex_match_simple("^{\"moves\": \"([a-h][1-8](, )?)+\"} none$",
                                       message(blind, 0, 1), 0, 0));
    g_assert_null(strstr(message(blind, 0, 0), "Principles"));
}

/* With a byte-order mark and CRLF, found beside the experiment, and not needed again. */
static void test_template_file(void)
{
    g_autoptr(Mock) mock = match_mock(&(MockSettings){0});

    g_assert_cmpint(g_mkdir("study", 0700), ==, 0);
    scratch_write("study/own.txt", "\uFEFF盤面\r\n{board}\r\n{options}\r\n");
    match_play("study/file", "othello", mock,
               "  m: {URL, model: openai/m, template_file: own.txt}");
    match_play("inline", "othello", mock,
               "  m: {URL, model: openai/m, template: \"盤面\\n{board}\\n{options}\"}");

    const char *sql = "SELECT request FROM call_log ORDER BY game, seat, decision";
    g_autofree char *requests = run_file_query("inline.db", sql);
    run_file_assert("study/file.db", sql, requests);

    scratch_write("study/own.txt", "{board} {options}");
    expect_magure(2, "players.m.template: ", "run study/file.yaml --out study/file.db");
    g_assert_cmpint(g_remove("study/own.txt"), ==, 0);

    g_autoptr(json_t) shown =
        magure_json("prompt study/file.db --player m --method strategy --format json");
    g_assert_true(g_str_has_prefix(message(shown, 0, 1), "盤面\n  a b c"));
}

/* Gives facts for the first option alone, and leaves a line in a log. */
static const char facts_program[] =
    "read -r line\n"
    "echo \"$line\" >>asked.log\n"
    "move=$(echo \"$line\" | sed 's/.*\"options\":\\[\"\\(..\\)\".*/\\1/')\n"
    "echo \"{\\\"$move\\\": {\\\"listed_first\\\": true, \\\"weight\\\": 3}}\"\n";

static void test_facts_command(void)
{
    g_autoptr(Mock) mock = match_mock(&(MockSettings){0});

    g_assert_cmpint(g_mkdir("study", 0700), ==, 0);
    scratch_write("study/facts.sh", facts_program);
    match_play(
        "study/run", "othello", mock,
        "  m: {URL, model: openai/m, method: computed, facts: [], facts_command: sh facts.sh}");
    run_file_assert("study/run.db",
                    "SELECT DISTINCT step, request LIKE '{\"game\":\"othello\"%\"board\":[%',"
                    " instr(request, json_extract(details, '$.options[0]') ||"
                    " ': listed_first=yes, weight=3\\n') > 0"
                    " FROM call_log JOIN decisions USING (game, seat, decision) ORDER BY 1",
                    "0|1|0\n1|0|1");

    g_assert_cmpint(g_remove("study/asked.log"), ==, 0);
    g_autoptr(json_t) stored = magure_json("prompt study/run.db --player m --format json");
    assert_contains(message(stored, 1, 1), "listed_first=yes");
    expect_magure(0, NULL, "prompt study/run.db --player m --language ja");
    expect_magure(0, NULL, "report study/run.db");
    expect_magure(0, "--run-facts runs it", "prompt study/run.yaml");
    expect_magure(2, "never run", "prompt study/run.db --run-facts");
    g_assert_false(g_file_test("study/asked.log", G_FILE_TEST_EXISTS));

    g_autoptr(json_t) sample = magure_json("prompt study/run.yaml --run-facts --format json");
    assert_contains(message(sample, 1, 1), "listed_first=yes");
}

static void test_broken_facts_command(void)
{
    static const char *const faults[][2] = {
        {"echo hello", "must print one JSON object"},
        {"echo '{\"z9\": {}}'", "\"z9\", which is not one of"},
        {"echo no such module >&2; exit 1", "no such module"},
    };
    g_autoptr(Mock) mock = match_mock(&(MockSettings){0});

    match_write("run", "othello", mock,
                "  m: {URL, model: openai/m, facts_command: [sh, facts.sh]}");
    for (size_t i = 0; i < G_N_ELEMENTS(faults); i++) {
        scratch_write("facts.sh", faults[i][0]);
        expect_magure(1, faults[i][1], "prompt run.yaml --run-facts");
        expect_magure(3, faults[i][1], "run run.yaml --out run%zu.db", i);
    }
    g_assert_cmpint(mock_counters(mock).calls, ==, 0);
    scratch_write("facts.sh", "echo {}");
    expect_magure(0, NULL, "run run.yaml --out run.db");
}

/* What was stored, and what the same player is rebuilt to ask, are both what was sent. */
static void test_stored_turn(void)
{
    g_autoptr(Mock) mock = match_mock(&(MockSettings){0});

    match_play("run", "mahjong", mock, "  m: {URL, model: openai/m}");

    int turn = (int)run_file_number("run.db", "SELECT turn FROM decisions WHERE decision = 25");
    g_autofree char *sent =
        run_file_query("run.db", "SELECT request FROM call_log WHERE decision = 25");
    for (int rebuilt = 0; rebuilt < 2; rebuilt++) {
        g_autoptr(json_t) shown = magure_json("prompt run.db --game 1 --turn %d --format json %s",
                                              turn, rebuilt ? "--method basic" : "");
        g_autofree char *body = json_to_line(
            json_object_get(json_array_get(json_object_get(shown, "requests"), 0), "body"));

        g_assert_cmpint(json_is_true(json_object_get(shown, "sent")), ==, !rebuilt);
        g_assert_cmpstr(body, ==, sent);
    }
    expect_magure(2, "has turns 1 to", "prompt run.db --turn 99999");
    expect_magure(2, "holds no game 9", "prompt run.db --game 9");
    expect_magure(2, "greedy is a bot", "prompt run.db --player greedy");
}

static void test_every_kind_of_decision(void)
{
    static const char *const kinds[][2] = {
        {"discard", "- \"discard "}, {"riichi", "- \"riichi "}, {"kan", " kan "},
        {"abort", "- \"abort\""},    {"tsumo", "- \"tsumo\""},  {"after-call", "just called"},
        {"call", "- \"pass\""},      {"ron", "- \"ron\""},      {"rob", "to a pon"},
    };

    scratch_enter();
    for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++) {
        g_autoptr(Outcome) outcome =
            magure("prompt mahjong anthropic/claude-haiku-5-5 --kind %s", kinds[i][0]);

        assert_status(outcome, 0);
        assert_contains(strstr(outcome->out, "--- user ---"), kinds[i][1]);
        assert_contains(outcome->out, "\nHand (");
    }
    expect_magure(2, "did you mean \"riichi\"?", "prompt mahjong openai/m --kind richi");
    expect_magure(2, "choose a player with --player", "prompt othello openai/m openai/n");
}

static void test_every_request_of_a_router(void)
{
    scratch_enter();
    match_write("run", "othello", NULL,
                "  m: {first: {model: typesafe/jev-1.14.0, method: atomic}, then: openai/m}");

    g_autoptr(Outcome) outcome = magure("prompt run.yaml --player M");
    assert_contains(outcome->out, "=== request 2 of 3: typesafe/jev-1.14.0 ===");
    assert_contains(outcome->out, "=== request 3 of 3: openai/m ===");
}

static void test_states_the_rules(void)
{
    scratch_enter();

    g_autoptr(Outcome) outcome = magure(
        "prompt mahjong openai/m --rules tenhou-south --red-fives no --starting-points 27000");
    assert_contains(outcome->out, "starts with 27000 points. The last scheduled hand is South 4.");
    assert_contains(outcome->out, "into the West round");
    assert_contains(outcome->out, "There are no red fives.");
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    add_test_rows("/wording/rejects", rejections, test_rejects);
    g_test_add_func("/wording/replaces-each-part", test_replaces_each_part);
    g_test_add_func("/wording/template-file", test_template_file);
    g_test_add_func("/wording/facts-command", test_facts_command);
    g_test_add_func("/wording/broken-facts-command", test_broken_facts_command);
    g_test_add_func("/prompt/stored-turn", test_stored_turn);
    g_test_add_func("/prompt/every-kind-of-decision", test_every_kind_of_decision);
    g_test_add_func("/prompt/every-request-of-a-router", test_every_request_of_a_router);
    g_test_add_func("/prompt/states-the-rules", test_states_the_rules);
    return g_test_run();
}
