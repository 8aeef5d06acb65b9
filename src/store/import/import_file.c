#include "store/import/import_file.h"

#include <string.h>

#include "base/error.h"
#include "store/games.h"
#include "store/sql.h"

struct ImportFile {
    Store *store;
    GHashTable *players; /* name -> index; the store owns the names */
    int64_t last_id;
    void *rules; /* the latest game's, which the next one usually shares */
    int64_t ruleset;
};

static bool prepare(ImportFile *file, const Game *game, GError **error)
{
    Store *store = file->store;

    if (store->revisions->len > 0) {
        return fail_input(error, "%s holds an experiment; import into another file", store->path);
    }
    if (store->game != NULL && store->game != game) {
        return fail_input(error, "%s holds %s games; import %s into another file", store->path,
                          store->game->name, game->name);
    }
    for (guint i = 0; i < store->players->len; i++) {
        g_hash_table_insert(file->players, store->players->pdata[i], GINT_TO_POINTER(i));
    }
    return store_begin(store, error) &&
           (store->game != NULL || store_create(store, game, NULL, error)) &&
           sql_script(store, "CREATE INDEX IF NOT EXISTS games_by_digest ON games (digest)",
                      error) &&
           sql_each(store, sql_keep_integer, &file->last_id, error, "SELECT max(id) FROM games",
                    "");
}

ImportFile *import_file_open(const char *path, const Game *game, GError **error)
{
    g_autoptr(ImportFile) file = g_new0(ImportFile, 1);

    file->players = g_hash_table_new(g_str_hash, g_str_equal);
    file->store = store_open_to_write(path, error);
    return file->store != NULL && prepare(file, game, error) ? g_steal_pointer(&file) : NULL;
}

static bool find_player(ImportFile *file, const char *name, int *index, GError **error)
{
    GPtrArray *names = file->store->players;
    void *found;

    if (g_hash_table_lookup_extended(file->players, name, NULL, &found)) {
        *index = GPOINTER_TO_INT(found);
        return true;
    }
    *index = (int)names->len;

    bool added = store_add_player(file->store, name, error);
    g_hash_table_insert(file->players, names->pdata[*index], GINT_TO_POINTER(*index));
    return added;
}

static bool find_ruleset(ImportFile *file, const void *rules, GError **error)
{
    size_t size = file->store->game->simulator->rules_size;

    if (file->rules == NULL || memcmp(file->rules, rules, size) != 0) {
        g_free(file->rules);
        file->rules = g_memdup2(rules, size);
        file->ruleset = store_ruleset(file->store, rules, error);
    }
    return file->ruleset >= 0;
}

bool import_file_add(ImportFile *file, const Record *record, const char *const *names,
                     const Tallies *tallies, Ending ending, const char *source, bool *added,
                     GError **error)
{
    GameResult result = {
        .id = file->last_id + 1, .block = file->last_id, .ending = ending, .tallies = *tallies};
    int64_t twin = 0;

    for (int seat = 0; seat < record->game->simulator->seats; seat++) {
        if (!find_player(file, names[seat], &result.players[seat], error)) {
            return false;
        }
    }

    g_autofree GameRow *row = game_row_new(&result, record);
    if (!find_ruleset(file, record->rules, error) ||
        !sql_each(file->store, sql_keep_integer, &twin, error,
                  "SELECT id FROM games WHERE digest = ? AND players = ? AND position = ?"
                  " AND actions = ?",
                  "ltbb", (int64_t)row->result.digest, row->players, row->start.position,
                  row->start.position_size, row->actions, row->action_count)) {
        return false;
    }
    *added = twin == 0;
    file->last_id += *added;
    return !*added || store_add_game(file->store, row, file->ruleset, source, error);
}

bool import_file_commit(ImportFile *file, GError **error)
{
    return store_commit(file->store, error);
}

void import_file_free(ImportFile *file)
{
    g_hash_table_unref(file->players);
    g_clear_pointer(&file->store, store_close);
    g_free(file->rules);
    g_free(file);
}
