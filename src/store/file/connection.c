#include "store/file/connection.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/error.h"
#include "base/platform.h"
#include "store/file/upgrade.h"
#include "store/sql.h"

/* The places of these fields in SQLite's file header. The mode is 2 for WAL. */
enum { HEADER_MODE = 18, HEADER_VERSION = 60, HEADER_APPLICATION = 68, HEADER_SIZE = 100 };

enum { BUSY_MILLISECONDS = 30000, CLOSING_MILLISECONDS = 3000 };

/* SQLite locks bytes at the 1 GiB mark, so the first byte is free for writers to contend on. */
static const struct flock writers_lock = {.l_type = F_WRLCK, .l_len = 1};

/* A file of SQLite's beside the run file, once links are followed. The caller owns the result. */
static char *path_beside(const Store *store, const char *suffix)
{
    g_autofree char *target = realpath(store->path, NULL);

    return g_strconcat(target != NULL ? target : store->path, suffix, NULL);
}

/* -1 if there is none. */
static off_t size_beside(const Store *store, const char *suffix)
{
    g_autofree char *path = path_beside(store, suffix);
    struct stat status;

    return stat(path, &status) == 0 ? status.st_size : -1;
}

static bool has_writer(int descriptor)
{
    struct flock found = writers_lock;

    return fcntl(descriptor, F_OFD_GETLK, &found) == 0 && found.l_type != F_UNLCK;
}

/* Closing a descriptor would drop the locks of this process's readers, so one is kept for as long
 * as the path leads to the same file. */
bool connection_has_writer(const char *path)
{
    static GMutex mutex;
    static int kept = -1;
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&mutex);
    struct stat named;
    struct stat held;

    if (stat(path, &named) != 0) {
        return false;
    }
    if (kept < 0 || fstat(kept, &held) != 0 || held.st_dev != named.st_dev ||
        held.st_ino != named.st_ino) {
        if (kept >= 0) {
            close(kept);
        }
        kept = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    }
    return kept >= 0 && has_writer(kept);
}

int64_t connection_data_version(const Store *store)
{
    int64_t version = -1;

    sql_each(store, sql_keep_integer, &version, NULL, "PRAGMA data_version", "");
    return version;
}

static uint32_t header_field(const uint8_t *header, int offset)
{
    uint32_t field;

    memcpy(&field, header + offset, sizeof field);
    return GUINT32_FROM_BE(field);
}

/* Comes before SQLite sees the file, since it would recover or checkpoint one that is not ours, and
 * would make an empty log for one that has lost its own. */
static bool check_header(const Store *store, int descriptor, bool *lacks_log, GError **error)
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
    *lacks_log =
        header[HEADER_MODE] == 2 && size_beside(store, "-wal") < 0 && !has_writer(descriptor);
    return true;
}

/* Not an error, as the file may be whole: any program that opens a killed run's file folds the log
 * in. Format 1 does not say whether its log was in use, so it is taken to have been. */
static void warn_of_lost_log(const Store *store)
{
    static GQuark warned; /* a command may open its file several times */
    int64_t in_use = 1;

    sql_each(store, sql_keep_integer, &in_use, NULL, "SELECT log_in_use FROM run", "");
    if (in_use && warned != g_quark_from_string(store->path)) {
        warned = g_quark_from_string(store->path);
        g_message(
            "%s may lack its latest games and paid answers: a run was writing them to %s-wal, "
            "which is not there. If this file is a copy, copy that one with it.",
            store->path, store->path);
    }
}

/* `parameters` ends the file's URI. */
static bool connect_with(Store *store, const char *parameters, GError **error)
{
    g_autofree char *path = path_beside(store, "");
    g_autofree char *escaped = g_uri_escape_string(path, NULL, FALSE);
    g_autofree char *uri = g_strconcat("file:", escaped, parameters, NULL);

    if (!sql_connect(store, uri, error)) {
        return false;
    }
    sqlite3_busy_timeout(store->db, BUSY_MILLISECONDS);
    return true;
}

/* SQLite reads a file in WAL mode through an index beside it, which a read-only folder may lack.
 * Nobody has such a file open, so it can be read without locks, and its log indexed in memory. */
static bool connect_without_index(Store *store, GError **error)
{
    sql_disconnect(store);
    return size_beside(store, "-wal") > 0
               ? connect_with(store, "?vfs=unix-none&mode=ro", error) &&
                     sql_script(store, "PRAGMA locking_mode = EXCLUSIVE", error)
               : connect_with(store, "?immutable=1", error);
}

bool connection_reopen_to_read(Store *store, GError **error)
{
    g_autoptr(GError) cause = NULL;

    store->found_index = size_beside(store, "-shm") >= 0;
    if (!connect_with(store, "", error)) {
        return false;
    }
    if (sql_script(store, "PRAGMA user_version", &cause)) {
        return true;
    }
    if (sqlite3_errcode(store->db) == SQLITE_CANTOPEN ||
        sqlite3_extended_errcode(store->db) == SQLITE_READONLY_DIRECTORY) {
        return connect_without_index(store, error);
    }
    g_propagate_error(error, g_steal_pointer(&cause));
    return false;
}

