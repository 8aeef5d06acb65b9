#include "calls/sender.h"

#include "base/error.h"
#include "providers/model.h"
#include "providers/transport/inbox.h"

enum { MOST_GAMES_SET_ASIDE = 8 };

bool sender_may_send(const Sender *sender, const Request *request)
{
    return !sender->stopped && !(sender->out_of_money && request->worst_cost > 0);
}

/* An engine's answer is free to ask for again, and often takes less time than a sync. */
static WriteUrgency urgency_of(const Call *call)
{
    return call->row.request->script != NULL ? WRITE_SOON : WRITE_SYNCED;
}

static void settle(Call *call, const Attempt *attempt, double charge)
{
    call_queues_release(&call->queued, attempt, g_get_monotonic_time());
    budget_settle(call->sender->setup.budget, call->row.request->worst_cost, charge);
    forecast_charge(call->sender->setup.forecast, call->row.key.game,
                    (CallCharge){charge, call->used, call->used && call->row.key.step == 0});
}

/* Ends a call that was in flight, and tells the runner. */
static void end_call(Call *call, const GError *error)
{
    Sender *sender = call->sender;

    sender->in_flight--;
    g_hash_table_remove(sender->calls, call);
    if (error != NULL) {
        sender->setup.failed(error, sender->setup.context);
    }
    sender->setup.changed(sender->setup.context);
}

static gboolean end_backoff(void *data)
{
    Call *call = data;

    call->backoff = 0;
    call_queues_push(call->sender->queues, &call->queued);
    call->sender->setup.changed(call->sender->setup.context);
    return G_SOURCE_REMOVE;
}

/* False if the fault is not this request's own, or too many have met it for that to be likely. */
static bool set_aside(const Call *call, const GError *error)
{
    Sender *sender = call->sender;
    int status = call->attempt.status;

    if (call->attempt.result != ATTEMPT_FATAL || sender->games_set_aside == MOST_GAMES_SET_ASIDE ||
        (status != 400 && status != 403 && status != 413 && status != 422)) {
        return false;
    }
    if (sender->games_set_aside++ == 0) {
        sender->rejection = g_error_copy(error);
        g_prefix_error(&sender->rejection, "game %lld: ", (long long)call->row.key.game);
    }
    forecast_pause(sender->setup.forecast, call->row.key.game);
    return true;
}

static void try_again(Call *call)
{
    Sender *sender = call->sender;
    g_autoptr(GError) error = NULL;
    double wait;

    if (!retry_plan(&call->retries, call->row.request, &call->attempt,
                    call_queues_account(&call->queued), sender->setup.patience,
                    g_get_monotonic_time(), &wait, &error)) {
        g_prefix_error(&error, "%s: ",
                       player_name(sender->setup.experiment->players->pdata[call->row.player]));
        end_call(call, set_aside(call, error) ? NULL : error);
        return;
    }
    call->stage = CALL_WAITING;
    call->row.attempt++;
    /* After a cut-off it goes before younger calls, which would buy the same cut-off. */
    if (wait == 0) {
        call_queues_push(sender->queues, &call->queued);
    } else {
        call->backoff = g_timeout_add((guint)(wait * 1000), end_backoff, call);
    }
    sender->in_flight--;
    sender->setup.changed(sender->setup.context);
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
    const CallerSetup *setup = &call->sender->setup;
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
    if (error != NULL || call->used || !sender_may_send(call->sender, call->row.request)) {
        end_call(call, error);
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
    retry_drop_long_waits(&call->attempt, call->sender->setup.patience);
    token_caps_learn(call->sender->caps, call->row.request, attempt);
    call->attempt.reply = keep_text(call, attempt->reply != NULL ? attempt->reply : "");
    call->attempt.problem = keep_text(call, attempt->problem);
    call->attempt.version = keep_text(call, attempt->version);
    call->used =
        attempt->result == ATTEMPT_REPLIED ||
        (attempt->result == ATTEMPT_CUT_OFF && model_counts_cut_off(call->row.request->model));
    call->stage = CALL_WRITING;
    writer_submit(call->sender->setup.writer, urgency_of(call), write_outcome, outcome_written,
                  call);
}

static bool write_withdrawal(Store *store, void *call, GError **error)
{
    return store_remove_call(store, ((const Call *)call)->row.id, error);
}

static void withdrawal_written(void *call, const GError *error)
{
    settle(call, NULL, 0);
    end_call(call, error);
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
    Sender *sender = call->sender;

    if (error != NULL) {
        withdrawal_written(call, error);
    } else if (!sender_may_send(sender, call->row.request)) {
        writer_submit(sender->setup.writer, WRITE_SYNCED, write_withdrawal, withdrawal_written,
                      call);
    } else {
        call->stage = CALL_SENT;
        transport_send(sender->transport, call->row.request, attempt_done, call);
    }
}

void sender_start(Call *call, gint64 now)
{
    Sender *sender = call->sender;

    call_queues_take(&call->queued, now);
    budget_reserve(sender->setup.budget, call->row.request->worst_cost);
    sender->in_flight++;
    call->row.id = ++sender->setup.last_call_id;
    call->stage = CALL_WRITING;
    writer_submit(sender->setup.writer, urgency_of(call), write_reservation, reservation_written,
                  call);
}

/* Nobody knows when a person would answer, and asking again costs nothing. */
static void withdraw_if_to_human(void *data, G_GNUC_UNUSED void *value, G_GNUC_UNUSED void *context)
{
    Call *call = data;

    if (call->stage == CALL_SENT && model_is_human(call->row.request->model)) {
        inbox_withdraw();
        call->stage = CALL_WRITING;
        writer_submit(call->sender->setup.writer, WRITE_SYNCED, write_withdrawal,
                      withdrawal_written, call);
    }
}

void sender_withdraw_from_humans(Sender *sender)
{
    g_hash_table_foreach(sender->calls, withdraw_if_to_human, NULL);
}

static gboolean abandon_if_sent(void *data, G_GNUC_UNUSED void *value, G_GNUC_UNUSED void *context)
{
    Call *call = data;

    if (call->stage != CALL_SENT) {
        return FALSE;
    }
    settle(call, NULL, call->row.request->worst_cost);
    call->sender->in_flight--;
    return TRUE;
}

void sender_abandon(Sender *sender)
{
    g_clear_pointer(&sender->transport, transport_free);
    g_hash_table_foreach_remove(sender->calls, abandon_if_sent, NULL);
}
