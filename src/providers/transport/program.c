#include "providers/transport/program.h"

#include <string.h>

#include "base/error.h"
#include "base/redact.h"
#include "providers/transport/keys.h"

/* The end of standard error, where a traceback names its cause. */
enum { MOST_QUOTED_BYTES = 600 };

bool program_check_ready(const Program *program, GError **error)
{
    const char *name = program->arguments[0];
    g_autofree char *folder = g_canonicalize_filename(program->folder, NULL);
    g_autofree char *path =
        strchr(name, '/') != NULL ? g_canonicalize_filename(name, folder) : g_strdup(name);
    g_autofree char *found = g_find_program_in_path(path);

    return found != NULL ||
           fail_input(error, "cannot run \"%s\": it is missing or not executable", path);
}

Child *program_start(const Request *request, ExchangeDone done, void *context)
{
    const Model *model = request->model;
    g_auto(GStrv) environment = keys_scrubbed_environment();
    g_autofree char *line = g_strconcat(request->body, "\n", NULL);

    return child_start(&(ChildCommand){model->program->arguments, environment,
                                       model->program->folder, line, model->settings.timeout, NULL},
                       done, context);
}

char *program_redact_complaint(const Program *program, const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);

    return redact_complaint(valid, (const char *const *)program->arguments, program->folder);
}

char *program_describe_end(const Program *program, const Exchange *exchange)
{
    g_autofree char *trouble = program_redact_complaint(program, exchange->trouble);
    size_t size = strlen(trouble);
    g_autofree char *words =
        g_strstrip(g_utf8_make_valid(trouble + size - MIN(size, (size_t)MOST_QUOTED_BYTES), -1));

    if (exchange->end != EXCHANGE_COMPLETE) {
        return g_steal_pointer(&words);
    }
    return g_strdup_printf("the program ended with status %d%s%s", exchange->status,
                           *words != '\0' ? ": " : "", words);
}

static char *find_problem(const Request *request, const Exchange *exchange, const char *reply)
{
    g_autoptr(GError) error = NULL;

    if (exchange->end != EXCHANGE_COMPLETE || exchange->status != 0) {
        return program_describe_end(request->model->program, exchange);
    }
    return request->model->program->check(request->body, reply, &error) ? NULL
                                                                        : g_strdup(error->message);
}

void program_report(const Request *request, const Exchange *exchange, AttemptDone done,
                    void *context)
{
    static const AttemptResult failures[] = {
        [EXCHANGE_COMPLETE] = ATTEMPT_FATAL,
        [EXCHANGE_BROKEN] = ATTEMPT_FAULT,
        [EXCHANGE_UNSENT] = ATTEMPT_UNREACHABLE,
        [EXCHANGE_IMPOSSIBLE] = ATTEMPT_FATAL,
    };
    const Program *program = request->model->program;
    g_autofree char *output = g_utf8_make_valid(exchange->body->str, (gssize)exchange->body->len);
    g_autofree char *found = find_problem(request, exchange, output);
    g_autofree char *problem = found != NULL ? program_redact_complaint(program, found) : NULL;
    g_autofree char *reply = found != NULL
                                 ? program_redact_complaint(program, output)
                                 : redact_reply(output, (const char *const *)program->arguments);

    done(&(Attempt){.result = problem != NULL ? failures[exchange->end] : ATTEMPT_REPLIED,
                    .status = exchange->status,
                    .reply = reply,
                    .problem = problem,
                    .cost_known = true,
                    .seconds = exchange->seconds},
         context);
}
