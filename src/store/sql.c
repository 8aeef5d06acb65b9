#include "store/sql.h"

#include <math.h>

#include "base/error.h"

const char *sql_intern_text(sqlite3_stmt *row, int column)
{
    const char *text = (const char *)sqlite3_column_text(row, column);

    return text != NULL && g_utf8_validate(text, -1, NULL) ? g_intern_string(text) : NULL;
}

double sql_real(sqlite3_stmt *row, int column)
{
    return sqlite3_column_type(row, column) != SQLITE_NULL ? sqlite3_column_double(row, column)
                                                           : NAN;
}

bool store_fail_damaged(const Store *store, const char *cause, GError **error)
{
    return fail_input(error, "%s: the run file is damaged (%s)", store->path, cause);
}

static bool fail_sql(const Store *store, GError **error)
{
    const char *cause = sqlite3_errmsg(store->db);

    switch (sqlite3_errcode(store->db)) {
    case SQLITE_CORRUPT:
    case SQLITE_NOTADB:
    case SQLITE_ERROR:
        return store_fail_damaged(store, cause, error);
    case SQLITE_FULL:
    case SQLITE_IOERR:
        return fail_with(error, store->lock >= 0 ? MAGURE_ERROR_STOPPED : MAGURE_ERROR_FAILED,
                         "%s: %s; make room on the disk", store->path, cause);
    case SQLITE_BUSY:
        return fail_with(error, MAGURE_ERROR_FAILED,
                         "%s: another program keeps it locked, as a query does whose rows have not "
                         "all been fetched; close it there, and try again",
                         store->path);
    default:
        return fail_with(error, MAGURE_ERROR_FAILED, "%s: %s", store->path, cause);
    }
}

bool sql_script(const Store *store, const char *sql, GError **error)
{
    return sqlite3_exec(store->db, sql, NULL, NULL, NULL) == SQLITE_OK || fail_sql(store, error);
}

bool sql_script_printf(const Store *store, GError **error, const char *format, ...)
{
    va_list values;

    va_start(values, format);
    g_autofree char *sql = g_strdup_vprintf(format, values);
    va_end(values);
    return sql_script(store, sql, error);
}

static void finalize_statement(void *statement)
{
    sqlite3_finalize(statement);
}

/* Otherwise SQLite counts the memory in use, and takes a lock at each allocation to do so. */
static void *configure_library(G_GNUC_UNUSED void *nothing)
{
    sqlite3_config(SQLITE_CONFIG_MEMSTATUS, 0);
    return NULL;
}

bool sql_connect(Store *store, const char *name, GError **error)
{
    static GOnce configured = G_ONCE_INIT;

    /* Readers too ask for write access, which rolling back after a crash needs. */
    int flags = SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX | SQLITE_OPEN_URI;

    g_once(&configured, configure_library, NULL);
    store->statements = g_hash_table_new_full(NULL, NULL, NULL, finalize_statement);
    if (sqlite3_open_v2(name, &store->db, flags, NULL) != SQLITE_OK) {
        return fail_input(error, "%s: %s", store->path, sqlite3_errmsg(store->db));
    }
    sqlite3_db_config(store->db, SQLITE_DBCONFIG_ENABLE_TRIGGER, 0, NULL);
    return true;
}

void sql_disconnect(Store *store)
{
    g_clear_pointer(&store->statements, g_hash_table_unref);
    g_clear_pointer(&store->db, sqlite3_close);
}

