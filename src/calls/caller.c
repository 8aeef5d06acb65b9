#include "calls/caller.h"

#include <sys/resource.h>

#include "base/error.h"
#include "calls/call_queues.h"
#include "calls/token_caps.h"
#include "providers/model.h"
#include "providers/transport/inbox.h"

enum { MOST_IN_FLIGHT = 4096, SPARE_DESCRIPTORS = 64, MOST_GAMES_SET_ASIDE = 8 };

/* Disk space set aside for each call in flight, so that a disk that fills up loses no answer. */
enum { ROOM_FOR_A_CALL = 64 * 1024 };

typedef enum { CALL_WAITING, CALL_WRITING, CALL_SENT } CallStage;

typedef struct {
    QueuedCall queued;
    Caller *caller;
    Match *match;
    CallStage stage;
    CallRow row;
    Retries retries;
    guint backoff;

    /* The latest attempt; `texts` owns its strings. */
    Attempt attempt;
    GStringChunk *texts;
    bool used;
} Call;

struct Caller {
    CallerSetup setup;
    Transport *transport;
    CallQueues *queues;
    TokenCaps *caps;
    GHashTable *calls;
    int in_flight, most_in_flight;
    Hold hold;
    guint alarm;
    bool stopped, out_of_money;
    int games_set_aside;
    GError *rejection;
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

    caller->setup = *setup;
    caller->queues = call_queues_new();
    caller->caps = token_caps_new(setup->experiment, setup->longest_replies);
    caller->calls = g_hash_table_new_full(NULL, NULL, call_free, NULL);
    return caller;
}

/* Put off until the first call, since a run of bots should not pay for starting libcurl. */
static void start_transport(Caller *caller)
{
    int wanted = caller->setup.experiment->concurrency;
    struct rlimit files;

    caller->transport = transport_new();
    getrlimit(RLIMIT_NOFILE, &files);
    caller->most_in_flight =
        (int)MIN((rlim_t)(wanted > 0 ? wanted : MOST_IN_FLIGHT),
                 MAX(files.rlim_cur, SPARE_DESCRIPTORS + 1) - SPARE_DESCRIPTORS);
}

void caller_free(Caller *caller)
{
    g_assert(caller->in_flight == 0);
    caller_abandon(caller);
    g_hash_table_unref(caller->calls);
    call_queues_free(caller->queues);
    token_caps_free(caller->caps);
    g_clear_error(&caller->rejection);
    g_free(caller);
}

CallerLoad caller_load(const Caller *caller)
{
    return (CallerLoad){(int)g_hash_table_size(caller->calls) - caller->in_flight,
                        caller->in_flight, caller->hold};
}

const GError *caller_rejection(const Caller *caller)
{
    return caller->rejection;
}

bool caller_is_out_of_money(const Caller *caller)
{
    return caller->out_of_money;
}

static bool may_send(const Caller *caller, const Request *request)
{
    return !caller->stopped && !(caller->out_of_money && request->worst_cost > 0);
}

void caller_ask(Caller *caller, Match *match)
{
    if (caller->stopped) {
        return;
    }
    if (caller->transport == NULL) {
        start_transport(caller);
    }
    for (SeatSet seats = match_waiting(match); seats != 0; seats &= seats - 1) {
        SeatQuestion question = match_seat_question(match, seat_set_first(seats));

        if (!may_send(caller, question.request)) {
            continue;
        }

        Call *call = g_new(Call, 1);
        *call = (Call){
            .queued = {.game = question.key.game, .request = question.request},
            .caller = caller,
            .match = match,
            .row = {.key = question.key,
                    .attempt = question.earlier_attempts,
                    .player = question.player,
                    .model = model_name(question.request->model),
                    .request = question.request},
            .retries.cut_off_at = question.cut_off_at,
        };
        g_hash_table_add(caller->calls, call);
        call_queues_push(caller->queues, &call->queued);
    }
}

/* An engine's answer is free to ask for again, and often takes less time than a sync. */
static WriteUrgency urgency_of(const Call *call)
{
    return call->row.request->script != NULL ? WRITE_SOON : WRITE_SYNCED;
}

static void settle(Call *call, const Attempt *attempt, double charge)
{
    call_queues_release(&call->queued, attempt, g_get_monotonic_time());
    budget_settle(call->caller->setup.budget, call->row.request->worst_cost, charge);
    forecast_charge(call->caller->setup.forecast, call->row.key.game,
                    (CallCharge){charge, call->used, call->used && call->row.key.step == 0});
}

/* Ends a call that was in flight, and tells the runner. */
static void retire(Call *call, const GError *error)
{
    Caller *caller = call->caller;

    caller->in_flight--;
    g_hash_table_remove(caller->calls, call);
    if (error != NULL) {
        caller->setup.failed(error, caller->setup.context);
    }
    caller->setup.changed(caller->setup.context);
}

static gboolean end_backoff(void *data)
{
    Call *call = data;

    call->backoff = 0;
    call_queues_push(call->caller->queues, &call->queued);
    call->caller->setup.changed(call->caller->setup.context);
    return G_SOURCE_REMOVE;
}

