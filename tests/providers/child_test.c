/* Models that are programs: `claude`, played by a stub, and the user's own. */
#include <signal.h>
#include <string.h>
#include <unistd.h>

#include "base/error.h"
#include "providers/asking.h"
#include "support/cli.h"
#include "support/files.h"

#define HAIKU "claude-cli/claude-haiku-5-5"

static void enter_with_stub(const char *act)
{
    scratch_enter();
    g_autofree char *log = g_canonicalize_filename("log", NULL);

    g_setenv("PATH", MOCK_CLAUDE_FOLDER ":/usr/bin:/bin", TRUE);
    g_setenv("MOCK_CLAUDE_LOG", log, TRUE);
    g_unsetenv("MOCK_CLAUDE_ACT");
    if (act != NULL) {
        g_setenv("MOCK_CLAUDE_ACT", act, TRUE);
    }
    g_setenv("ANTHROPIC_API_KEY", "secret-anthropic", TRUE);
    g_setenv("CLAUDE_CODE_EFFORT_LEVEL", "max", TRUE);
    g_setenv("OPENAI_API_KEY", "secret-openai", TRUE);
    g_setenv("OPENAI_ADMIN_KEY", "secret-admin", TRUE);
    g_setenv("CLAUDE_CODE_OAUTH_TOKEN", "login-token", TRUE);
}

static void test_claude_answers(void)
{
    enter_with_stub(NULL);
    g_autoptr(Model) model = model_at(HAIKU, NULL, "{'effort': 'medium', 'max_tokens': 900}");
    g_autoptr(Attempt) attempt = attempt_once(model, &move_query);
    g_autoptr(Reply) reply = reply_read(model, &move_query, attempt->reply);
    g_autoptr(json_t) log = json_load_file("log", 0, NULL);
    g_autofree char *logged = json_to_line(log);

    g_assert_true(model_check_ready(model, NULL));
    g_assert_cmpstr(attempt->problem, ==, NULL);
    g_assert_cmpfloat(attempt->seconds, ==, 6.8);
    g_assert_cmpfloat(attempt->cost, ==, 0.0005);
    g_assert_cmpstr(attempt->version, ==, "claude-haiku-5-5");
    g_assert_cmpint(reply->status, ==, REPLY_ANSWERED);
    assert_contains("f5 d3 c4", reply->answers[0].choice);

    assert_contains(logged, "\"--tools\",\"\",\"--strict-mcp-config\"");
    assert_contains(logged, "\"--effort\",\"medium\"");
    assert_contains(logged, "\"input\":\"Black to move.");
    assert_contains(logged, "CLAUDE_CODE_MAX_OUTPUT_TOKENS=900");
    assert_contains(logged, "CLAUDE_CODE_OAUTH_TOKEN=login-token");
    g_assert_null(strstr(logged, "secret-"));
    g_assert_null(strstr(logged, "EFFORT_LEVEL=max"));
    /* The terminal signals only its own session. */
    g_assert_cmpint(json_integer_value(json_object_get(log, "session")), !=, getsid(0));
    g_assert_false(
        g_file_test(json_string_value(json_object_get(log, "folder")), G_FILE_TEST_EXISTS));
}

static void test_claude_with_a_key(void)
{
    enter_with_stub(NULL);
    g_setenv("WORK_ACCOUNT", "secret-work", TRUE);
    g_autoptr(Model) model = model_at(HAIKU, NULL, "{'api_key_env': 'WORK_ACCOUNT'}");
    g_autofree char *logged = NULL;

    attempt_free(attempt_once(model, &move_query));
    g_assert_true(g_file_get_contents("log", &logged, NULL, NULL));
    assert_contains(logged, "ANTHROPIC_API_KEY=secret-work");
    g_assert_null(strstr(logged, "WORK_ACCOUNT"));
    g_assert_null(strstr(logged, "login-token"));
}

typedef struct {
    const char *name;
    const char *act;
    AttemptResult result;
    const char *problem;
} ClaudeRow;

