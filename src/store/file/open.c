/* Opens, creates and extends a run file, as store.h declares. */
#include "base/error.h"
#include "base/names.h"
#include "games/registry.h"
#include "store/file/connection.h"
#include "store/file/upgrade.h"
#include "store/probes.h"
#include "store/requests.h"
#include "store/sql.h"

#define NOW "strftime('%Y-%m-%dT%H:%M:%SZ')"

static thread_local GSList *readers;

static Store *store_new(const char *path)
{
    Store *store = g_new0(Store, 1);

    store->path = g_strdup(path);
    store->players = g_ptr_array_new_with_free_func(g_free);
    store->revisions = g_ptr_array_new_with_free_func((GDestroyNotify)experiment_free);
    store->known_rules = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    store->lock = -1;
    return store;
}

void store_close(Store *store)
{
    readers = g_slist_remove(readers, store);
    connection_close(store);
    g_ptr_array_unref(store->revisions);
    g_ptr_array_unref(store->players);
    g_hash_table_unref(store->known_rules);
    g_clear_pointer(&store->shared_texts, shared_texts_free);
    g_free(store->shard);
    g_free(store->program_version);
    g_free(store->path);
    g_free(store);
}

const Experiment *store_experiment(const Store *store)
{
    return store->revisions->len > 0 ? store->revisions->pdata[store->revisions->len - 1] : NULL;
}

bool store_is_probe(const Store *store)
{
    return store->revisions->len > 0 && experiment_is_probe(store_experiment(store));
}

bool store_check_holds_games(const Store *store, GError **error)
{
    return !store_is_probe(store) ||
           fail_input(error, "%s holds a probe, which has no games; magure report shows it",
                      store->path);
}

static bool read_run(sqlite3_stmt *row, void *context, GError **error)
{
    Store *store = context;

    store->game = registry_find(sql_text(row, 0), NULL);
    store->shard = sql_copy_text(row, 1);
    store->program_version = g_strdup(sql_text(row, 2));
    return store->game != NULL ||
           fail_input(error, "%s holds games of \"%s\", which this build does not play",
                      store->path, sql_text(row, 0));
}

static bool read_player(sqlite3_stmt *row, void *context, G_GNUC_UNUSED GError **error)
{
    g_ptr_array_add(((Store *)context)->players, g_utf8_make_valid(sql_text(row, 0), -1));
    return true;
}

static bool read_revision(sqlite3_stmt *row, void *context, GError **error)
{
    Store *store = context;
    g_autoptr(json_t) stored = json_loads(sql_text(row, 0), 0, NULL);
    g_autoptr(GError) cause = NULL;
    g_autoptr(Experiment) experiment = NULL;
    const Experiment *before = store_experiment(store);

    if (!json_is_object(stored)) {
        return store_fail_damaged(store, "its experiment is not JSON", error);
    }
    experiment = experiment_from_json(stored, &cause);
    if (experiment != NULL && before != NULL) {
        g_autoptr(Experiment) alone = g_steal_pointer(&experiment);

        /* A player whose answers were discarded may have been given other settings. */
        experiment = experiment_amend(before, alone, ~(PlayerSet)0, &cause);
    }
    if (experiment == NULL) {
        return store_fail_damaged(store, cause->message, error);
    }
    if (experiment->game != store->game || experiment->games == 0) {
        return store_fail_damaged(store, "its experiment does not fit its games", error);
    }
    experiment->verdict_rules = sqlite3_column_int(row, 1);
    if (experiment->verdict_rules < VERDICT_RULES_FIRST ||
        experiment->verdict_rules > VERDICT_RULES_PRESENT) {
        return fail_input(error, "%s has verdict rules that this magure does not know; upgrade it",
                          store->path);
    }
    g_ptr_array_add(store->revisions, g_steal_pointer(&experiment));
    return true;
}

/* Leaves `game` NULL if the file is empty. */
static bool load(Store *store, GError **error)
{
    int64_t pages = 0;

    if (!sql_each(store, sql_keep_integer, &pages, error, "PRAGMA page_count", "")) {
        return false;
    }
    if (pages == 0) {
        return true;
    }
    if (!sql_each(store, read_run, store, error,
                  "SELECT game, shard, program_version FROM run LIMIT 1", "") ||
        (store->game != NULL && !upgrade_present(store, error)) ||
        !sql_each(store, read_player, store, error, "SELECT name FROM players ORDER BY id", "") ||
        !sql_each(store, read_revision, store, error,
                  "SELECT experiment, verdict_rules FROM revisions ORDER BY id", "")) {
        return false;
    }

    const Experiment *experiment = store_experiment(store);
    if (store->game == NULL ||
        (experiment != NULL && experiment->players->len != store->players->len)) {
        return store_fail_damaged(store, "its game or players are missing", error);
    }
    if (store_is_probe(store)) {
        Experiment *newest = store->revisions->pdata[store->revisions->len - 1];

        newest->probe.positions = store_read_positions(store, newest->games, error);
        return newest->probe.positions != NULL;
    }
    return true;
}

Store *store_open(const char *path, GError **error)
{
    g_autoptr(Store) store = store_open_any(path, error);

    return store != NULL && store_check_holds_games(store, error) ? g_steal_pointer(&store) : NULL;
}

