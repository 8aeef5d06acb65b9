#include "support/cli.h"

#include <string.h>

static const char *program_path = BINARY_DIR "/magure";

void magure_use(const char *path)
{
    program_path = path;
}

G_GNUC_PRINTF(1, 0) static GSubprocess *start(const char *format, va_list values)
{
    g_autofree char *arguments = g_strdup_vprintf(format, values);
    g_autofree char *program = g_shell_quote(program_path);
    g_autofree char *line = g_strjoin(" ", program, arguments, NULL);
    g_auto(GStrv) argv = NULL;
    g_autoptr(GError) error = NULL;

    g_shell_parse_argv(line, NULL, &argv, &error);
    g_assert_no_error(error);

    GSubprocess *process =
        g_subprocess_newv((const char *const *)argv,
                          G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_PIPE, &error);
    g_assert_no_error(error);
    return process;
}

GSubprocess *magure_start(const char *arguments, ...)
{
    va_list values;

    va_start(values, arguments);
    GSubprocess *process = start(arguments, values);
    va_end(values);
    return process;
}

Outcome *magure_finish(GSubprocess *process)
{
    Outcome *outcome = g_new0(Outcome, 1);
    g_autoptr(GError) error = NULL;

    g_subprocess_communicate_utf8(process, NULL, NULL, &outcome->out, &outcome->err, &error);
    g_assert_no_error(error);
    outcome->status = g_subprocess_get_if_exited(process) ? g_subprocess_get_exit_status(process)
                                                          : -g_subprocess_get_term_sig(process);
    /* A sanitizer's report must not pass for an expected failure. */
    if (strstr(outcome->err, "Sanitizer") != NULL || strstr(outcome->err, "-CRITICAL") != NULL) {
        g_error("%s", outcome->err);
    }
    return outcome;
}

Outcome *magure(const char *arguments, ...)
{
    va_list values;

    va_start(values, arguments);
    g_autoptr(GSubprocess) process = start(arguments, values);
    va_end(values);
    return magure_finish(process);
}

json_t *magure_json(const char *arguments, ...)
{
    va_list values;

    va_start(values, arguments);
    g_autoptr(GSubprocess) process = start(arguments, values);
    va_end(values);

    g_autoptr(Outcome) outcome = magure_finish(process);
    json_t *value = json_loads(outcome->out, 0, NULL);

    assert_status(outcome, 0);
    g_assert_nonnull(value);
    return value;
}

void outcome_free(Outcome *outcome)
{
    g_free(outcome->out);
    g_free(outcome->err);
    g_free(outcome);
}

void assert_status(const Outcome *outcome, int status)
{
    if (outcome->status != status) {
        g_error("exit status %d, not %d\n%s\n%s", outcome->status, status, outcome->out,
                outcome->err);
    }
}

void assert_contains(const char *text, const char *part)
{
    if (strstr(text, part) == NULL) {
        g_error("\"%s\" is not in:\n%s", part, text);
    }
}

void expect_magure(int status, const char *message, const char *arguments, ...)
{
    va_list values;

    va_start(values, arguments);
    g_autoptr(GSubprocess) process = start(arguments, values);
    va_end(values);

    g_autoptr(Outcome) outcome = magure_finish(process);
    assert_status(outcome, status);
    if (message != NULL) {
        assert_contains(outcome->err, message);
    }
}