#define FAILED "{'subtype': 'success', 'is_error': true, "

static const ClaudeRow claude_rows[] = {
    {"hang", "hang", ATTEMPT_FAULT, "timeout of 0.2 s"},
    {"flood", "flood", ATTEMPT_FAULT, "more than 4 MB"},
    {"crash", "crash", ATTEMPT_FAULT, "exit status 137"},
    {"old-program", "error: unknown option --safe-mode", ATTEMPT_FATAL, "claude update"},
    {"no-login", FAILED "'result': 'Not logged in. Please run /login'}", ATTEMPT_FATAL, "log in"},
    {"no-credit", FAILED "'result': 'Credit balance is too low'}", ATTEMPT_FATAL, "add credit"},
    {"overloaded", FAILED "'api_error_status': 529, 'result': 'Busy'}", ATTEMPT_FAULT, "Busy"},
    {"limited", FAILED "'api_error_status': 429}", ATTEMPT_RATE_LIMITED, ""},
    {"no-such-model", FAILED "'api_error_status': 404}", ATTEMPT_FATAL, "check the model"},
    {"cut-off", FAILED "'result': 'exceeded the 900 output token maximum'}", ATTEMPT_CUT_OFF,
     "raise max_tokens"},
    {"failed-midway", "{'subtype': 'error_during_execution', 'errors': ['Boom']}", ATTEMPT_FAULT,
     "Boom"},
    {"never-fits-schema", "{'subtype': 'error_max_structured_output_retries', 'is_error': true}",
     ATTEMPT_REPLIED, NULL},
};

static void test_claude_fails(gconstpointer data)
{
    const ClaudeRow *row = data;
    g_autofree char *act = quoted(row->act);

    enter_with_stub(act);
    g_autoptr(Model) model =
        model_at(HAIKU, NULL, g_str_equal(act, "hang") ? "{'timeout': 0.2}" : NULL);
    g_autoptr(Attempt) attempt = attempt_once(model, &move_query);
    g_autoptr(Reply) reply = reply_read(model, &move_query, attempt->reply);

    g_assert_cmpint(attempt->result, ==, row->result);
    g_assert_cmpint(reply->status, !=, REPLY_ANSWERED);
    if (row->problem != NULL) {
        assert_contains(attempt->problem, row->problem);
    }
}

static void test_claude_verbose(void)
{
    g_autofree char *act = quoted("[{'type': 'system', 'cwd': '/home/me'}, {'type': 'result', "
                                  "'subtype': 'success', 'result': 'd3', 'total_cost_usd': 0.25}]");

    enter_with_stub(act);
    g_autoptr(Model) model = model_at(HAIKU, NULL, NULL);
    g_autoptr(Attempt) attempt = attempt_once(model, &move_query);
    g_autoptr(Reply) reply = reply_read(model, &move_query, attempt->reply);

    g_assert_cmpfloat(attempt->cost, ==, 0.25);
    g_assert_cmpstr(reply->answers[0].choice, ==, "d3");
    g_assert_null(strstr(attempt->reply, "/home/me"));
}

static void test_claude_missing(void)
{
    g_autoptr(Model) model = model_at(HAIKU, NULL, NULL);
    g_autoptr(GError) error = NULL;

    g_setenv("PATH", "/nonexistent", TRUE);
    g_assert_false(model_check_ready(model, &error));
    assert_contains(error->message, "install Claude Code");
    g_autoptr(Attempt) attempt = attempt_once(model, &move_query);
    g_assert_cmpint(attempt->result, ==, ATTEMPT_FATAL);
    g_assert_true(attempt->cost_known);
}

static bool is_object(G_GNUC_UNUSED const char *body, const char *reply, GError **error)
{
    return *reply == '{' || fail_input(error, "print an object");
}

static Model *shell(const char *script)
{
    return model_new_command((const char *const[]){"sh", "-c", script, NULL}, NULL, 60, is_object);
}