static void bind_all(sqlite3_stmt *statement, const char *types, va_list values)
{
    for (int i = 1; types[i - 1] != '\0'; i++) {
        char type = types[i - 1];

        if (type == 'i') {
            sqlite3_bind_int(statement, i, va_arg(values, int));
        } else if (type == 'l') {
            sqlite3_bind_int64(statement, i, va_arg(values, int64_t));
        } else if (type == 'r') {
            sqlite3_bind_double(statement, i, va_arg(values, double));
        } else if (type == 't') {
            sqlite3_bind_text(statement, i, va_arg(values, const char *), -1, SQLITE_STATIC);
        } else if (type == '*') {
            sqlite3_stmt *row = va_arg(values, sqlite3_stmt *);

            for (int column = 0, count = sqlite3_column_count(row); column < count; column++) {
                sqlite3_bind_value(statement, i + column, sqlite3_column_value(row, column));
            }
        } else {
            const void *bytes = va_arg(values, const void *);

            sqlite3_bind_blob64(statement, i, bytes != NULL ? bytes : "", va_arg(values, size_t),
                                SQLITE_STATIC);
        }
    }
}

static bool run(const Store *store, SqlRow visit, void *context, GError **error, const char *sql,
                const char *types, va_list values)
{
    sqlite3_stmt *statement = g_hash_table_lookup(store->statements, sql);
    bool visited = true;
    int status = SQLITE_OK;

    if (statement == NULL) {
        if (sqlite3_prepare_v2(store->db, sql, -1, &statement, NULL) != SQLITE_OK) {
            return fail_sql(store, error);
        }
        g_hash_table_insert(store->statements, (char *)sql, statement);
    }
    bind_all(statement, types, values);
    while (visited && (status = sqlite3_step(statement)) == SQLITE_ROW) {
        visited = visit == NULL || visit(statement, context, error);
    }

    bool done = visited && (status == SQLITE_DONE || fail_sql(store, error));
    sqlite3_reset(statement);
    return done;
}

bool sql_execute(const Store *store, GError **error, const char *sql, const char *types, ...)
{
    va_list values;

    va_start(values, types);
    bool done = run(store, NULL, NULL, error, sql, types, values);
    va_end(values);
    return done;
}

bool sql_each(const Store *store, SqlRow visit, void *context, GError **error, const char *sql,
              const char *types, ...)
{
    va_list values;

    va_start(values, types);
    bool done = run(store, visit, context, error, sql, types, values);
    va_end(values);
    return done;
}

typedef struct {
    const Store *store;
    const SqlList *list;
    GArray *items;
} ListReader;

static bool add_item(sqlite3_stmt *row, void *context, GError **error)
{
    const ListReader *reader = context;
    GArray *items = g_array_set_size(reader->items, reader->items->len + 1);

    return reader->list->read(reader->store, row,
                              items->data + (items->len - 1) * reader->list->size) ||
           store_fail_damaged(reader->store, reader->list->damage, error);
}

GArray *sql_list(const Store *store, const SqlList *list, GError **error, const char *sql,
                 const char *types, ...)
{
    g_autoptr(GArray) items = g_array_new(FALSE, TRUE, list->size);
    va_list values;

    g_array_set_clear_func(items, list->clear);
    va_start(values, types);
    bool done = run(store, add_item, &(ListReader){store, list, items}, error, sql, types, values);
    va_end(values);
    return done ? g_steal_pointer(&items) : NULL;
}

char *sql_copy_text(sqlite3_stmt *row, int column)
{
    return g_strdup((const char *)sqlite3_column_text(row, column));
}

bool sql_keep_integer(sqlite3_stmt *row, void *integer, G_GNUC_UNUSED GError **error)
{
    *(int64_t *)integer = sqlite3_column_int64(row, 0);
    return true;
}

bool sql_keep_text(sqlite3_stmt *row, void *text, G_GNUC_UNUSED GError **error)
{
    g_free(*(char **)text);
    *(char **)text = sql_copy_text(row, 0);
    return true;
}

bool sql_add_real(sqlite3_stmt *row, void *sum, G_GNUC_UNUSED GError **error)
{
    *(double *)sum += sqlite3_column_double(row, 0);
    return true;
}

const char *sql_text(sqlite3_stmt *row, int column)
{
    const char *text = (const char *)sqlite3_column_text(row, column);

    return text != NULL ? text : "";
}
