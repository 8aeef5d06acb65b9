/* A run file while others read it, copy it, or keep it where it cannot be written to. */
#include <linux/magic.h>
#include <sqlite3.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/vfs.h>
#include <unistd.h>

#include "store/writer.h"
#include "support/cli.h"
#include "support/files.h"
#include "support/members.h"
#include "support/run_file.h"

#define RUN "run othello greedy random --out a.db --games"
#define LOST_LOG "may lack its latest games"

enum { NOBODY = 65534, PIPE_BYTES = 65536 };

static bool on_network;

/* Stands in for the C library's, since a test cannot mount a network folder. */
/* NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name) */
int fstatfs(int descriptor, struct statfs *system)
{
    int status = (int)syscall(SYS_fstatfs, descriptor, system);

    system->f_type = on_network ? NFS_SUPER_MAGIC : EXT4_SUPER_MAGIC;
    return status;
}

static void copy_file(const char *from, const char *to)
{
    g_autoptr(GSubprocess) copy =
        g_subprocess_new(G_SUBPROCESS_FLAGS_NONE, NULL, "cp", from, to, NULL);

    g_assert_true(g_subprocess_wait_check(copy, NULL, NULL));
}

static bool exists(const char *path)
{
    return g_file_test(path, G_FILE_TEST_EXISTS);
}

/* The report's count of games, which must come with or without the warning. */
static void assert_games(const char *path, int games, bool warns)
{
    g_autoptr(Outcome) outcome = magure("report %s --format json", path);
    g_autoptr(json_t) report = json_loads(outcome->out, 0, NULL);

    assert_status(outcome, 0);
    assert_member_number(report, "games", games);
    g_assert_cmpint(strstr(outcome->err, LOST_LOG) != NULL, ==, warns);
}

static sqlite3 *connect_as_a_user(const char *sql)
{
    sqlite3 *db;

    g_assert_cmpint(sqlite3_open("a.db", &db), ==, SQLITE_OK);
    g_assert_cmpint(sqlite3_exec(db, sql, NULL, NULL, NULL), ==, SQLITE_OK);
    return db;
}

typedef struct {
    Store *store;
    Writer *writer;
} Playing;

/* A run of 4 games that is in the middle of play. */
static Playing start_playing(void)
{
    expect_magure(0, NULL, RUN " 4");

    Store *store = store_open_to_write("a.db", NULL);
    Writer *writer = writer_new(store);
    g_assert_true(writer_start(writer, NULL));
    return (Playing){store, writer};
}

static void stop_playing(Playing playing)
{
    g_assert_true(writer_finish(playing.writer, NULL));
    writer_free(playing.writer);
    store_close(playing.store);
}

/* Leaves in killed/ what a killed run does: a file of 4 games, and a log after which it has 2. */
static void kill_a_run(void)
{
    Playing playing = start_playing();

    g_free(run_file_query("a.db", "DELETE FROM games WHERE id > 2"));
    g_assert_cmpint(mkdir("killed", 0755), ==, 0);
    copy_file("a.db", "killed");
    copy_file("a.db-wal", "killed");
    assert_games("a.db", 2, false);
    stop_playing(playing);
}

static void test_finished_file_is_whole(void)
{
    scratch_enter();
    expect_magure(0, NULL, RUN " 2");

    sqlite3 *held = connect_as_a_user("PRAGMA journal_mode = WAL; SELECT * FROM games");
    expect_magure(0, NULL, RUN " 100");
    g_assert_true(exists("a.db-wal"));
    copy_file("a.db", "copy.db");
    sqlite3_close(held);

    g_autofree char *before = file_checksum("copy.db");
    assert_games("copy.db", 100, false);

    g_autofree char *after = file_checksum("copy.db");
    g_assert_cmpstr(after, ==, before);
    g_assert_false(exists("copy.db-wal") || exists("copy.db-shm"));
}

