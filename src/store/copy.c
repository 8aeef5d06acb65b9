#include "store/copy.h"

#include "store/read_calls.h"
#include "store/sql.h"

/* Rows go through this process, and not through ATTACH, so that any number of sources fit in one
 * transaction and each is read as of the moment it was opened. */
typedef struct {
    const Store *source;
    Store *target;
    GHashTable *inserts; /* a query of the source -> the statement that takes its rows */
    const char *table;   /* that the row at hand goes into */
    int64_t offset;      /* that is added to the row's first column, which is a number */
    GameClaim claim;
    void *context;
    GHashTable *games;          /* the ids of those claimed; NULL if the source has no calls */
    GHashTable *calls_left_out; /* the ids of the other games' calls */
    double dollars_left_out;
} Copy;

/* Takes as many columns as the row has. */
static bool copy_row(sqlite3_stmt *row, void *context, GError **error)
{
    const Copy *copy = context;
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
    return sql_execute(copy->target, error, insert, "l*", copy->offset, row);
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

    /* Rows go all over the indexes, which would not fit SQLite's usual cache of 2 MB. */
    return sql_script(target, "PRAGMA cache_size = -16000", error) &&
           store_create(target, source->game, NULL, error) &&
           sql_each(source, copy_origin, target, error,
                    "SELECT created_at, program_version FROM run", "") &&
           copy_table(copy, "revisions", "SELECT * FROM revisions", error) &&
           copy_table(copy, "players", "SELECT * FROM players", error) &&
           copy_table(copy, "rulesets", "SELECT * FROM rulesets", error);
}

static void add_id(GHashTable *ids, sqlite3_stmt *row)
{
    g_hash_table_add(ids, g_memdup2(&(int64_t){sqlite3_column_int64(row, 0)}, sizeof(int64_t)));
}

static bool has_id(GHashTable *ids, sqlite3_stmt *row, int column)
{
    return g_hash_table_contains(ids, &(int64_t){sqlite3_column_int64(row, column)});
}

static bool copy_game(Copy *copy, sqlite3_stmt *row, bool finished, GError **error)
{
    int64_t id = sqlite3_column_int64(row, 0);

    if (!copy->claim(id, finished, copy->context)) {
        return sql_each(copy->source, sql_add_real, &copy->dollars_left_out, error,
                        "SELECT total(charged_usd) FROM attempts WHERE game = ?", "l", id);
    }
    if (copy->games != NULL) {
        add_id(copy->games, row);
    }
    copy->table = finished ? "games" : "waiting_games";
    return copy_row(row, copy, error);
}

static bool copy_finished(sqlite3_stmt *row, void *copy, GError **error)
{
    return copy_game(copy, row, true, error);
}

static bool copy_waiting(sqlite3_stmt *row, void *copy, GError **error)
{
    return copy_game(copy, row, false, error);
}

static bool copy_decision(sqlite3_stmt *row, void *copy, GError **error)
{
    return !has_id(((Copy *)copy)->games, row, 0) || copy_row(row, copy, error);
}

static bool copy_call(sqlite3_stmt *row, void *context, GError **error)
{
    Copy *copy = context;

    if (has_id(copy->games, row, 1)) {
        return copy_row(row, copy, error);
    }
    add_id(copy->calls_left_out, row);
    return true;
}

static bool copy_call_part(sqlite3_stmt *row, void *copy, GError **error)
{
    return has_id(((Copy *)copy)->calls_left_out, row, 0) || copy_row(row, copy, error);
}

/* What the target's ids have reached, and so what is added to those of the source. */
typedef struct {
    int64_t call, base_request, piece;
} Offsets;

static bool keep_offsets(sqlite3_stmt *row, void *offsets, G_GNUC_UNUSED GError **error)
{
    *(Offsets *)offsets = (Offsets){sqlite3_column_int64(row, 0), sqlite3_column_int64(row, 1),
                                    sqlite3_column_int64(row, 2)};
    return true;
}

/* Games are played side by side, so their rows alternate. Each table is therefore copied from start
 * to end, and not game by game, which would jump about in both files. */
static bool copy_calls(Copy *copy, GError **error)
{
    Offsets last = {};
    bool copied =
        sql_each(copy->target, keep_offsets, &last, error,
                 "SELECT (SELECT max(id) FROM calls), (SELECT max(id) FROM base_requests),"
                 " (SELECT max(id) FROM pieces)",
                 "");
    const struct {
        const char *table;
        SqlRow copy;
        int64_t offset;
        const char *select;
    } parts[] = {
        {"decisions", copy_decision, 0, "SELECT * FROM decisions"},
        {"calls", copy_call, last.call, "SELECT * FROM calls"},
        {"outcomes", copy_call_part, last.call, "SELECT * FROM outcomes"},
        {"replies", copy_call_part, last.call, "SELECT * FROM replies"},
        {"base_requests", copy_row, last.base_request, "SELECT * FROM base_requests"},
        {"pieces", copy_row, last.piece, "SELECT * FROM pieces"},
        {"request_parts", copy_call_part, last.call,
         "SELECT call, base_request + ?1, shared_bytes, rest FROM request_parts"},
        {"request_pieces", copy_call_part, last.call,
         "SELECT call, first_piece + ?2, numbers FROM request_pieces"},
    };

    for (size_t i = 0; copied && i < G_N_ELEMENTS(parts); i++) {
        copy->table = parts[i].table;
        copy->offset = parts[i].offset;
        copied = sql_each(copy->source, parts[i].copy, copy, error, parts[i].select, "ll",
                          last.base_request, last.piece);
    }
    return copied;
}

bool store_copy_games(const Store *source, Store *target, GameClaim claim, void *context,
                      double *dollars_left_out, GError **error)
{
    g_autoptr(GHashTable) inserts = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) games = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
    g_autoptr(GHashTable) calls = g_hash_table_new_similar(games);
    int64_t last_call = 0;

    if (!store_read_last_call_id(source, &last_call, error)) {
        return false;
    }

    Copy copy = {source,
                 target,
                 inserts,
                 .claim = claim,
                 .context = context,
                 .games = last_call > 0 ? games : NULL,
                 .calls_left_out = calls};
    bool copied = sql_each(source, copy_finished, &copy, error, "SELECT * FROM games", "") &&
                  sql_each(source, copy_waiting, &copy, error, "SELECT * FROM waiting_games", "") &&
                  (last_call == 0 || copy_calls(&copy, error));

    *dollars_left_out += copy.dollars_left_out;
    return copied;
}