typedef struct {
    const char *name;
    const char *script;
    AttemptResult result;
    const char *text; /* the reply or the problem */
} CommandRow;

static const CommandRow command_rows[] = {
    {"gets-the-line", "cat", ATTEMPT_REPLIED, "{\"turn\":1}\n"},
    {"gets-no-key", "echo {$ANTHROPIC_API_KEY$CLAUDE_CODE_OAUTH_TOKEN}", ATTEMPT_REPLIED, "{}\n"},
    {"gets-no-admin-key", "echo {$OPENAI_ADMIN_KEY}", ATTEMPT_REPLIED, "{}\n"},
    {"leaves-a-process", "sleep 600 & echo {}", ATTEMPT_REPLIED, "{}\n"},
    {"fails", "echo {}; echo KeyError >&2; exit 3", ATTEMPT_FATAL,
     "the program ended with status 3: KeyError"},
    {"fails-the-check", "echo hello", ATTEMPT_FATAL, "print an object"},
};

static void test_command(gconstpointer data)
{
    const CommandRow *row = data;

    enter_with_stub(NULL);
    g_autoptr(Model) model = shell(row->script);
    g_autoptr(json_t) line = json_pack("{si}", "turn", 1);
    g_autoptr(Request) request = request_new_line(model, line);
    g_autoptr(Transport) transport = transport_new();
    g_autoptr(Attempt) attempt = attempt_on(transport, request);

    g_assert_true(model_is_free(model) && model_check_ready(model, NULL));
    g_assert_cmpint(attempt->result, ==, row->result);
    g_assert_cmpstr(attempt->problem != NULL ? attempt->problem : attempt->reply, ==, row->text);
}

static void test_command_in_its_folder(void)
{
    const char *const command[] = {"./facts", NULL};

    enter_with_stub(NULL);
    g_assert_cmpint(g_mkdir_with_parents("study", 0700), ==, 0);
    g_assert_true(g_file_set_contents_full("study/facts", "#!/bin/sh\necho {$(ls)}", -1,
                                           G_FILE_SET_CONTENTS_NONE, 0700, NULL));
    g_autoptr(Model) here = model_new_command(command, NULL, 60, is_object);
    g_autoptr(Model) there = model_new_command(command, "study", 60, is_object);
    g_autoptr(Request) request = request_new_line(there, json_null());
    g_autoptr(Transport) transport = transport_new();
    g_autoptr(Attempt) attempt = attempt_on(transport, request);

    g_assert_false(model_check_ready(here, NULL));
    g_assert_true(model_check_ready(there, NULL));
    g_assert_cmpstr(attempt->reply, ==, "{facts}\n");
}

static void test_abandoned_child_ends(void)
{
    enter_with_stub(NULL);
    g_autoptr(Model) model = shell("echo $$ >pid.new; mv pid.new pid; sleep 600");
    g_autoptr(Request) request = request_new_line(model, json_null());
    Transport *transport = transport_new();
    g_autofree char *text = NULL;

    transport_send(transport, request, NULL, NULL);
    while (!g_file_get_contents("pid", &text, NULL, NULL)) {
        g_usleep(1000);
    }
    pid_t pid = (pid_t)g_ascii_strtoll(text, NULL, 10);
    g_assert_cmpint(kill(pid, 0), ==, 0);
    transport_free(transport);
    g_assert_cmpint(kill(pid, 0), ==, -1);
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/child/claude/answers", test_claude_answers);
    g_test_add_func("/child/claude/with-a-key", test_claude_with_a_key);
    g_test_add_func("/child/claude/verbose", test_claude_verbose);
    g_test_add_func("/child/claude/missing", test_claude_missing);
    add_test_rows("/child/claude/fails", claude_rows, test_claude_fails);
    add_test_rows("/child/command", command_rows, test_command);
    g_test_add_func("/child/command/in-its-folder", test_command_in_its_folder);
    g_test_add_func("/child/abandoned", test_abandoned_child_ends);
    return g_test_run();
}