static void test_run_ends_during_a_query(void)
{
    scratch_enter();
    kill_a_run();
    g_assert_cmpint(chdir("killed"), ==, 0);

    sqlite3 *held = connect_as_a_user("BEGIN; SELECT * FROM games");
    expect_magure(0, "still in a.db-wal", RUN " 100");
    copy_file("a.db", "copy.db");

    g_autoptr(Outcome) of_copy = magure("report copy.db");
    assert_contains(of_copy->err, LOST_LOG);
    assert_games("a.db", 100, false);
    sqlite3_close(held);
    assert_games("a.db", 100, false);
}

static void test_copy_without_its_log(void)
{
    scratch_enter();
    kill_a_run();
    copy_file("killed/a.db", "copy.db");
    assert_games("copy.db", 4, true);
    assert_games("copy.db", 4, true);
    expect_magure(0, LOST_LOG, "run othello greedy random --out copy.db --games 6");
    assert_games("copy.db", 6, false);
}

static void test_reading_a_killed_run_changes_nothing(void)
{
    scratch_enter();
    kill_a_run();

    g_autofree char *file = file_checksum("killed/a.db");
    g_autofree char *log = file_checksum("killed/a.db-wal");
    assert_games("killed/a.db", 2, false);

    g_autofree char *file_after = file_checksum("killed/a.db");
    g_autofree char *log_after = file_checksum("killed/a.db-wal");
    g_assert_cmpstr(file_after, ==, file);
    g_assert_cmpstr(log_after, ==, log);
    g_assert_false(exists("killed/a.db-shm"));
}

static void count_game(G_GNUC_UNUSED const GameResult *result, void *count)
{
    ++*(int *)count;
}

/* Root may write anywhere, so it reads as another user. */
static int count_without_writing(const char *path)
{
    g_autoptr(GError) error = NULL;
    uid_t user = geteuid();
    int count = 0;

    g_assert_cmpint(chmod(".", 0755) | chmod(path, 0444) | chmod("killed", 0555), ==, 0);
    g_assert_true(user != 0 || seteuid(NOBODY) == 0);

    Store *store = store_open(path, &error);
    g_assert_no_error(error);
    g_assert_true(store_each_result(store, 1, count_game, &count, NULL));
    store_close(store);
    g_assert_cmpint(seteuid(user) | chmod("killed", 0755), ==, 0);
    return count;
}

static void test_read_only_folder(void)
{
    scratch_enter();
    kill_a_run();
    copy_file("a.db", "killed/whole.db");
    g_free(run_file_query("a.db", "PRAGMA journal_mode = WAL"));
    copy_file("a.db", "killed/left-in-wal-mode.db");
    copy_file(SOURCE_DIR "/tests/store/run-files/v1-luck.db", "killed/old.db");

    g_assert_cmpint(count_without_writing("killed/a.db"), ==, 2);
    g_assert_cmpint(count_without_writing("killed/whole.db"), ==, 2);
    g_assert_cmpint(count_without_writing("killed/left-in-wal-mode.db"), ==, 2);
    g_assert_cmpint(count_without_writing("killed/old.db"), ==, 16);
}

/* The export prints more than a pipe holds, and nobody takes it until the writer is done. */
static void assert_export_outlasts(const char *writing)
{
    g_autoptr(Outcome) alone = magure("export a.db --format decisions");
    g_autoptr(GSubprocess) export = magure_start("export a.db --format decisions");
    char first;

    g_assert_cmpuint(strlen(alone->out), >, 3 * PIPE_BYTES);
    g_assert_cmpint(
        g_input_stream_read(g_subprocess_get_stdout_pipe(export), &first, 1, NULL, NULL), ==, 1);
    expect_magure(0, NULL, "%s", writing);
    copy_file("a.db", "copy.db");

    g_autoptr(Outcome) paged = magure_finish(export);
    assert_status(paged, 0);
    g_assert_true(g_str_has_prefix(paged->out, "\"game\":1,"));
    g_assert_nonnull(strstr(paged->out, "{\"game\":16,"));
}

