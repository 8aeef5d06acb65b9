#include "store/totals.h"

#include "base/assets.h"
#include "experiment/schedule.h"
#include "store/sql.h"

static json_t *column_value(sqlite3_stmt *row, int column)
{
    switch (sqlite3_column_type(row, column)) {
    case SQLITE_INTEGER:
        return json_integer(sqlite3_column_int64(row, column));
    case SQLITE_FLOAT:
        return json_real(sqlite3_column_double(row, column));
    case SQLITE_TEXT:
        return json_from_text(sql_text(row, column));
    default:
        return json_null();
    }
}

static bool keep_row(sqlite3_stmt *row, void *rows, G_GNUC_UNUSED GError **error)
{
    json_t *object = json_object();

    for (int column = 0; column < sqlite3_column_count(row); column++) {
        json_object_set_new(object, sqlite3_column_name(row, column), column_value(row, column));
    }
    json_array_append_new(rows, object);
    return true;
}

json_t *store_read_totals(const Store *store, const char *name, GError **error)
{
    g_autofree char *path = g_strconcat("store/totals/", name, ".sql", NULL);
    g_autoptr(json_t) rows = json_array();

    return sql_each(store, keep_row, rows, error, asset_get(path, NULL), "")
               ? g_steal_pointer(&rows)
               : NULL;
}

bool store_read_spending(const Store *store, Spending *spending, GError **error)
{
    g_autoptr(json_t) players = store_read_totals(store, "spending", error);
    const json_t *player;
    size_t i;

    *spending = (Spending){};
    json_array_foreach (players, i, player) {
        spending->cost += json_number_value(json_object_get(player, "cost_usd"));
        spending->possibly_billed +=
            json_number_value(json_object_get(player, "possibly_billed_usd"));
    }
    return players != NULL;
}

/* The calls of games that were played side by side alternate in the file. With `+game`, SQLite
 * reads them in that order and sorts them, which is several times as fast as following the index.
 */
static bool read_charge(G_GNUC_UNUSED const Store *store, sqlite3_stmt *row, void *item)
{
    *(GameCharge *)item = (GameCharge){sqlite3_column_int64(row, 0), sqlite3_column_double(row, 1),
                                       sqlite3_column_double(row, 2), sqlite3_column_double(row, 3),
                                       sqlite3_column_int(row, 4)};
    return sqlite3_column_int64(row, 0) >= 1;
}

GArray *store_read_charges(const Store *store, GError **error)
{
    static const SqlList list = {sizeof(GameCharge), read_charge, "a call belongs to no game"};
    g_autoptr(GArray) charges =
        sql_list(store, &list, error,
                 "SELECT game, total(charged_usd), total(charged_usd * used),"
                 " max(charged_usd - reserved_usd), total(used AND step = 0) FROM attempts"
                 " GROUP BY +game ORDER BY +game",
                 "");

    if (charges != NULL && charges->len > 0) {
        g_autoptr(Schedule) schedule = schedule_new(store->revisions);

        if (g_array_index(charges, GameCharge, charges->len - 1).game >
            schedule_game_count(schedule)) {
            store_fail_damaged(store, list.damage, error);
            return NULL;
        }
    }
    return g_steal_pointer(&charges);
}

bool store_holds_work(const Store *store)
{
    int64_t holds = 1;

    sql_each(store, sql_keep_integer, &holds, NULL,
             "SELECT EXISTS (SELECT 1 FROM games) OR EXISTS (SELECT 1 FROM answers)"
             " OR EXISTS (SELECT 1 FROM attempts WHERE used OR charged_usd > 0)",
             "");
    return holds;
}

static bool read_seat_calls(const Store *store, sqlite3_stmt *row, void *item)
{
    SeatCalls *seat = item;

    *seat = (SeatCalls){sqlite3_column_int(row, 0),    sqlite3_column_double(row, 1),
                        sqlite3_column_double(row, 2), sqlite3_column_double(row, 3),
                        sqlite3_column_double(row, 4), sqlite3_column_double(row, 5),
                        sqlite3_column_double(row, 6)};
    return (guint)seat->player < store->players->len;
}

GArray *store_read_seat_calls(const Store *store, GError **error)
{
    static const SqlList list = {sizeof(SeatCalls), read_seat_calls, "a call belongs to no player"};

    return sql_list(store, &list, error,
                    "SELECT player, count(*), total(input_tokens), total(output_tokens),"
                    " total(charged_usd), total(seconds), count(DISTINCT decision)"
                    " FROM attempts WHERE +game IN (SELECT id FROM games)"
                    " AND result IN ('replied', 'cut-off') GROUP BY +game, seat",
                    "");
}

static bool read_answer_count(G_GNUC_UNUSED const Store *store, sqlite3_stmt *row, void *item)
{
    *(AnswerCount *)item = (AnswerCount){sqlite3_column_int(row, 0), sqlite3_column_int(row, 1)};
    return true;
}

GArray *store_read_answer_counts(const Store *store, GError **error)
{
    static const SqlList list = {sizeof(AnswerCount), read_answer_count};

    return sql_list(store, &list, error,
                    "SELECT valid, invalid FROM players LEFT JOIN ("
                    "  SELECT player, sum(move NOT NULL AND NOT defaulted) AS valid,"
                    "  sum(invalid_answers) AS invalid FROM decisions GROUP BY player"
                    ") ON player = id ORDER BY id",
                    "");
}