bool connection_open_to_read(Store *store, GError **error)
{
    int descriptor = open(store->path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    bool lacks_log = false;
    bool ours = check_header(store, descriptor, &lacks_log, error);

    if (descriptor >= 0) {
        close(descriptor);
    }
    if (!ours || !connection_reopen_to_read(store, error)) {
        return false;
    }
    if (lacks_log) {
        warn_of_lost_log(store);
    }
    return true;
}

static bool take_lock(Store *store, GError **error)
{
    bool existed = g_file_test(store->path, G_FILE_TEST_EXISTS);
    int descriptor = open(store->path, O_RDWR | O_CREAT | O_CLOEXEC, 0666);

    if (descriptor < 0) {
        return fail_input(error, "%s: %s", store->path, g_strerror(errno));
    }
    if (fcntl(descriptor, F_OFD_SETLK, &writers_lock) != 0) {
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

static bool check_table(sqlite3_stmt *table, void *context, GError **error)
{
    const Store *store = context;
    g_autofree char *finding = NULL;
    const char *name = sql_text(table, 0);

    if (sqlite3_column_int(table, 1)) {
        return sql_script_printf(store, error, "SELECT max(rowid) FROM %s", name);
    }
    return sql_each(store, sql_keep_text, &finding, error,
                    "SELECT * FROM pragma_quick_check(?) LIMIT 1", "t", name) &&
           (g_strcmp0(finding, "ok") == 0 ||
            store_fail_damaged(store, "SQLite's quick_check fails", error));
}

/* Damage must show before anything is spent, and not when a paid answer is written. The long texts
 * are most of the file, and a writer only adds to their ends, so only those are read. Checking
 * sqlite_schema covers the free pages. */
static bool check_pages(Store *store, GError **error)
{
    return sql_each(store, check_table, store, error,
                    "SELECT 'sqlite_schema', 0 UNION ALL"
                    " SELECT name, name IN ('replies', 'request_parts', 'request_pieces', 'pieces')"
                    " FROM sqlite_schema WHERE type = 'table'",
                    "");
}

bool connection_open_to_write(Store *store, GError **error)
{
    bool lacks_log = false;

    if (!take_lock(store, error) || !check_header(store, store->lock, &lacks_log, error) ||
        !connect_with(store, "", error)) {
        return false;
    }
    if (lacks_log) {
        warn_of_lost_log(store);
    }
    return sql_script(store, "PRAGMA synchronous = FULL", error) && check_pages(store, error);
}

bool connection_start_log(Store *store, int *log, GError **error)
{
    bool is_local = platform_is_on_local_disk(store->lock);

    /* The mark goes into the file itself, so that a copy without the log has it. */
    if (!store_begin(store, error) ||
        !sql_execute(store, error, "UPDATE run SET log_in_use = ?", "i", (int)is_local) ||
        !store_commit(store, error) ||
        !sql_script(store,
                    is_local ? "PRAGMA journal_mode = WAL; SELECT game FROM run;"
                               " PRAGMA wal_checkpoint(PASSIVE)"
                             : "PRAGMA journal_mode = DELETE",
                    error)) {
        return false;
    }
    /* From here on a write may hold a paid answer, which is worth any wait. */
    sqlite3_busy_timeout(store->db, G_MAXINT);

    g_autofree char *path = path_beside(store, "-wal");
    *log = open(path, O_WRONLY | O_CLOEXEC);
    return true;
}

/* The mark is cleared by the last write, so the file loses it only once it has all the others. */
static void fold_log_in(const Store *store)
{
    sqlite3_busy_timeout(store->db, CLOSING_MILLISECONDS);
    sql_script(store, "UPDATE run SET log_in_use = 0 WHERE log_in_use", NULL);
    if (sqlite3_wal_checkpoint_v2(store->db, "main", SQLITE_CHECKPOINT_TRUNCATE, NULL, NULL) ==
        SQLITE_BUSY) {
        g_message(
            "another program is in the middle of reading %s, so the latest games are still in "
            "%s-wal. Keep the two files together until that program has closed the file and "
            "this command has been run again.",
            store->path, store->path);
    }
    /* This fails, and may, while a reader has the file open. */
    sqlite3_busy_timeout(store->db, 0);
    sql_script(store, "PRAGMA journal_mode = DELETE", NULL);
}

/* The last connection to close would fold the log into the file, and remove it with its index. */
static void leave_log_alone(const Store *store)
{
    sqlite3_file *file = NULL;

    sqlite3_db_config(store->db, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, NULL);
    sqlite3_file_control(store->db, "main", SQLITE_FCNTL_FILE_POINTER, (void *)&file);

    /* As in SQLite's own closing, this lock proves that no other connection uses the index. */
    if (!store->found_index && file != NULL && file->pMethods != NULL &&
        file->pMethods->xLock(file, SQLITE_LOCK_SHARED) == SQLITE_OK &&
        file->pMethods->xLock(file, SQLITE_LOCK_EXCLUSIVE) == SQLITE_OK) {
        g_autofree char *index = path_beside(store, "-shm");

        unlink(index);
    }
}

void connection_close(Store *store)
{
    if (store->db != NULL) {
        sql_script(store, "ROLLBACK", NULL);
        if (store->lock >= 0 && store->game != NULL && size_beside(store, "-wal") >= 0) {
            fold_log_in(store);
        } else if (store->lock < 0 && size_beside(store, "-wal") > 0) {
            leave_log_alone(store);
        }
    }
    sql_disconnect(store);
    if (store->lock >= 0) {
        if (store->created && lseek(store->lock, 0, SEEK_END) == 0) {
            unlink(store->path);
        }
        close(store->lock);
    }
}
