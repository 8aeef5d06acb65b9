/* A stand-in for the `claude` program, built as MOCK_CLAUDE_FOLDER/claude.
 *
 * MOCK_CLAUDE_LOG names a file that gets a JSON line for each run: its arguments, environment,
 * folder, session and input. MOCK_CLAUDE_ACT is "hang", "flood" or "crash", or else the text to
 * print before failing. */
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "mock/format.h"

typedef struct {
    gboolean print, accepted;
    char *format, *model, *system, *schema, *text;
} Flags;

static json_t *list_of(char **texts)
{
    json_t *list = json_array();

    for (; *texts != NULL; texts++) {
        json_array_append_new(list, json_from_text(*texts));
    }
    return list;
}

static void log_run(char **arguments, const char *input)
{
    FILE *log = g_getenv("MOCK_CLAUDE_LOG") ? fopen(g_getenv("MOCK_CLAUDE_LOG"), "a") : NULL;
    g_autofree char *folder = g_get_current_dir();
    g_autoptr(json_t) entry = json_pack("{so so ss si si ss}", "arguments", list_of(arguments),
                                        "environment", list_of(environ), "folder", folder, "pid",
                                        getpid(), "session", getsid(0), "input", input);
    g_autofree char *line = json_to_line(entry);

    if (log != NULL) {
        fprintf(log, "%s\n", line);
        fclose(log);
    }
}

static bool parse_flags(char **argv, Flags *flags)
{
    const GOptionEntry entries[] = {
        {"print", 'p', 0, G_OPTION_ARG_NONE, &flags->print, NULL, NULL},
        {"output-format", 0, 0, G_OPTION_ARG_FILENAME, &flags->format, NULL, NULL},
        {"model", 0, 0, G_OPTION_ARG_FILENAME, &flags->model, NULL, NULL},
        {"system-prompt", 0, 0, G_OPTION_ARG_FILENAME, &flags->system, NULL, NULL},
        {"json-schema", 0, 0, G_OPTION_ARG_FILENAME, &flags->schema, NULL, NULL},
        {"effort", 0, 0, G_OPTION_ARG_FILENAME, &flags->text, NULL, NULL},
        {"tools", 0, 0, G_OPTION_ARG_FILENAME, &flags->text, NULL, NULL},
        {"settings", 0, 0, G_OPTION_ARG_FILENAME, &flags->text, NULL, NULL},
        {"max-turns", 0, 0, G_OPTION_ARG_FILENAME, &flags->text, NULL, NULL},
        {"strict-mcp-config", 0, 0, G_OPTION_ARG_NONE, &flags->accepted, NULL, NULL},
        {"disable-slash-commands", 0, 0, G_OPTION_ARG_NONE, &flags->accepted, NULL, NULL},
        {"safe-mode", 0, 0, G_OPTION_ARG_NONE, &flags->accepted, NULL, NULL},
        {"no-session-persistence", 0, 0, G_OPTION_ARG_NONE, &flags->accepted, NULL, NULL},
        {0},
    };
    g_autoptr(GOptionContext) context = g_option_context_new(NULL);
    g_auto(GStrv) arguments = g_strdupv(argv);

    g_option_context_add_main_entries(context, entries, NULL);
    return g_option_context_parse_strv(context, &arguments, NULL) && arguments[1] == NULL &&
           flags->print && g_strcmp0(flags->format, "json") == 0 && flags->model != NULL;
}

static int misbehave(const char *act)
{
    if (g_str_equal(act, "hang")) {
        pause();
    } else if (g_str_equal(act, "crash")) {
        raise(SIGKILL);
    }
    do {
        printf("%1000s\n", act);
    } while (g_str_equal(act, "flood"));
    return 1;
}

static int answer(const Flags *flags, const char *input)
{
    g_autoptr(json_t) schema = flags->schema ? json_loads(flags->schema, 0, NULL) : NULL;
    g_auto(MockRequest) request;

    mock_request_init(&request);
    request.schema = schema;
    const char *flaw = mock_chat_read(&request, flags->system, input);
    if (flaw != NULL) {
        g_printerr("%s\n", flaw);
        return 1;
    }
    mock_request_decide(&request);
    g_autofree char *content = mock_chat_content(&request);
    g_autoptr(json_t) result =
        json_pack("{ss ss sb ss so* si si sf s{si si} s{s{si} s{si}}}", "type", "result", "subtype",
                  "success", "is_error", false, "result", schema != NULL ? "" : content,
                  "structured_output", schema != NULL ? json_loads(content, 0, NULL) : NULL,
                  "duration_ms", 7400, "duration_api_ms", 6800, "total_cost_usd", 0.0005, "usage",
                  "input_tokens", request.input_tokens, "output_tokens", 40, "modelUsage",
                  "claude-for-chores", "outputTokens", 3, flags->model, "outputTokens", 40);
    g_autofree char *line = json_to_line(result);

    puts(line);
    return 0;
}

int main(G_GNUC_UNUSED int argc, char **argv)
{
    static Flags flags;
    g_autofree char *input = NULL;
    const char *act = g_getenv("MOCK_CLAUDE_ACT");

    if (!parse_flags(argv, &flags) || !g_file_get_contents("/dev/stdin", &input, NULL, NULL)) {
        g_printerr("error: unknown option\n");
        return 1;
    }
    log_run(argv, input);
    return act != NULL ? misbehave(act) : answer(&flags, input);
}
