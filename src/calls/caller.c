#include "calls/caller.h"

#include "calls/sender.h"
#include "providers/model.h"

enum { MOST_IN_FLIGHT = 4096 };

/* Disk space set aside for each call in flight, so that a disk that fills up loses no answer. */
enum { ROOM_FOR_A_CALL = 64 * 1024 };

struct Caller {
    Sender sender;
    int most_in_flight;
    Hold hold;
    guint timer;
};

static void call_free(void *data)
{
    Call *call = data;

    g_clear_handle_id(&call->backoff, g_source_remove);
    g_clear_pointer(&call->texts, g_string_chunk_free);
    g_free(call);
}

Caller *caller_new(const CallerSetup *setup)
{
    Caller *caller = g_new0(Caller, 1);
    int wanted = setup->experiment->concurrency;

    caller->sender.setup = *setup;
    caller->sender.queues = call_queues_new();
    caller->sender.caps = token_caps_new(setup->experiment, setup->longest_replies);
    caller->sender.calls = g_hash_table_new_full(NULL, NULL, call_free, NULL);
    caller->sender.transport = transport_new();
    caller->most_in_flight =
        MIN(wanted > 0 ? wanted : MOST_IN_FLIGHT, transport_capacity(caller->sender.transport));
    return caller;
}

void caller_free(Caller *caller)
{
    g_assert(caller->sender.in_flight == 0);
    caller_abandon(caller);
    g_hash_table_unref(caller->sender.calls);
    call_queues_free(caller->sender.queues);
    token_caps_free(caller->sender.caps);
    g_clear_error(&caller->sender.rejection);
    g_free(caller);
}

CallerLoad caller_load(const Caller *caller)
{
    return (CallerLoad){(int)g_hash_table_size(caller->sender.calls) - caller->sender.in_flight,
                        caller->sender.in_flight, caller->hold};
}

const GError *caller_rejection(const Caller *caller)
{
    return caller->sender.rejection;
}

bool caller_is_out_of_money(const Caller *caller)
{
    return caller->sender.out_of_money;
}

void caller_ask(Caller *caller, Match *match)
{
    if (caller->sender.stopped) {
        return;
    }
    for (SeatSet seats = match_waiting(match); seats != 0; seats &= seats - 1) {
        SeatQuestion question = match_seat_question(match, seat_set_first(seats));

        if (!sender_may_send(&caller->sender, question.request)) {
            continue;
        }

        Call *call = g_new(Call, 1);
        *call = (Call){
            .queued = {.game = question.key.game, .request = question.request},
            .sender = &caller->sender,
            .match = match,
            .row = {.key = question.key,
                    .attempt = question.earlier_attempts,
                    .player = question.player,
                    .model = model_name(question.request->model),
                    .request = question.request},
            .retries.cut_off_at = question.cut_off_at,
        };
        g_hash_table_add(caller->sender.calls, call);
        call_queues_push(caller->sender.queues, &call->queued);
    }
}

static gboolean wake_up(void *data)
{
    Caller *caller = data;

    caller->timer = 0;
    caller->sender.setup.changed(caller->sender.setup.context);
    return G_SOURCE_REMOVE;
}

static bool disk_has_room(Caller *caller)
{
    g_autoptr(GError) error = NULL;

    if (!writer_reserve_room(caller->sender.setup.writer,
                             (caller->sender.in_flight + 1L) * ROOM_FOR_A_CALL, &error)) {
        caller->sender.setup.failed(error, caller->sender.setup.context);
    }
    return error == NULL;
}

static gboolean waits_in_vain(void *data, G_GNUC_UNUSED void *value, G_GNUC_UNUSED void *context)
{
    const Call *call = data;

    return call->stage == CALL_WAITING && !sender_may_send(call->sender, call->row.request);
}

static void drop_waiting_calls(Caller *caller)
{
    call_queues_clear(caller->sender.queues, !caller->sender.stopped);
    g_hash_table_foreach_remove(caller->sender.calls, waits_in_vain, NULL);
}

static void run_out_of_money(Caller *caller)
{
    if (!caller->sender.out_of_money) {
        caller->sender.out_of_money = true;
        drop_waiting_calls(caller);
    }
}

void caller_dispatch(Caller *caller)
{
    const Sender *sender = &caller->sender;
    Budget *budget = sender->setup.budget;
    int64_t last_paid_game = forecast_horizon(sender->setup.forecast, budget_left(budget));
    gint64 now = g_get_monotonic_time();
    gint64 wake_at = G_MAXINT64;
    QueuedCall *queued;

    if (!sender->setup.spends_all &&
        forecast_is_hopeless(sender->setup.forecast, budget_left(budget))) {
        run_out_of_money(caller);
    }
    caller->hold = HOLD_NONE;
    while (sender->in_flight < caller->most_in_flight &&
           (queued = call_queues_peek(sender->queues, last_paid_game, now, &wake_at)) != NULL) {
        /* The request is the match's, but nothing else reads it while the match waits. */
        token_caps_fit(sender->caps, (Request *)queued->request, &((Call *)queued)->retries,
                       budget_left(budget));

        BudgetAnswer answer = budget_ask(budget, queued->request->worst_cost);

        if (answer == BUDGET_SPENT) {
            run_out_of_money(caller);
        } else if (answer == BUDGET_WAITS) {
            /* Cheaper calls of younger games must not keep this one waiting. */
            last_paid_game = 0;
            caller->hold = HOLD_RESERVATIONS;
        } else if (disk_has_room(caller)) {
            sender_start((Call *)queued, now);
        }
    }
    g_clear_handle_id(&caller->timer, g_source_remove);
    if (wake_at != G_MAXINT64) {
        caller->hold = HOLD_RATE_LIMIT;
        caller->timer = g_timeout_add((guint)((wake_at - now) / 1000 + 1), wake_up, caller);
    }
}

void caller_stop(Caller *caller)
{
    caller->sender.stopped = true;
    drop_waiting_calls(caller);
    sender_withdraw_from_humans(&caller->sender);
    g_clear_handle_id(&caller->timer, g_source_remove);
}

void caller_abandon(Caller *caller)
{
    caller_stop(caller);
    sender_abandon(&caller->sender);
}
