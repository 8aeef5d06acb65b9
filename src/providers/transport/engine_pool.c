#include "providers/transport/engine_pool.h"

#include <string.h>

#include "base/redact.h"
#include "base/text.h"
#include "providers/transport/deadline.h"
#include "providers/transport/keys.h"
#include "providers/transport/program.h"

enum { MOST_QUOTED_CHARACTERS = 200 };

struct EnginePool {
    GQueue all;         /* the longest unasked first */
    GHashTable *unruly; /* models that have answered when nothing was asked */
};

typedef struct {
    EnginePool *pool;
    const Model *model;
    int seat;
    Child *child;
    bool has_answered, ending;
    bool answered_ahead; /* its last answer was LINE_ANSWER_AHEAD */
    char *script;        /* that it heard last */
    char *said;          /* its last line since then */
    size_t read;         /* bytes of its output since then */

    /* The attempt under way; `done` is NULL between attempts. */
    AttemptDone done;
    void *context;
    int answers_due;
    gint64 asked_at;

    const char *refusal; /* why it is turned away */
    guint idle;
} EngineProcess;

EnginePool *engine_pool_new(void)
{
    EnginePool *pool = g_new0(EnginePool, 1);

    pool->unruly = g_hash_table_new(NULL, NULL);
    return pool;
}

static void engine_process_free(void *data)
{
    EngineProcess *process = data;

    g_clear_pointer(&process->child, child_abandon);
    g_clear_handle_id(&process->idle, g_source_remove);
    g_free(process->script);
    g_free(process->said);
    g_free(process);
}

void engine_pool_free(EnginePool *pool)
{
    g_queue_clear_full(&pool->all, engine_process_free);
    g_hash_table_unref(pool->unruly);
    g_free(pool);
}

static void finish(EngineProcess *process, Attempt attempt)
{
    AttemptDone done = process->done;

    process->done = NULL;
    attempt.cost_known = true;
    attempt.seconds = (double)(deadline_now() - process->asked_at) / G_USEC_PER_SEC;
    done(&attempt, process->context);
}

static void leave(EngineProcess *process, Attempt attempt)
{
    g_queue_remove(&process->pool->all, process);
    if (process->done != NULL) {
        finish(process, attempt);
    }
    engine_process_free(process);
}

static void on_end(const Exchange *exchange, void *context)
{
    EngineProcess *process = context;
    g_autofree char *cause = program_describe_end(process->model->program, exchange);
    g_autofree char *line = program_redact_complaint(process->model->program, process->said);
    g_autofree char *said = text_beginning(line, MOST_QUOTED_CHARACTERS);
    bool mute = exchange->end == EXCHANGE_BROKEN && !process->has_answered;
    const char *sequel = *said != '\0' ? "; its last line was: "
                         : mute        ? "; it printed no line, so check that it flushes its output"
                                       : "";
    g_autofree char *problem = g_strconcat(cause, sequel, said, NULL);
    AttemptResult result = ATTEMPT_FAULT;

    if (exchange->end == EXCHANGE_IMPOSSIBLE) {
        result = ATTEMPT_FATAL;
    } else if (!process->has_answered) {
        result = ATTEMPT_UNREACHABLE;
    }
    process->child = NULL;
    leave(process,
          (Attempt){.result = result, .status = exchange->status, .reply = "", .problem = problem});
}

static void break_off(EngineProcess *process, const char *why)
{
    process->ending = true;
    child_break_off(process->child, why);
}

/* True if the line is the reply. */
static bool hear_line(EngineProcess *process, const char *line)
{
    LineKind kind = process->model->program->dialect->classify(line);

    if (*line != '\0') {
        g_free(process->said);
        process->said = g_strdup(line);
    }
    if (kind == LINE_CHATTER) {
        return false;
    }
    if (process->answers_due == 0) {
        /* Between attempts, this puts the reply that was just taken in doubt. */
        if (process->done == NULL) {
            g_hash_table_add(process->pool->unruly, (Model *)process->model);
        }
        break_off(process, "the program gave more answers than it was asked for");
    } else if (kind == LINE_REFUSAL) {
        break_off(process, "the program refused a command");
    }
    process->answered_ahead = kind == LINE_ANSWER_AHEAD;
    process->answers_due = process->answered_ahead ? 1 : process->answers_due;
    return !process->ending && --process->answers_due == 0;
}

