#include "store/copy.h"

#include "store/calls.h"
#include "store/sql.h"

/* Rows go through this process, and not through ATTACH, so that any number of sources fit in one
 * transaction and each is read as of the moment it was opened. */
typedef struct {
    const Store *source;
    Store *target;
    GHashTable *inserts; /* a query of the source -> the statement that takes its rows */
    const char *table;   /* that the row at hand goes into */
    GameClaim claim;
    void *context;
    int64_t call_offset; /* -1 if the source has no calls */
    double dollars_left_out;
} Copy;

/* Each query takes a game. The first column of a table of calls is the call's number. */
static const struct {
    const char *table, *select;
    bool of_calls;
} game_parts[] = {
    {"calls", "SELECT * FROM calls WHERE game = ?", true},
    {"outcomes", "SELECT outcomes.* FROM calls JOIN outcomes ON call = id WHERE game = ?", true},
    {"replies", "SELECT replies.* FROM calls JOIN replies ON call = id WHERE game = ?", true},
    {"decisions", "SELECT * FROM decisions WHERE game = ?", false},
};

/* Takes as many columns as the row has. `offset` is added to the first, which is a number. */
static bool insert_row(const Copy *copy, sqlite3_stmt *row, int64_t offset, GError **error)
{
    const char *insert = g_hash_table_lookup(copy->inserts, row);

    if (insert == NULL) {
        g_autoptr(GString) values = g_string_new("?1 + ?2");

        for (int i = 1; i < sqlite3_column_count(row); i++) {
            g_string_append(values, ", ?");
        }

        g_autofree char *text =
            g_strdup_printf("INSERT INTO %s VALUES (%s)", copy->table, values->str);
        insert = g_intern_string(text);
        g_hash_table_insert(copy->inserts, row, (char *)insert);
    }
    return sql_execute(copy->target, error, insert, "l*", offset, row);
}

static bool copy_row(sqlite3_stmt *row, void *copy, GError **error)
{
    return insert_row(copy, row, 0, error);
}

static bool copy_call_row(sqlite3_stmt *row, void *copy, GError **error)
{
    return insert_row(copy, row, ((const Copy *)copy)->call_offset, error);
}

static bool copy_table(Copy copy, const char *table, const char *select, GError **error)
{
    copy.table = table;
    return sql_each(copy.source, copy_row, &copy, error, select, "");
}

static bool copy_origin(sqlite3_stmt *row, void *target, GError **error)
{
    return sql_execute(target, error, "UPDATE run SET created_at = ?, program_version = ?", "*",
                       row);
}

bool store_copy_experiment(const Store *source, Store *target, GError **error)
{
    g_autoptr(GHashTable) inserts = g_hash_table_new(NULL, NULL);
    Copy copy = {source, target, inserts};

    return store_create(target, source->game, NULL, error) &&
           sql_each(source, copy_origin, target, error,
                    "SELECT created_at, program_version FROM run", "") &&
           copy_table(copy, "revisions", "SELECT * FROM revisions", error) &&
           copy_table(copy, "players", "SELECT * FROM players", error) &&
           copy_table(copy, "rulesets", "SELECT * FROM rulesets", error);
}

static bool copy_request(sqlite3_stmt *row, void *copy, GError **error)
{
    return store_add_request(((Copy *)copy)->target, sqlite3_column_int64(row, 0), sql_text(row, 1),
                             error);
}

static bool copy_calls(Copy *copy, int64_t game, GError **error)
{
    bool copied =
        sql_each(copy->source, copy_request, copy, error,
                 "SELECT call + ?, body FROM calls JOIN requests ON call = id WHERE game = ?", "ll",
                 copy->call_offset, game);

    for (size_t i = 0; copied && i < G_N_ELEMENTS(game_parts); i++) {
        copy->table = game_parts[i].table;
        copied = sql_each(copy->source, game_parts[i].of_calls ? copy_call_row : copy_row, copy,
                          error, game_parts[i].select, "l", game);
    }
    return copied;
}

static bool copy_game(Copy *copy, sqlite3_stmt *row, bool finished, GError **error)
{
    int64_t id = sqlite3_column_int64(row, 0);

    if (!copy->claim(id, finished, copy->context)) {
        return sql_each(copy->source, sql_add_real, &copy->dollars_left_out, error,
                        "SELECT total(charged_usd) FROM attempts WHERE game = ?", "l", id);
    }
    copy->table = finished ? "games" : "waiting_games";
    return copy_row(row, copy, error) && (copy->call_offset < 0 || copy_calls(copy, id, error));
}

static bool copy_finished(sqlite3_stmt *row, void *copy, GError **error)
{
    return copy_game(copy, row, true, error);
}

static bool copy_waiting(sqlite3_stmt *row, void *copy, GError **error)
{
    return copy_game(copy, row, false, error);
}

bool store_copy_games(const Store *source, Store *target, GameClaim claim, void *context,
                      double *dollars_left_out, GError **error)
{
    g_autoptr(GHashTable) inserts = g_hash_table_new(NULL, NULL);
    Copy copy = {source, target, inserts, .claim = claim, .context = context, .call_offset = -1};
    int64_t calls = 0;
    bool copied =
        sql_each(source, sql_keep_integer, &calls, error, "SELECT max(id) FROM calls", "") &&
        (calls == 0 || sql_each(target, sql_keep_integer, &copy.call_offset, error,
                                "SELECT max(id) FROM calls", "")) &&
        sql_each(source, copy_finished, &copy, error, "SELECT * FROM games", "") &&
        sql_each(source, copy_waiting, &copy, error, "SELECT * FROM waiting_games", "");

    *dollars_left_out += copy.dollars_left_out;
    return copied;
}
