#include "providers/residents.h"

#include <string.h>

#include "providers/keys.h"
#include "providers/program.h"

enum { MOST_QUOTED_CHARACTERS = 200 };

struct Residents {
    GQueue all;         /* the longest unasked first */
    GHashTable *unruly; /* models that have answered when nothing was asked */
};

typedef struct {
    Residents *residents;
    const Model *model;
    int seat;
    Child *child;
    bool has_answered, ending;
    char *script; /* that it heard last */
    char *said;   /* its last line since then */
    size_t read;  /* bytes of its output since then */

    /* The attempt under way; `done` is NULL between attempts. */
    AttemptDone done;
    void *context;
    int answers_due;
    gint64 asked_at;

    const char *refusal; /* why it is turned away */
    guint idle;
} Resident;

Residents *residents_new(void)
{
    Residents *residents = g_new0(Residents, 1);

    residents->unruly = g_hash_table_new(NULL, NULL);
    return residents;
}

static void resident_free(void *data)
{
    Resident *resident = data;

    g_clear_pointer(&resident->child, child_abandon);
    g_clear_handle_id(&resident->idle, g_source_remove);
    g_free(resident->script);
    g_free(resident->said);
    g_free(resident);
}

void residents_free(Residents *residents)
{
    g_queue_clear_full(&residents->all, resident_free);
    g_hash_table_unref(residents->unruly);
    g_free(residents);
}

static void finish(Resident *resident, Attempt attempt)
{
    AttemptDone done = resident->done;

    resident->done = NULL;
    attempt.cost_known = true;
    attempt.seconds = (double)(g_get_monotonic_time() - resident->asked_at) / G_USEC_PER_SEC;
    done(&attempt, resident->context);
}

static void leave(Resident *resident, Attempt attempt)
{
    g_queue_remove(&resident->residents->all, resident);
    if (resident->done != NULL) {
        finish(resident, attempt);
    }
    resident_free(resident);
}

static void on_end(const Exchange *exchange, void *context)
{
    Resident *resident = context;
    g_autofree char *cause = program_describe_end(exchange);
    g_autofree char *said = g_utf8_substring(
        resident->said, 0, MIN(g_utf8_strlen(resident->said, -1), MOST_QUOTED_CHARACTERS));
    bool mute = exchange->end == EXCHANGE_BROKEN && !resident->has_answered;
    const char *sequel = *said != '\0' ? "; its last line was: "
                         : mute        ? "; it printed no line, so check that it flushes its output"
                                       : "";
    g_autofree char *problem = g_strconcat(cause, sequel, said, NULL);
    AttemptResult result = ATTEMPT_FAULT;

    if (exchange->end == EXCHANGE_IMPOSSIBLE) {
        result = ATTEMPT_FATAL;
    } else if (!resident->has_answered) {
        result = ATTEMPT_UNREACHABLE;
    }
    resident->child = NULL;
    leave(resident,
          (Attempt){.result = result, .status = exchange->status, .reply = "", .problem = problem});
}

static void break_off(Resident *resident, const char *why)
{
    resident->ending = true;
    child_break_off(resident->child, why);
}

/* True if the line is the reply. */
static bool hear_line(Resident *resident, const char *line)
{
    LineKind kind = resident->model->program->dialect->classify(line);

    if (*line != '\0') {
        g_free(resident->said);
        resident->said = g_strdup(line);
    }
    if (kind == LINE_CHATTER) {
        return false;
    }
    if (resident->answers_due == 0) {
        /* Between attempts, this puts the reply that was just taken in doubt. */
        if (resident->done == NULL) {
            g_hash_table_add(resident->residents->unruly, (Model *)resident->model);
        }
        break_off(resident, "the program gave more answers than it was asked for");
    } else if (kind == LINE_REFUSAL) {
        break_off(resident, "the program refused a command");
    }
    return !resident->ending && --resident->answers_due == 0;
}

