#include "store/history.h"

#include <stdlib.h>

#include "store/sql.h"

/* PastCall.rejected. A retry that was never answered binds nothing. */
#define REJECTED                                                                                   \
    "coalesce((SELECT next.request_hash = attempts.request_hash FROM attempts AS next"             \
    " WHERE next.used AND (next.game, next.seat, next.decision, next.step) ="                      \
    " (attempts.game, attempts.seat, attempts.decision, attempts.step + 1)),"                      \
    " (SELECT defaulted FROM decisions AS made WHERE (made.game, made.seat, made.decision) ="      \
    " (attempts.game, attempts.seat, attempts.decision)), 0)"

static void past_call_clear(void *call)
{
    g_free(((PastCall *)call)->reply);
}

void history_free(History *history)
{
    g_bytes_unref(history->actions);
    g_array_unref(history->calls);
    g_free(history);
}

static int compare_keys(const void *first, const void *second)
{
    const CallKey *a = first;
    const CallKey *b = second;

    if (a->seat != b->seat) {
        return a->seat < b->seat ? -1 : 1;
    }
    if (a->decision != b->decision) {
        return a->decision < b->decision ? -1 : 1;
    }
    return (a->step > b->step) - (a->step < b->step);
}

const PastCall *history_find(const History *history, const CallKey *key)
{
    guint index;

    return g_array_binary_search(history->calls, key, compare_keys, &index)
               ? &g_array_index(history->calls, PastCall, index)
               : NULL;
}

static bool read_game(sqlite3_stmt *row, void *histories, G_GNUC_UNUSED GError **error)
{
    int64_t id = sqlite3_column_int64(row, 0);
    History *history = g_new(History, 1);
    const void *actions = sqlite3_column_blob(row, 1);

    history->actions = g_bytes_new(actions, sqlite3_column_bytes(row, 1));
    history->calls = g_array_new(FALSE, TRUE, sizeof(PastCall));
    g_array_set_clear_func(history->calls, past_call_clear);
    g_hash_table_insert(histories, g_memdup2(&id, sizeof id), history);
    return true;
}

static bool read_attempt(sqlite3_stmt *row, void *histories, G_GNUC_UNUSED GError **error)
{
    CallKey key = {sqlite3_column_int64(row, 0), sqlite3_column_int(row, 1),
                   sqlite3_column_int(row, 2), sqlite3_column_int(row, 3)};
    GArray *calls = ((History *)g_hash_table_lookup(histories, &key.game))->calls;

    if (calls->len == 0 ||
        compare_keys(&key, &g_array_index(calls, PastCall, calls->len - 1).key) != 0) {
        g_array_set_size(calls, calls->len + 1);
    }

    PastCall *call = &g_array_index(calls, PastCall, calls->len - 1);
    call->key = key;
    call->attempts = sqlite3_column_int(row, 4) + 1;
    call->cut_off_at = MAX(call->cut_off_at, sqlite3_column_int(row, 11));
    if (sqlite3_column_int(row, 5) && call->reply == NULL) {
        g_strlcpy(call->hash, sql_text(row, 6), sizeof call->hash);
        call->reply = g_strdup(sql_text(row, 7));
        call->seconds = sqlite3_column_double(row, 8);
        call->cost = sqlite3_column_double(row, 9);
        call->rejected = sqlite3_column_int(row, 10);
    }
    return true;
}

GHashTable *store_read_histories(const Store *store, GError **error)
{
    g_autoptr(GHashTable) histories =
        g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, (GDestroyNotify)history_free);
    bool read =
        sql_each(store, read_game, histories, error, "SELECT id, actions FROM waiting_games", "") &&
        sql_each(store, read_attempt, histories, error,
                 "SELECT game, seat, decision, step, attempt, used, request_hash, body, seconds,"
                 " charged_usd, " REJECTED ", iif(result = 'cut-off', min(output_tokens, 1e8), 0)"
                 " FROM attempts LEFT JOIN replies ON replies.call = attempts.id"
                 " WHERE game IN (SELECT id FROM waiting_games)"
                 " ORDER BY game, seat, decision, step, attempt",
                 "");

    return read ? g_steal_pointer(&histories) : NULL;
}
