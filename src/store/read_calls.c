#include "store/read_calls.h"

#include "store/sql.h"

static Explanation *read_explanation(sqlite3_stmt *row, int first)
{
    const Explanation explanation = {
        .phase = g_intern_string(sql_text(row, first)),
        .move = sql_copy_text(row, first + 1),
        .reason = sql_copy_text(row, first + 2),
        .confidence = sql_real(row, first + 3),
        .option_count = sqlite3_column_int(row, first + 4),
        .option_picked = sqlite3_column_int(row, first + 5),
        .handed_over = sqlite3_column_int(row, first + 6),
        .defaulted = sqlite3_column_int(row, first + 7),
        .illegal = sqlite3_column_int(row, first + 8),
        .unreadable = sqlite3_column_int(row, first + 9),
        .cut_off = sqlite3_column_int(row, first + 10),
        .refused = sqlite3_column_int(row, first + 11),
        .details = json_loads(sql_text(row, first + 12), 0, NULL),
    };

    return g_memdup2(&explanation, sizeof explanation);
}

static bool read_decision(const Store *store, sqlite3_stmt *row, void *item)
{
    DecisionRow *decision = item;

    *decision = (DecisionRow){
        .key = {sqlite3_column_int64(row, 0), sqlite3_column_int(row, 1),
                sqlite3_column_int(row, 2)},
        .turn = sqlite3_column_int(row, 3),
        .player = sqlite3_column_int(row, 4),
        .seconds = sqlite3_column_double(row, 5),
        .cost = sqlite3_column_double(row, 6),
        .explanation = read_explanation(row, 7),
    };
    return sql_is_seat(store, decision->key.seat) && (guint)decision->player < store->players->len;
}

GArray *store_read_decisions(const Store *store, int64_t game, GError **error)
{
    static const SqlList list = {sizeof(DecisionRow), read_decision, "a decision cannot be read",
                                 (GDestroyNotify)decision_row_clear};

    return sql_list(store, &list, error,
                    "SELECT game, seat, decision, turn, player, seconds, cost_usd, phase, move,"
                    " reason, confidence, options, coalesce(option_picked, -1), handed_over,"
                    " defaulted, illegal, unreadable, cut_off, refused, details FROM decisions"
                    " WHERE game = ? ORDER BY turn, seat",
                    "l", game);
}

static bool add_cost(sqlite3_stmt *row, void *dollars, GError **error)
{
    return sql_add_real(row, (double *)dollars + sqlite3_column_int(row, 1), error);
}

bool store_add_up_costs(const Store *store, int64_t game, double dollars[MAX_SEATS], GError **error)
{
    return sql_each(store, add_cost, dollars, error,
                    "SELECT cost_usd, seat FROM decisions WHERE game = ? AND seat BETWEEN 0 AND ?"
                    " ORDER BY seat, decision",
                    "li", game, MAX_SEATS - 1);
}

static bool read_call(G_GNUC_UNUSED const Store *store, sqlite3_stmt *row, void *item)
{
    StoredCall *call = item;

    *call = (StoredCall){
        .step = sqlite3_column_int(row, 0),
        .attempt = sqlite3_column_int(row, 1),
        .model = sql_copy_text(row, 2),
        .model_version = sql_copy_text(row, 3),
        .sent_at = sql_copy_text(row, 4),
        .result = sql_copy_text(row, 5),
        .used = sqlite3_column_int(row, 6),
        .problem = sql_copy_text(row, 7),
        .status = sql_real(row, 8),
        .seconds = sql_real(row, 9),
        .cost = sql_real(row, 10),
        .input_tokens = sql_real(row, 11),
        .cached_tokens = sql_real(row, 12),
        .output_tokens = sql_real(row, 13),
        .reasoning_tokens = sql_real(row, 14),
        .request = sql_copy_text(row, 15),
        .reply = sql_copy_text(row, 16),
    };
    return call->model != NULL;
}

static void clear_call(void *item)
{
    StoredCall *call = item;

    g_free(call->model);
    g_free(call->model_version);
    g_free(call->sent_at);
    g_free(call->result);
    g_free(call->problem);
    g_free(call->request);
    g_free(call->reply);
}

GArray *store_read_calls(const Store *store, const CallKey *decision, GError **error)
{
    static const SqlList list = {sizeof(StoredCall), read_call, "a call cannot be read",
                                 clear_call};

    return sql_list(store, &list, error,
                    "SELECT step, attempt, model, model_version, sent_at, result, used, problem,"
                    " status, seconds, cost_usd, input_tokens, cached_tokens, output_tokens,"
                    " reasoning_tokens, request, reply FROM call_log"
                    " WHERE game = ? AND seat = ? AND decision = ? ORDER BY step, attempt",
                    "lii", decision->game, decision->seat, decision->decision);
}

bool store_read_last_call_id(const Store *store, int64_t *id, GError **error)
{
    return sql_each(store, sql_keep_integer, id, error, "SELECT max(id) FROM calls", "");
}

static bool read_longest_reply(const Store *store, sqlite3_stmt *row, void *item)
{
    LongestReply *reply = item;

    *reply = (LongestReply){sqlite3_column_int(row, 0), g_intern_string(sql_text(row, 1)),
                            CLAMP(sqlite3_column_int(row, 2), 0, G_MAXINT / 2)};
    return (guint)reply->player < store->players->len;
}

GArray *store_read_longest_replies(const Store *store, GError **error)
{
    static const SqlList list = {sizeof(LongestReply), read_longest_reply, "a call cannot be read",
                                 NULL};

    return sql_list(store, &list, error,
                    "SELECT player, model, max(iif(result = 'replied', output_tokens, 0))"
                    " FROM attempts WHERE player IN (SELECT player FROM outcomes"
                    " CROSS JOIN calls ON id = call WHERE result = 'cut-off')"
                    " GROUP BY player, model HAVING max(result = 'cut-off')",
                    "");
}