static void on_output(const GString *output, void *context)
{
    Resident *resident = context;
    g_autofree char *reply = NULL;

    while (!resident->ending) {
        const char *begin = output->str + resident->read;
        const char *end = memchr(begin, '\n', output->len - resident->read);

        if (end == NULL) {
            break;
        }
        g_autofree char *line = g_strstrip(g_utf8_make_valid(begin, end - begin));

        resident->read += end + 1 - begin;
        if (hear_line(resident, line)) {
            reply = g_steal_pointer(&line);
        }
    }
    if (reply != NULL && !resident->ending) {
        resident->has_answered = true;
        child_stop_clock(resident->child);
        finish(resident, (Attempt){.result = ATTEMPT_REPLIED, .reply = reply});
    }
}

static void start(Resident *resident)
{
    const Program *program = resident->model->program;
    g_auto(GStrv) environment = keys_scrubbed_environment();
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_autofree char *seat = g_strdup_printf("%d", resident->seat);

    g_strv_builder_addv(builder, (const char **)program->arguments);
    if (program->dialect->takes_seat) {
        g_strv_builder_add(builder, seat);
    }
    g_auto(GStrv) arguments = g_strv_builder_end(builder);
    resident->child = child_start(&(ChildCommand){.arguments = arguments,
                                                  .environment = environment,
                                                  .folder = program->folder,
                                                  .timeout = resident->model->settings.timeout,
                                                  .listen = on_output},
                                  on_end, resident);
}

static bool can_answer(const Resident *resident, const Request *request)
{
    return resident->model == request->model && resident->done == NULL &&
           !child_is_ending(resident->child) &&
           (resident->seat == request->seat || !request->model->program->dialect->takes_seat);
}

static Heard has_heard(const Resident *resident, const Request *request)
{
    if (resident->script == NULL) {
        return HEARD_NOTHING;
    }
    return g_str_has_prefix(request->script, resident->script) &&
                   !g_str_equal(request->script, resident->script)
               ? HEARD_BEGINNING
               : HEARD_OTHER;
}

/* One that is in this very game, or else the one whose game is likeliest to be over. */
static Resident *find_free(const Residents *residents, const Request *request)
{
    Resident *found = NULL;

    for (const GList *link = residents->all.head; link != NULL; link = link->next) {
        if (can_answer(link->data, request) &&
            (found == NULL || has_heard(link->data, request) == HEARD_BEGINNING)) {
            found = link->data;
        }
    }
    return found;
}

static void tell(Resident *resident, const Request *request)
{
    Heard heard = has_heard(resident, request);
    const char *news = request->script + (heard == HEARD_BEGINNING ? strlen(resident->script) : 0);
    g_autoptr(GString) text = g_string_new(NULL);

    resident->answers_due = request->model->program->dialect->tell(news, heard, text);
    g_free(resident->script);
    g_free(resident->said);
    resident->script = g_strdup(request->script);
    resident->said = g_strdup("");
    child_tell(resident->child, text->str, resident->read);
    resident->read = 0;
}

static const char *find_refusal(const Residents *residents, const Request *request)
{
    if (request->script == NULL) {
        return "its protocol has no way to describe this position";
    }
    return g_hash_table_contains(residents->unruly, request->model)
               ? "the program answered when nothing was asked; check its protocol"
               : NULL;
}

static gboolean turn_away(void *data)
{
    Resident *resident = data;

    resident->idle = 0;
    leave(resident, (Attempt){.result = ATTEMPT_FATAL, .reply = "", .problem = resident->refusal});
    return G_SOURCE_REMOVE;
}

void residents_ask(Residents *residents, const Request *request, AttemptDone done, void *context)
{
    const char *refusal = find_refusal(residents, request);
    Resident *resident = refusal == NULL ? find_free(residents, request) : NULL;

    if (resident == NULL) {
        resident = g_new(Resident, 1);
        *resident = (Resident){residents, request->model, request->seat, .refusal = refusal};
    }
    g_queue_remove(&residents->all, resident);
    g_queue_push_tail(&residents->all, resident);
    resident->done = done;
    resident->context = context;
    resident->asked_at = g_get_monotonic_time();
    if (refusal != NULL) {
        resident->idle = g_timeout_add(0, turn_away, resident);
        return;
    }
    if (resident->child == NULL) {
        start(resident);
    }
    tell(resident, request);
}
