/* transport_bench URL IN_FLIGHT CALLS: keeps so many calls in flight to the mock at URL, each
 * built, sent and read, and prints what the client alone spent. */
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>

#include "providers/question.h"
#include "providers/transport/transport.h"

typedef struct {
    Transport *transport;
    const Model *model;
    const Query *query;
    long unsent, unanswered;
} Bench;

typedef struct {
    Bench *bench;
    Request *request;
} Slot;

static void on_attempt(const Attempt *attempt, void *context);

static void send_next(Slot *slot)
{
    Bench *bench = slot->bench;

    g_clear_pointer(&slot->request, request_free);
    if (bench->unsent-- > 0) {
        slot->request = request_new(bench->model, bench->query);
        transport_send(bench->transport, slot->request, on_attempt, slot);
    }
}

static void on_attempt(const Attempt *attempt, void *context)
{
    Slot *slot = context;
    g_autoptr(Reply) reply = reply_read(slot->bench->model, slot->bench->query, attempt->reply);

    if (reply->status != REPLY_ANSWERED) {
        g_error("a call failed: %s", attempt->problem != NULL ? attempt->problem : attempt->reply);
    }
    slot->bench->unanswered--;
    send_next(slot);
}

static void print_usage_since(gint64 started, long in_flight, long calls)
{
    double seconds = (double)(g_get_monotonic_time() - started) / 1e6;
    struct rusage usage;

    getrusage(RUSAGE_SELF, &usage);
    double cpu_us = 1e6 * (double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
                    (double)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec);
    printf("%5ld in flight: %6.0f calls/s, %4.0f us of CPU a call, peak %4.0f MB\n", in_flight,
           (double)calls / seconds, cpu_us / (double)calls, (double)usage.ru_maxrss / 1024);
}

int main(int argc, char **argv)
{
    static const QuestionOption options[] = {{"1m", NULL}, {"2m", NULL},  {"3p", NULL},
                                             {"4p", NULL}, {"5s", NULL},  {"6s", NULL},
                                             {"7s", NULL}, {"east", NULL}};
    static const Question question = {QUESTION_CHOICE, "move", "Which?", options,
                                      G_N_ELEMENTS(options)};
    g_autofree char *text = g_strnfill(1000, 'x');
    Query query = {
        .system = text, .text = text, .questions = &question, .question_count = 1, .reason = true};
    g_autoptr(Model) model = model_new("openai/mock", NULL);
    g_autoptr(json_t) url = json_string(argv[1]);

    if (argc != 4 || !model_set(model, "base_url", url, NULL)) {
        g_printerr("usage: transport_bench URL IN_FLIGHT CALLS\n");
        return 2;
    }
    long in_flight = strtol(argv[2], NULL, 10);
    long calls = strtol(argv[3], NULL, 10);
    g_autoptr(Transport) transport = transport_new();
    g_autofree Slot *slots = g_new0(Slot, in_flight);
    Bench bench = {transport, model, &query, calls, calls};
    gint64 started = g_get_monotonic_time();

    for (long i = 0; i < in_flight; i++) {
        slots[i].bench = &bench;
        send_next(&slots[i]);
    }
    while (bench.unanswered > 0) {
        g_main_context_iteration(NULL, TRUE);
    }
    print_usage_since(started, in_flight, calls);
    return 0;
}
