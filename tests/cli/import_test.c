#include <glib/gstdio.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>

#include "games/mahjong/sample_log.h"
#include "store/import/importer.h"
#include "store/store.h"
#include "support/cli.h"
#include "support/files.h"

enum { WTHOR_HEADER = 16, WTHOR_GAME = 68 };

/* The sample game, with `player` in seat 1. */
static void write_log(const char *path, const char *player)
{
    g_autofree char *log = sample_log((const char *[]){"Bo", player, NULL});

    scratch_write(path, log);
}

static void write_illegal_log(const char *path)
{
    g_autofree char *log = sample_log((const char *[]){"E116", "E122", NULL});

    scratch_write(path, log);
}

static void write_packed(const char *path, const char *text, int copies)
{
    gzFile file = gzopen(path, "wb1");

    for (int i = 0; i < copies; i++) {
        gzputs(file, text);
    }
    g_assert_cmpint(gzclose(file), ==, Z_OK);
}

/* One good game, Black's quickest wipe-out, and then `bad` that open in a corner. */
static void write_wthor(const char *path, int bad)
{
    static const uint8_t header[WTHOR_HEADER] = {20, 24, 1, 1, [10] = 0xe8, 0x07, 8};
    static const uint8_t good[WTHOR_GAME] = {[4] = 1, [6] = 64, 64, 65, 46, 35,
                                             66,      57,       64, 75, 56, 53};
    static const uint8_t illegal[WTHOR_GAME] = {[8] = 11};
    g_autoptr(GByteArray) bytes = g_byte_array_new();

    g_byte_array_append(bytes, header, sizeof header);
    bytes->data[4] = 1 + bad;
    g_byte_array_append(bytes, good, sizeof good);
    for (int i = 0; i < bad; i++) {
        g_byte_array_append(bytes, illegal, sizeof illegal);
    }
    g_assert_true(g_file_set_contents(path, (char *)bytes->data, bytes->len, NULL));
}

static json_t *import(const char *arguments, int status, int imported, int rejected)
{
    g_autoptr(Outcome) outcome = magure("import %s --out run.db --format json", arguments);
    json_t *summary = json_loads(outcome->out, 0, NULL);

    assert_status(outcome, status);
    g_assert_nonnull(summary);
    g_assert_cmpint(json_integer_value(json_object_get(summary, "imported")), ==, imported);
    g_assert_cmpint(json_array_size(json_object_get(summary, "rejected")), ==, rejected);
    return summary;
}

static void assert_rejected(const json_t *summary, int index, const char *file, const char *reason)
{
    const json_t *rejection = json_array_get(json_object_get(summary, "rejected"), index);

    g_assert_cmpstr(json_string_value(json_object_get(rejection, "file")), ==, file);
    assert_contains(json_string_value(json_object_get(rejection, "reason")), reason);
}

static void test_stores_a_game_that_replays(void)
{
    Tallies tallies;

    scratch_enter();
    write_log("game", "Bo");

    g_autoptr(Outcome) outcome = magure("import game --out run.db");
    assert_status(outcome, 0);
    g_assert_cmpstr(outcome->out, ==, "Imported 1 mahjong game into run.db.\n");

    g_autoptr(Store) store = store_open("run.db", NULL);
    g_autoptr(StoredGame) game = store_read_game(store, 1, NULL);
    g_assert_cmpstr(store->players->pdata[game->players[2]], ==, "雀");
    g_assert_true(record_tally(&game->record, &tallies, NULL));
    g_assert_cmpint(tallies.counts[3][TALLY_SCORE], ==, 57000);
    g_assert_cmpint(tallies.counts[3][TALLY_PLACEMENT], ==, 1);
}

static void test_bad_files_lose_no_others(void)
{
    g_autofree char *log = sample_log(NULL);

    scratch_enter();
    write_illegal_log("illegal.xml");
    write_packed("packed.wtb", log, 1);
    write_packed("cut.gz", log, 1);
    g_assert_cmpint(truncate("cut.gz", 200), ==, 0);
    scratch_write("empty.xml", "");
    scratch_write("page.xml", "<html>Not found</html>");
    write_log("last.xml", "Cy");

    g_autoptr(json_t) summary =
        import("illegal.xml packed.wtb cut.gz empty.xml page.xml absent.xml last.xml", 2, 2, 5);
    assert_rejected(summary, 0, "illegal.xml", "hand 1 (East 1), action 4: seat 1 discards 4z");
    assert_rejected(summary, 1, "cut.gz", "cut short");
    assert_rejected(summary, 2, "empty.xml", "empty");
    assert_rejected(summary, 3, "page.xml", "not a record in a known format (Tenhou XML");
    assert_rejected(summary, 4, "absent.xml", "cannot be read");

    g_autoptr(Store) store = store_open("run.db", NULL);
    g_assert_cmpint(store->players->len, ==, 5);
}

static void test_no_good_game_no_run_file(void)
{
    scratch_enter();
    write_illegal_log("\x1b[2J.xml");

    g_autoptr(Outcome) outcome = magure("import . --out run.db");
    assert_status(outcome, 2);
    assert_contains(outcome->err, "[2J.xml: hand 1 (East 1), action 4");
    assert_contains(outcome->err, "no run file was written");
    g_assert_null(strchr(outcome->err, '\x1b'));
    g_assert_false(g_file_test("run.db", G_FILE_TEST_EXISTS));
}