static void on_output(const GString *output, void *context)
{
    EngineProcess *process = context;
    g_autofree char *reply = NULL;

    while (!process->ending) {
        const char *begin = output->str + process->read;
        const char *end = memchr(begin, '\n', output->len - process->read);

        if (end == NULL) {
            break;
        }
        g_autofree char *line = g_strstrip(g_utf8_make_valid(begin, end - begin));

        process->read += end + 1 - begin;
        if (hear_line(process, line)) {
            reply = redact_reply(line, (const char *const *)process->model->program->arguments);
        }
    }
    if (reply != NULL && !process->ending) {
        process->has_answered = true;
        child_stop_clock(process->child);
        finish(process, (Attempt){.result = ATTEMPT_REPLIED, .reply = reply});
    }
}

static void start(EngineProcess *process)
{
    const Program *program = process->model->program;
    g_auto(GStrv) environment = keys_scrubbed_environment();
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_autofree char *seat = g_strdup_printf("%d", process->seat);

    g_strv_builder_addv(builder, (const char **)program->arguments);
    if (program->dialect->takes_seat) {
        g_strv_builder_add(builder, seat);
    }
    g_auto(GStrv) arguments = g_strv_builder_end(builder);
    process->child = child_start(&(ChildCommand){.arguments = arguments,
                                                 .environment = environment,
                                                 .folder = program->folder,
                                                 .timeout = process->model->settings.timeout,
                                                 .listen = on_output},
                                 on_end, process);
}

static bool can_answer(const EngineProcess *process, const Request *request)
{
    return process->model == request->model && process->done == NULL &&
           !child_is_ending(process->child) &&
           (process->seat == request->seat || !request->model->program->dialect->takes_seat);
}

static Heard has_heard(const EngineProcess *process, const Request *request)
{
    if (process->script == NULL) {
        return HEARD_NOTHING;
    }
    return !process->answered_ahead && g_str_has_prefix(request->script, process->script) &&
                   !g_str_equal(request->script, process->script)
               ? HEARD_BEGINNING
               : HEARD_OTHER;
}

/* One that is in this very game, or else the one whose game is likeliest to be over. */
static EngineProcess *find_free(const EnginePool *pool, const Request *request)
{
    EngineProcess *found = NULL;

    for (const GList *link = pool->all.head; link != NULL; link = link->next) {
        if (can_answer(link->data, request) &&
            (found == NULL || has_heard(link->data, request) == HEARD_BEGINNING)) {
            found = link->data;
        }
    }
    return found;
}

static void tell(EngineProcess *process, const Request *request)
{
    Heard heard = has_heard(process, request);
    const char *news = request->script + (heard == HEARD_BEGINNING ? strlen(process->script) : 0);
    g_autoptr(GString) text = g_string_new(NULL);

    process->answers_due = request->model->program->dialect->tell(news, heard, text);
    g_free(process->script);
    g_free(process->said);
    process->script = g_strdup(request->script);
    process->said = g_strdup("");
    child_tell(process->child, text->str, process->read);
    process->read = 0;
}

static const char *find_refusal(const EnginePool *pool, const Request *request)
{
    if (request->script == NULL) {
        return "its protocol has no way to describe this position";
    }
    return g_hash_table_contains(pool->unruly, request->model)
               ? "the program answered when nothing was asked; check its protocol"
               : NULL;
}

static gboolean turn_away(void *data)
{
    EngineProcess *process = data;

    process->idle = 0;
    leave(process, (Attempt){.result = ATTEMPT_FATAL, .reply = "", .problem = process->refusal});
    return G_SOURCE_REMOVE;
}

void engine_pool_ask(EnginePool *pool, const Request *request, AttemptDone done, void *context)
{
    const char *refusal = find_refusal(pool, request);
    EngineProcess *process = refusal == NULL ? find_free(pool, request) : NULL;

    if (process == NULL) {
        process = g_new(EngineProcess, 1);
        *process = (EngineProcess){pool, request->model, request->seat, .refusal = refusal};
    }
    g_queue_remove(&pool->all, process);
    g_queue_push_tail(&pool->all, process);
    process->done = done;
    process->context = context;
    process->asked_at = deadline_now();
    if (refusal != NULL) {
        process->idle = g_timeout_add(0, turn_away, process);
        return;
    }
    if (process->child == NULL) {
        start(process);
    }
    tell(process, request);
}