static Store *open_reader(const char *path, bool (*connect)(Store *, GError **), GError **error)
{
    g_autoptr(Store) store = store_new(path);

    readers = g_slist_prepend(readers, store);
    if (!connect(store, error) || !sql_script(store, "BEGIN", error) || !load(store, error)) {
        return NULL;
    }
    if (store->game == NULL) {
        fail_input(error, "%s is empty, not a magure run file", path);
        return NULL;
    }
    return sql_script(store, "PRAGMA query_only = ON", error) ? g_steal_pointer(&store) : NULL;
}

Store *store_open_any(const char *path, GError **error)
{
    return open_reader(path, connection_open_to_read, error);
}

Store *store_reopen(const char *path, GError **error)
{
    return open_reader(path, connection_reopen_to_read, error);
}

void store_release(const Store *store)
{
    sql_execute(store, NULL, "COMMIT", "");
}

void store_release_all(void)
{
    for (const GSList *each = readers; each != NULL; each = each->next) {
        store_release(each->data);
    }
}

bool store_resume(Store *store, GError **error)
{
    return sql_execute(store, error, "BEGIN", "") && upgrade_follow(store, error);
}

Store *store_open_to_write(const char *path, GError **error)
{
    g_autoptr(Store) store = store_new(path);

    if (!connection_open_to_write(store, error) || !load(store, error)) {
        store->game = NULL; /* so that closing writes nothing */
        return NULL;
    }
    return g_steal_pointer(&store);
}

static bool redact_revision(sqlite3_stmt *row, void *store, GError **error)
{
    g_autoptr(json_t) stored = json_loads(sql_text(row, 1), 0, NULL);

    player_redact_each(json_object_get(stored, "players"));

    g_autofree char *text = json_to_line(stored);
    return sql_execute(store, error, "UPDATE main.revisions SET experiment = ? WHERE id = ?", "tl",
                       text, (int64_t)sqlite3_column_int64(row, 0));
}

/* Format 1 kept commands whole. The pragma has SQLite overwrite the old text. */
static bool redact_revisions(Store *store, GError **error)
{
    return sql_script(store, "PRAGMA secure_delete = ON", error) &&
           sql_each(store, redact_revision, store, error,
                    "SELECT id, experiment FROM main.revisions", "");
}

bool store_begin(Store *store, GError **error)
{
    return sql_execute(store, error, "BEGIN IMMEDIATE", "") &&
           (!store->outdated || redact_revisions(store, error)) && upgrade_rewrite(store, error);
}

bool store_commit(Store *store, GError **error)
{
    return sql_execute(store, error, "COMMIT", "");
}

bool store_create(Store *store, const Game *game, const char *shard, GError **error)
{
    store->game = game;
    store->shard = g_strdup(shard);
    return sql_script_printf(store, error, "PRAGMA application_id = %d", APPLICATION_ID) &&
           upgrade_create(store, error) &&
           sql_execute(store, error,
                       "INSERT INTO run (game, created_at, program_version, shard)"
                       " VALUES (?, " NOW ", ?, ?)",
                       "ttt", game->name, MAGURE_VERSION, shard);
}

bool store_add_player(Store *store, const char *name, GError **error)
{
    g_ptr_array_add(store->players, g_strdup(name));
    return sql_execute(store, error, "INSERT INTO players (id, name) VALUES (?, ?)", "it",
                       (int)store->players->len - 1, name);
}

static json_t *stored_form(const Experiment *experiment)
{
    json_t *stored = experiment_to_json(experiment);

    player_redact_each(json_object_get(stored, "players"));
    return stored;
}

bool store_add_revision(Store *store, Experiment *experiment, GError **error)
{
    GPtrArray *revisions = store->revisions;
    g_autoptr(json_t) last = revisions->len > 0 ? stored_form(store_experiment(store)) : NULL;
    g_autoptr(json_t) stored = stored_form(experiment);
    g_autofree char *text = json_to_line(stored);
    bool repeats = json_equal(last, stored) &&
                   store_experiment(store)->verdict_rules == experiment->verdict_rules;

    g_ptr_array_add(revisions, experiment);
    if (repeats) {
        g_ptr_array_remove_index(revisions, revisions->len - 2);
        return true;
    }
    while (store->players->len < experiment->players->len) {
        if (!store_add_player(store, player_name(experiment->players->pdata[store->players->len]),
                              error)) {
            return false;
        }
    }
    return sql_execute(store, error, "INSERT INTO revisions VALUES (NULL, " NOW ", ?, ?, ?)", "tti",
                       MAGURE_VERSION, text, experiment->verdict_rules) &&
           (!store_is_probe(store) ||
            store_add_positions(store, experiment->probe.positions, error));
}

int64_t store_ruleset(Store *store, const void *rules, GError **error)
{
    g_autoptr(json_t) options = json_object();
    int64_t id = -1;

    options_write(store->game->rule_options, rules, options);

    g_autofree char *text = json_to_line(options);
    if (sql_execute(store, error, "INSERT OR IGNORE INTO rulesets (rules) VALUES (?)", "t", text)) {
        sql_each(store, sql_keep_integer, &id, error, "SELECT id FROM rulesets WHERE rules = ?",
                 "t", text);
    }
    return id;
}

int store_find_player(const Store *store, const char *name, GError **error)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    guint index;

    /* Imported players may differ in nothing but letter case. */
    if (g_ptr_array_find_with_equal_func(store->players, name, g_str_equal, &index)) {
        return (int)index;
    }
    g_ptr_array_extend(names, store->players, NULL, NULL);
    g_ptr_array_add(names, NULL);
    return name_find("player", name, (const char *const *)names->pdata, error);
}