/* False if the fault is not this request's own, or too many have met it for that to be likely. */
static bool set_aside(const Call *call, const GError *error)
{
    Caller *caller = call->caller;
    int status = call->attempt.status;

    if (call->attempt.result != ATTEMPT_FATAL || caller->games_set_aside == MOST_GAMES_SET_ASIDE ||
        (status != 400 && status != 403 && status != 413 && status != 422)) {
        return false;
    }
    if (caller->games_set_aside++ == 0) {
        caller->rejection = g_error_copy(error);
        g_prefix_error(&caller->rejection, "game %lld: ", (long long)call->row.key.game);
    }
    forecast_pause(caller->setup.forecast, call->row.key.game);
    return true;
}

static void try_again(Call *call)
{
    Caller *caller = call->caller;
    g_autoptr(GError) error = NULL;
    double wait;

    if (!retry_plan(&call->retries, call->row.request, &call->attempt,
                    call_queues_account(&call->queued), caller->setup.patience,
                    g_get_monotonic_time(), &wait, &error)) {
        g_prefix_error(&error, "%s: ",
                       player_name(caller->setup.experiment->players->pdata[call->row.player]));
        retire(call, set_aside(call, error) ? NULL : error);
        return;
    }
    call->stage = CALL_WAITING;
    call->row.attempt++;
    /* After a cut-off it goes before younger calls, which would buy the same cut-off. */
    if (wait == 0) {
        call_queues_push(caller->queues, &call->queued);
    } else {
        call->backoff = g_timeout_add((guint)(wait * 1000), end_backoff, call);
    }
    caller->in_flight--;
    caller->setup.changed(caller->setup.context);
}

static double charge_of(const Call *call)
{
    return call->attempt.cost_known ? call->attempt.cost : call->row.request->worst_cost;
}

static bool write_outcome(Store *store, void *data, GError **error)
{
    const Call *call = data;

    return store_add_outcome(store, call->row.id, &call->attempt, call->used, error);
}

/* The budget holds only while no call costs more than was reserved for it. */
static bool check_charge(const Call *call, GError **error)
{
    double reserved = call->row.request->worst_cost;

    return reserved == 0 || charge_of(call) <= reserved ||
           fail_with(
               error, MAGURE_ERROR_STOPPED,
               "%s billed $%.3g for a call that could cost at most $%.3g, so the budget would not "
               "hold; check the player's price, and whether the server needs another "
               "max_tokens_field",
               call->row.model, charge_of(call), reserved);
}

static void outcome_written(void *data, const GError *error)
{
    Call *call = data;
    const CallerSetup *setup = &call->caller->setup;
    g_autoptr(GError) overcharge = NULL;

    settle(call, &call->attempt, charge_of(call));
    if (!check_charge(call, &overcharge)) {
        setup->failed(overcharge, setup->context);
    }
    if (error == NULL && call->used) {
        match_give_reply(call->match, call->row.key.seat, call->attempt.reply,
                         call->attempt.seconds, charge_of(call));
        if (match_waiting(call->match) == 0) {
            setup->answered(call->match, setup->context);
        }
    }
    if (error != NULL || call->used || !may_send(call->caller, call->row.request)) {
        retire(call, error);
    } else {
        try_again(call);
    }
}

static const char *keep_text(Call *call, const char *text)
{
    return text != NULL ? g_string_chunk_insert(call->texts, text) : NULL;
}

static void attempt_done(const Attempt *attempt, void *data)
{
    Call *call = data;

    g_clear_pointer(&call->texts, g_string_chunk_free);
    call->texts = g_string_chunk_new(64);
    call->attempt = *attempt;
    retry_drop_long_waits(&call->attempt, call->caller->setup.patience);
    token_caps_learn(call->caller->caps, call->row.request, attempt);
    call->attempt.reply = keep_text(call, attempt->reply != NULL ? attempt->reply : "");
    call->attempt.problem = keep_text(call, attempt->problem);
    call->attempt.version = keep_text(call, attempt->version);
    call->used =
        attempt->result == ATTEMPT_REPLIED ||
        (attempt->result == ATTEMPT_CUT_OFF && model_counts_cut_off(call->row.request->model));
    call->stage = CALL_WRITING;
    writer_submit(call->caller->setup.writer, urgency_of(call), write_outcome, outcome_written,
                  call);
}

static bool write_withdrawal(Store *store, void *call, GError **error)
{
    return store_remove_call(store, ((const Call *)call)->row.id, error);
}

static void withdrawal_written(void *call, const GError *error)
{
    settle(call, NULL, 0);
    retire(call, error);
}

static bool write_reservation(Store *store, void *data, GError **error)
{
    const Call *call = data;
    Record record = match_record(call->match);

    return store_add_call(store, &call->row, error) &&
           store_set_waiting(store, call->row.key.game, record.actions, record.action_count, error);
}