static void test_adds_each_game_once(void)
{
    scratch_enter();
    write_log("a.xml", "Bo");
    write_log("b.xml", "Cy");
    json_decref(import("a.xml", 0, 1, 0));

    g_autoptr(json_t) summary = import("a.xml b.xml b.xml", 0, 1, 0);
    g_assert_cmpint(json_integer_value(json_object_get(summary, "duplicates")), ==, 2);
}

static void test_searches_folders(void)
{
    scratch_enter();
    g_mkdir_with_parents("logs/2024", 0700);
    g_mkdir("nothing", 0700);
    write_log("logs/a.xml", "Bo");
    write_log("logs/2024/b.mjlog", "Cy");
    write_illegal_log("logs/.hidden.xml");
    scratch_write("logs/README", "My games");
    g_assert_cmpint(symlink("..", "logs/2024/up"), ==, 0);
    g_assert_cmpint(mkfifo("logs/pipe", 0600), ==, 0);
    json_decref(import("nothing", 2, 0, 0));

    g_autoptr(json_t) summary = import("logs", 0, 2, 0);
    g_autofree char *skipped = json_to_line(json_object_get(summary, "skipped"));
    g_assert_cmpstr(skipped, ==, "[\"logs/README\"]");
}

static void test_threads_keep_the_order(void)
{
    enum { FILES = 40 };

    scratch_enter();
    g_mkdir("logs", 0700);
    for (int i = 0; i < FILES; i++) {
        g_autofree char *path = g_strdup_printf("logs/%02d", i);

        write_log(path, path);
    }
    json_decref(import("logs --threads 8", 0, FILES, 0));

    g_autoptr(Store) store = store_open("run.db", NULL);
    for (int i = 0; i < FILES; i++) {
        g_autofree char *path = g_strdup_printf("logs/%02d", i);
        g_autoptr(StoredGame) game = store_read_game(store, i + 1, NULL);

        g_assert_cmpstr(store->players->pdata[game->players[1]], ==, path);
    }
}

static void test_one_game_to_a_run_file(void)
{
    scratch_enter();
    write_log("a.xml", "Bo");
    write_log("b.xml", "Cy");
    write_wthor("othello.wtb", 0);

    g_autoptr(json_t) first = import("a.xml othello.wtb", 2, 1, 1);
    g_autoptr(json_t) second = import("othello.wtb b.xml", 2, 1, 1);
    assert_rejected(first, 0, "othello.wtb",
                    "a record of othello, but this run file is for mahjong");
    assert_rejected(second, 0, "othello.wtb", "import it with another --out");
}

static void test_numbers_and_bounds_rejections(void)
{
    scratch_enter();
    write_wthor("many.wtb", IMPORT_REJECTIONS_PER_FILE + 7);

    g_autoptr(json_t) summary = import("many.wtb", 2, 1, IMPORT_REJECTIONS_PER_FILE + 1);
    assert_rejected(summary, 0, "many.wtb", "game 2: ");
    assert_rejected(summary, IMPORT_REJECTIONS_PER_FILE, "many.wtb", "7 more games were rejected");
}

static void test_refuses_oversize(void)
{
    g_autofree char *spaces = g_strnfill(1 << 20, ' ');

    scratch_enter();
    write_packed("large.gz", spaces, (IMPORT_FILE_LIMIT >> 20) + 1);

    g_autoptr(json_t) summary = import("large.gz", 2, 0, 1);
    assert_rejected(summary, 0, "large.gz", "larger than the limit");
}

static void test_leaves_other_files_alone(void)
{
    g_autofree char *before = sample_log(NULL);
    g_autofree char *after = NULL;

    scratch_enter();
    scratch_write("a.xml", before);

    g_autoptr(Outcome) onto_record = magure("import a.xml --out a.xml");
    assert_status(onto_record, 2);
    g_assert_true(g_file_get_contents("a.xml", &after, NULL, NULL));
    g_assert_cmpstr(after, ==, before);

    g_autoptr(Outcome) no_out = magure("import a.xml");
    assert_status(no_out, 2);
    assert_contains(no_out->err, "--out RUN.db");
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/import/stores-a-game-that-replays", test_stores_a_game_that_replays);
    g_test_add_func("/import/bad-files-lose-no-others", test_bad_files_lose_no_others);
    g_test_add_func("/import/no-good-game-no-run-file", test_no_good_game_no_run_file);
    g_test_add_func("/import/adds-each-game-once", test_adds_each_game_once);
    g_test_add_func("/import/searches-folders", test_searches_folders);
    g_test_add_func("/import/threads-keep-the-order", test_threads_keep_the_order);
    g_test_add_func("/import/one-game-to-a-run-file", test_one_game_to_a_run_file);
    g_test_add_func("/import/numbers-and-bounds-rejections", test_numbers_and_bounds_rejections);
    g_test_add_func("/import/refuses-oversize", test_refuses_oversize);
    g_test_add_func("/import/leaves-other-files-alone", test_leaves_other_files_alone);
    return g_test_run();
}
