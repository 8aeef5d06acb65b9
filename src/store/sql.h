/* Statements on a run file. `sql` must be a static string: each is prepared once. `types` has a
 * letter for each parameter: i int, l int64_t, r double (NAN is NULL), t text or NULL, and b for a
 * pointer followed by a size_t. A last * takes every column of a row. Errors name the file. */
#pragma once

#include <sqlite3.h>

#include "store/store.h"

/* Of a grade: the opposite of loss_is_within_noise(). */
#define SQL_CLEAR_LOSS "loss > coalesce(standard_error, 0)"

/* `name` is a URI, or :memory:. Disconnect even if this fails. */
bool sql_connect(Store *store, const char *name, GError **error);
void sql_disconnect(Store *store);

/* Several statements without parameters; this text need not be static. */
bool sql_script(const Store *store, const char *sql, GError **error);
bool sql_script_printf(const Store *store, GError **error, const char *format, ...)
    G_GNUC_PRINTF(3, 4);

bool sql_execute(const Store *store, GError **error, const char *sql, const char *types, ...);

/* Returns false to stop, and sql_each() then does too. It sets the error if that is a failure. */
typedef bool (*SqlRow)(sqlite3_stmt *row, void *context, GError **error);

bool sql_each(const Store *store, SqlRow visit, void *context, GError **error, const char *sql,
              const char *types, ...);

/* How the rows of a query become the items of an array. */
typedef struct {
    size_t size;
    bool (*read)(const Store *store, sqlite3_stmt *row,
                 void *item); /* false if it makes no sense */
    const char *damage;       /* what the error then says */
    GDestroyNotify clear;     /* of an item; may be NULL */
} SqlList;

/* The caller owns the result. */
GArray *sql_list(const Store *store, const SqlList *list, GError **error, const char *sql,
                 const char *types, ...);

/* Row visitors that keep the first column: in an int64_t, or in a char * that the caller frees. */
bool sql_keep_integer(sqlite3_stmt *row, void *integer, GError **error);
bool sql_keep_text(sqlite3_stmt *row, void *text, GError **error);

/* A row visitor that adds the first column to a double. */
bool sql_add_real(sqlite3_stmt *row, void *sum, GError **error);

/* Borrowed until the visitor returns; "" for NULL. */
const char *sql_text(sqlite3_stmt *row, int column);

/* NULL for NULL. The caller owns the result. */
char *sql_copy_text(sqlite3_stmt *row, int column);

/* NULL for NULL, and for what is not UTF-8. Static. */
const char *sql_intern_text(sqlite3_stmt *row, int column);

static inline bool sql_is_seat(const Store *store, int seat)
{
    return seat >= 0 && seat < store->game->simulator->seats;
}

/* NAN for NULL. */
double sql_real(sqlite3_stmt *row, int column);