static void reservation_written(void *data, const GError *error)
{
    Call *call = data;
    Caller *caller = call->caller;

    if (error != NULL) {
        withdrawal_written(call, error);
    } else if (!may_send(caller, call->row.request)) {
        writer_submit(caller->setup.writer, WRITE_SYNCED, write_withdrawal, withdrawal_written,
                      call);
    } else {
        call->stage = CALL_SENT;
        transport_send(caller->transport, call->row.request, attempt_done, call);
    }
}

static void reserve(Call *call, gint64 now)
{
    Caller *caller = call->caller;

    call_queues_take(&call->queued, now);
    budget_reserve(caller->setup.budget, call->row.request->worst_cost);
    caller->in_flight++;
    call->row.id = ++caller->setup.last_call_id;
    call->stage = CALL_WRITING;
    writer_submit(caller->setup.writer, urgency_of(call), write_reservation, reservation_written,
                  call);
}

static gboolean ring_alarm(void *data)
{
    Caller *caller = data;

    caller->alarm = 0;
    caller->setup.changed(caller->setup.context);
    return G_SOURCE_REMOVE;
}

static bool disk_has_room(Caller *caller)
{
    g_autoptr(GError) error = NULL;

    if (!writer_reserve_room(caller->setup.writer, (caller->in_flight + 1L) * ROOM_FOR_A_CALL,
                             &error)) {
        caller->setup.failed(error, caller->setup.context);
    }
    return error == NULL;
}

static gboolean waits_in_vain(void *data, G_GNUC_UNUSED void *value, G_GNUC_UNUSED void *context)
{
    const Call *call = data;

    return call->stage == CALL_WAITING && !may_send(call->caller, call->row.request);
}

static void drop_waiting_calls(Caller *caller)
{
    call_queues_clear(caller->queues, !caller->stopped);
    g_hash_table_foreach_remove(caller->calls, waits_in_vain, NULL);
}

static void run_out_of_money(Caller *caller)
{
    if (!caller->out_of_money) {
        caller->out_of_money = true;
        drop_waiting_calls(caller);
    }
}

void caller_dispatch(Caller *caller)
{
    Budget *budget = caller->setup.budget;
    int64_t last_paid_game = forecast_horizon(caller->setup.forecast, budget_left(budget));
    gint64 now = g_get_monotonic_time();
    gint64 wake_at = G_MAXINT64;
    QueuedCall *queued;

    if (!caller->setup.spends_all &&
        forecast_is_hopeless(caller->setup.forecast, budget_left(budget))) {
        run_out_of_money(caller);
    }
    caller->hold = HOLD_NONE;
    while (caller->in_flight < caller->most_in_flight &&
           (queued = call_queues_peek(caller->queues, last_paid_game, now, &wake_at)) != NULL) {
        /* The request is the match's, but nothing else reads it while the match waits. */
        token_caps_fit(caller->caps, (Request *)queued->request, &((Call *)queued)->retries,
                       budget_left(budget));

        BudgetAnswer answer = budget_ask(budget, queued->request->worst_cost);

        if (answer == BUDGET_SPENT) {
            run_out_of_money(caller);
        } else if (answer == BUDGET_WAITS) {
            /* Cheaper calls of younger games must not keep this one waiting. */
            last_paid_game = 0;
            caller->hold = HOLD_RESERVATIONS;
        } else if (disk_has_room(caller)) {
            reserve((Call *)queued, now);
        }
    }
    g_clear_handle_id(&caller->alarm, g_source_remove);
    if (wake_at != G_MAXINT64) {
        caller->hold = HOLD_RATE_LIMIT;
        caller->alarm = g_timeout_add((guint)((wake_at - now) / 1000 + 1), ring_alarm, caller);
    }
}

/* Nobody knows when a person would answer, and asking again costs nothing. */
static void withdraw_if_to_human(void *data, G_GNUC_UNUSED void *value, G_GNUC_UNUSED void *context)
{
    Call *call = data;

    if (call->stage == CALL_SENT && model_is_human(call->row.request->model)) {
        inbox_withdraw();
        call->stage = CALL_WRITING;
        writer_submit(call->caller->setup.writer, WRITE_SYNCED, write_withdrawal,
                      withdrawal_written, call);
    }
}

void caller_stop(Caller *caller)
{
    caller->stopped = true;
    drop_waiting_calls(caller);
    g_hash_table_foreach(caller->calls, withdraw_if_to_human, NULL);
    g_clear_handle_id(&caller->alarm, g_source_remove);
}

static gboolean abandon_if_sent(void *data, G_GNUC_UNUSED void *value, G_GNUC_UNUSED void *context)
{
    Call *call = data;

    if (call->stage != CALL_SENT) {
        return FALSE;
    }
    settle(call, NULL, call->row.request->worst_cost);
    call->caller->in_flight--;
    return TRUE;
}

void caller_abandon(Caller *caller)
{
    caller_stop(caller);
    g_clear_pointer(&caller->transport, transport_free);
    g_hash_table_foreach_remove(caller->calls, abandon_if_sent, NULL);
}