static void test_pager_blocks_no_run(void)
{
    scratch_enter();
    expect_magure(0, NULL, RUN " 30");
    assert_export_outlasts(RUN " 40");
    assert_games("copy.db", 40, false);
}

static void test_paged_report_blocks_no_run(void)
{
    char first;

    scratch_enter();
    expect_magure(0, NULL, "run mahjong greedy random --out a.db --games 24");

    g_autoptr(GSubprocess) report = magure_start("report a.db --format html");
    g_assert_cmpint(
        g_input_stream_read(g_subprocess_get_stdout_pipe(report), &first, 1, NULL, NULL), ==, 1);
    expect_magure(0, NULL, "run mahjong greedy random --out a.db --games 28");

    g_autoptr(Outcome) paged = magure_finish(report);
    assert_status(paged, 0);
    g_assert_cmpuint(strlen(paged->out), >, 2 * PIPE_BYTES);
}

static void test_pager_outlasts_an_upgrade(void)
{
    scratch_enter();
    copy_file(SOURCE_DIR "/tests/store/run-files/v1-luck.db", "a.db");
    assert_export_outlasts("review a.db --no-grades");
    run_file_assert("copy.db", "PRAGMA user_version", "2");
}

static void test_an_older_file_gives_up_its_secret(void)
{
    static const char secret[] = "sk-1234567890";
    static const char folder[] = "/home/someone";
    g_autofree char *bytes = NULL;
    gsize size;

    scratch_enter();
    copy_file(SOURCE_DIR "/tests/store/run-files/v1-luck.db", "a.db");
    g_free(run_file_query(
        "a.db", "UPDATE revisions SET experiment = json_set(experiment, '$.players.greedy',"
                " json_object('protocol', 'jsonl', 'folder', '/home/someone', 'command',"
                " json_array('/home/someone/bot', '--api-key', 'sk-1234567890')))"));

    g_autoptr(Outcome) report = magure("report a.db --format json");
    assert_contains(report->out, "--api-key");
    g_assert_true(strstr(report->out, secret) == NULL && strstr(report->out, folder) == NULL);

    expect_magure(0, NULL, "review a.db --no-grades");
    g_assert_true(g_file_get_contents("a.db", &bytes, &size, NULL));
    g_assert_null(memmem(bytes, size, secret, strlen(secret)));
    g_assert_null(memmem(bytes, size, folder, strlen(folder)));
}

static void test_network_folder_has_no_log(void)
{
    scratch_enter();
    on_network = true;

    Playing playing = start_playing();
    on_network = false;
    g_assert_true(writer_reserve_room(playing.writer, 1000, NULL));
    run_file_assert("a.db", "PRAGMA journal_mode", "delete");
    assert_games("a.db", 4, false);
    g_assert_false(exists("a.db-wal") || exists("a.db-shm"));
    stop_playing(playing);
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/sharing/finished-file-is-whole", test_finished_file_is_whole);
    g_test_add_func("/sharing/run-ends-during-a-query", test_run_ends_during_a_query);
    g_test_add_func("/sharing/copy-without-its-log", test_copy_without_its_log);
    g_test_add_func("/sharing/reading-a-killed-run", test_reading_a_killed_run_changes_nothing);
    g_test_add_func("/sharing/read-only-folder", test_read_only_folder);
    g_test_add_func("/sharing/pager-blocks-no-run", test_pager_blocks_no_run);
    g_test_add_func("/sharing/paged-report-blocks-no-run", test_paged_report_blocks_no_run);
    g_test_add_func("/sharing/pager-outlasts-an-upgrade", test_pager_outlasts_an_upgrade);
    g_test_add_func("/sharing/older-file-with-a-secret", test_an_older_file_gives_up_its_secret);
    g_test_add_func("/sharing/network-folder", test_network_folder_has_no_log);
    return g_test_run();
}
