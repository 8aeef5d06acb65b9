#include "store/fingerprints.h"

#include "store/sql.h"

static bool keep_fingerprint(sqlite3_stmt *row, void *fingerprints, G_GNUC_UNUSED GError **error)
{
    g_ptr_array_add(fingerprints, g_strdup(sql_text(row, 0)));
    return true;
}

GPtrArray *store_read_fingerprints(const Store *store, GError **error)
{
    g_autoptr(GPtrArray) fingerprints = g_ptr_array_new_with_free_func(g_free);

    return sql_each(store, keep_fingerprint, fingerprints, error,
                    "SELECT fingerprint FROM players ORDER BY id", "")
               ? g_steal_pointer(&fingerprints)
               : NULL;
}

bool store_add_fingerprints(Store *store, const GPtrArray *fingerprints, GError **error)
{
    bool added = true;

    for (guint i = 0; added && i < fingerprints->len; i++) {
        added = sql_execute(
            store, error, "UPDATE players SET fingerprint = ? WHERE id = ? AND fingerprint ISNULL",
            "ti", fingerprints->pdata[i], (int)i);
    }
    return added;
}

bool fingerprints_agree(const char *a, const char *b)
{
    return g_str_has_prefix(a, b) || g_str_has_prefix(b, a);
}
