#include "store/store.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

#include "base/error.h"
#include "games/registry.h"
#include "store/probes.h"
#include "store/sql.h"
#include "store/upgrade.h"

#define APPLICATION_ID 0x4d475245 /* "MGRE" */
#define NOW "strftime('%Y-%m-%dT%H:%M:%SZ')"

/* The places of these fields in SQLite's file header. */
enum { HEADER_VERSION = 60, HEADER_APPLICATION = 68, HEADER_SIZE = 100 };

enum { BUSY_MILLISECONDS = 30000 };

static Store *store_new(const char *path)
{
    Store *store = g_new0(Store, 1);

    store->path = g_strdup(path);
    store->players = g_ptr_array_new_with_free_func(g_free);
    store->revisions = g_ptr_array_new_with_free_func((GDestroyNotify)experiment_free);
    store->base_requests = g_ptr_array_new_with_free_func(g_free);
    store->lock = -1;
    return store;
}

void store_close(Store *store)
{
    if (store->db != NULL && store->lock >= 0 && store->game != NULL) {
        /* Out of WAL mode the run is one file, which opens in a read-only folder. This fails, and
         * may, while a reader has it open. */
        sqlite3_busy_timeout(store->db, 0);
        sql_script(store, "ROLLBACK", NULL);
        sql_script(store, "PRAGMA journal_mode = DELETE", NULL);
    }
    sql_disconnect(store);
    if (store->lock >= 0) {
        if (store->created && lseek(store->lock, 0, SEEK_END) == 0) {
            unlink(store->path);
        }
        close(store->lock);
    }
    g_ptr_array_unref(store->revisions);
    g_ptr_array_unref(store->players);
    g_ptr_array_unref(store->base_requests);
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

static uint32_t header_field(const uint8_t *header, int offset)
{
    uint32_t field;

    memcpy(&field, header + offset, sizeof field);
    return GUINT32_FROM_BE(field);
}

/* Comes before SQLite sees the file, since it would recover or checkpoint one that is not ours. */
static bool check_header(const Store *store, int descriptor, GError **error)
{
    uint8_t header[HEADER_SIZE] = {0};
    ssize_t size = descriptor >= 0 ? pread(descriptor, header, sizeof header, 0) : -1;

    if (size < 0) {
        return fail_input(error, "%s: %s", store->path, g_strerror(errno));
    }
    if (size > 0 && header_field(header, HEADER_APPLICATION) != APPLICATION_ID) {
        return fail_input(error, "%s is not a magure run file", store->path);
    }
    if (header_field(header, HEADER_VERSION) > FORMAT_VERSION) {
        return fail_input(error,
                          "%s was written by a newer magure (run file version %u; this build reads "
                          "up to %d)",
                          store->path, header_field(header, HEADER_VERSION), FORMAT_VERSION);
    }
    return true;
}

static bool connect_database(Store *store, GError **error)
{
    g_autofree char *here = g_get_current_dir();
    g_autofree char *path = g_path_is_absolute(store->path)
                                ? g_strdup(store->path)
                                : g_build_filename(here, store->path, NULL);
    g_autofree char *uri = g_filename_to_uri(path, NULL, NULL);

    if (!sql_connect(store, uri, error)) {
        return false;
    }
    sqlite3_busy_timeout(store->db, BUSY_MILLISECONDS);
    return sql_script(store, "PRAGMA synchronous = FULL", error);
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

        experiment = experiment_extend(before, alone, &cause);
    }
    if (experiment == NULL) {
        return store_fail_damaged(store, cause->message, error);
    }
    if (experiment->game != store->game || experiment->games == 0) {
        return store_fail_damaged(store, "its experiment does not fit its games", error);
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
                  "SELECT experiment FROM revisions ORDER BY id", "")) {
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

Store *store_open_any(const char *path, GError **error)
{
    g_autoptr(Store) store = store_new(path);
    int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    bool ours = check_header(store, descriptor, error);

    if (descriptor >= 0) {
        close(descriptor);
    }
    return ours ? store_reopen(path, error) : NULL;
}

Store *store_reopen(const char *path, GError **error)
{
    g_autoptr(Store) store = store_new(path);

    if (!connect_database(store, error) || !sql_script(store, "BEGIN", error) ||
        !load(store, error) || !sql_script(store, "PRAGMA query_only = ON", error)) {
        return NULL;
    }
    if (store->game == NULL) {
        fail_input(error, "%s is empty, not a magure run file", path);
        return NULL;
    }
    return g_steal_pointer(&store);
}

static bool take_lock(Store *store, GError **error)
{
    /* SQLite locks bytes at the 1 GiB mark, so the first byte is free for writers to contend on. */
    struct flock first_byte = {.l_type = F_WRLCK, .l_len = 1};
    bool existed = g_file_test(store->path, G_FILE_TEST_EXISTS);
    int descriptor = open(store->path, O_RDWR | O_CREAT | O_CLOEXEC, 0666);

    if (descriptor < 0) {
        return fail_input(error, "%s: %s", store->path, g_strerror(errno));
    }
    if (fcntl(descriptor, F_OFD_SETLK, &first_byte) != 0) {
        fail_with(error, MAGURE_ERROR_FAILED, "%s: %s", store->path,
                  errno == EAGAIN || errno == EACCES ? "another magure is writing to this run file"
                                                     : g_strerror(errno));
        close(descriptor);
        return false;
    }
    store->lock = descriptor;
    store->created = !existed;
    return true;
}

static bool check_pages(const Store *store, GError **error)
{
    g_autofree char *finding = NULL;

    return sql_each(store, sql_keep_text, &finding, error, "PRAGMA quick_check(1)", "") &&
           (g_strcmp0(finding, "ok") == 0 ||
            store_fail_damaged(store, "SQLite's quick_check fails", error));
}

Store *store_open_to_write(const char *path, GError **error)
{
    g_autoptr(Store) store = store_new(path);

    if (!take_lock(store, error) || !check_header(store, store->lock, error) ||
        !connect_database(store, error) || !check_pages(store, error) || !load(store, error)) {
        store->game = NULL; /* so that closing writes nothing */
        return NULL;
    }
    return g_steal_pointer(&store);
}

bool store_begin(Store *store, GError **error)
{
    return sql_execute(store, error, "BEGIN IMMEDIATE", "") && upgrade_rewrite(store, error);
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

bool store_add_revision(Store *store, Experiment *experiment, GError **error)
{
    g_autoptr(json_t) stored = experiment_to_json(experiment);
    g_autofree char *text = json_to_line(stored);

    g_ptr_array_add(store->revisions, experiment);
    while (store->players->len < experiment->players->len) {
        if (!store_add_player(store, player_name(experiment->players->pdata[store->players->len]),
                              error)) {
            return false;
        }
    }
    return sql_execute(store, error, "INSERT INTO revisions VALUES (NULL, " NOW ", ?, ?)", "tt",
                       MAGURE_VERSION, text) &&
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
