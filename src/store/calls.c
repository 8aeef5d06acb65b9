#include "store/calls.h"

#include <math.h>

#include "store/requests.h"
#include "store/sql.h"

static const char *const result_names[] = {
    [ATTEMPT_REPLIED] = "replied",           [ATTEMPT_CUT_OFF] = "cut-off",
    [ATTEMPT_RATE_LIMITED] = "rate-limited", [ATTEMPT_FAULT] = "fault",
    [ATTEMPT_UNREACHABLE] = "unreachable",   [ATTEMPT_FATAL] = "fatal",
};

bool store_add_call(Store *store, const CallRow *call, GError **error)
{
    const CallKey *key = &call->key;
    const Request *request = call->request;

    return sql_execute(store, error, "INSERT INTO calls VALUES (?,?,?,?,?,?,?,?,?,?,?)",
                       "lliiiiittrr", call->id, key->game, key->seat, key->decision, key->step,
                       call->attempt, call->player, call->model, request->hash,
                       (double)g_get_real_time() / G_USEC_PER_SEC, request->worst_cost) &&
           store_add_request(store, call->id, request->body, error);
}

bool store_remove_call(Store *store, int64_t call, GError **error)
{
    return sql_execute(store, error, "DELETE FROM calls WHERE id = ?", "l", call) &&
           store_remove_request(store, call, error);
}

bool store_add_outcome(Store *store, int64_t call, const Attempt *attempt, bool used,
                       GError **error)
{
    const TokenCounts *tokens = &attempt->tokens;

    return sql_execute(store, error, "INSERT INTO outcomes VALUES (?,?,?,?,?,?,?,?,?,?,?,?)",
                       "ltiirriiiitt", call, result_names[attempt->result], (int)used,
                       attempt->status, attempt->cost_known ? attempt->cost : NAN, attempt->seconds,
                       tokens->input, tokens->cached, tokens->output, tokens->reasoning,
                       attempt->version, attempt->problem) &&
           sql_execute(store, error, "INSERT INTO replies VALUES (?, ?)", "lt", call,
                       attempt->reply);
}

bool store_add_decision(Store *store, const DecisionRow *decision, GError **error)
{
    const CallKey *key = &decision->key;
    const Explanation *why = decision->explanation;

    if (why == NULL) {
        return sql_execute(
            store, error,
            "UPDATE decisions SET dealt_in = 1 WHERE game = ? AND seat = ? AND decision = ?", "lii",
            key->game, key->seat, key->decision);
    }

    g_autofree char *details = why->details != NULL ? json_to_line(why->details) : NULL;
    return sql_execute(store, error,
                       "INSERT OR REPLACE INTO decisions"
                       " VALUES (?,?,?,?,?,?,?,?,nullif(?, -1),?,?,?,0,?,?,?,?,?,?,?,?,?)",
                       "liiiittiiriiiiiirrtti", key->game, key->seat, key->decision, decision->turn,
                       decision->player, why->phase, why->move, why->option_count,
                       why->option_picked, why->confidence, (int)why->handed_over,
                       (int)why->defaulted, why->illegal, why->unreadable, why->cut_off,
                       why->refused, decision->seconds, decision->cost, why->reason, details,
                       explanation_invalid_answers(why));
}

void decision_row_clear(DecisionRow *decision)
{
    g_clear_pointer(&decision->explanation, explanation_free);
}

bool store_set_waiting(Store *store, int64_t game, const Action *actions, size_t count,
                       GError **error)
{
    return sql_execute(store, error, "INSERT OR REPLACE INTO waiting_games VALUES (?, ?)", "lb",
                       game, actions, count);
}

bool store_clear_waiting(Store *store, int64_t game, GError **error)
{
    return sql_execute(store, error, "DELETE FROM waiting_games WHERE id = ?", "l", game);
}
