/* A newer, foreign or damaged run file is refused by name and left untouched. */
#include <fcntl.h>
#include <unistd.h>

#include "run/paid_run.h"

typedef struct {
    const char *name;
    const char *sql;  /* applied to a good run file */
    const char *text; /* or the whole file */
    off_t cut_to;
    const char *message;
} Damage;

static const Damage damages[] = {
    {"text", .text = "my notes\n", .message = "a.db is not a magure run file"},
    {"another-program", "PRAGMA application_id = 0; PRAGMA journal_mode = WAL",
     .message = "a.db is not a magure run file"},
    {"newer", "PRAGMA user_version = 99", .message = "a.db was written by a newer magure"},
    {"cut-short", .cut_to = 9000, .message = "a.db: the run file is damaged"},
    {"no-table", "DROP TABLE games", .message = "a.db: the run file is damaged"},
    {"experiment", "UPDATE revisions SET experiment = '{'", .message = "is not JSON"},
    {"players", "DELETE FROM players WHERE id = 1", .message = "players are missing"},
    {"seating", "UPDATE games SET players = '[0,7]' WHERE id = 2",
     .message = "game 2 cannot be read"},
    {"tallies", "UPDATE games SET tallies = '[[1,' WHERE id = 3",
     .message = "game 3 cannot be read"},
    {"block", "UPDATE games SET block = 1000000 WHERE id = 4", .message = "game 4 cannot be read"},
};

static void test_refused(gconstpointer data)
{
    const Damage *row = data;

    scratch_enter();
    expect_magure(0, NULL, "run othello greedy random --games 4 --out a.db");
    if (row->sql != NULL) {
        g_free(run_file_query("a.db", row->sql));
    } else if (row->text != NULL) {
        scratch_write("a.db", row->text);
    } else {
        g_assert_cmpint(truncate("a.db", row->cut_to), ==, 0);
    }

    g_autofree char *before = file_checksum("a.db");
    expect_magure(2, row->message, "report a.db");
    expect_magure(2, row->message, "run othello greedy random --games 8 --out a.db");
    expect_magure(2, row->message, "merge a.db --out b.db");

    g_autofree char *after = file_checksum("a.db");
    g_assert_cmpstr(after, ==, before);
    g_assert_false(g_file_test("a.db-wal", G_FILE_TEST_EXISTS));
}

/* An answer would be written to one of these pages. */
static void test_damage_shows_before_spending(void)
{
    static const char *const tables[] = {"outcomes", "replies", "sqlite_autoindex_decisions_1"};
    g_autoptr(Mock) mock = paid_run_prepare((MockSettings){});

    expect_magure(0, NULL, "run run.yaml --games 2");

    int calls = mock_counters(mock).calls;
    for (size_t i = 0; i < G_N_ELEMENTS(tables); i++) {
        g_autofree char *last_leaf = g_strdup_printf(
            "SELECT pgoffset FROM dbstat WHERE name = '%s' ORDER BY path DESC LIMIT 1", tables[i]);
        off_t offset = (off_t)run_file_number("run.db", last_leaf);
        int file = open("run.db", O_RDWR | O_CLOEXEC);
        char page_type;

        g_assert_cmpint(pread(file, &page_type, 1, offset), ==, 1);
        g_assert_cmpint(pwrite(file, "?", 1, offset), ==, 1);
        expect_magure(2, "run.db: the run file is damaged", "run run.yaml --games 4");
        g_assert_cmpint(mock_counters(mock).calls, ==, calls);
        g_assert_cmpint(pwrite(file, &page_type, 1, offset), ==, 1);
        close(file);
    }
    expect_magure(0, NULL, "run run.yaml --games 4");
}

static void test_missing_and_empty_files(void)
{
    scratch_enter();
    expect_magure(2, "a.db: No such file", "report a.db");
    g_assert_false(g_file_test("a.db", G_FILE_TEST_EXISTS));
    expect_magure(2, "no/a.db: No such file", "run othello greedy random --out no/a.db");

    scratch_write("a.db", "");
    expect_magure(2, "a.db is empty", "report a.db");
    expect_magure(0, NULL, "run othello greedy random --games 2 --out a.db");
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    add_test_rows("/run-file/refused", damages, test_refused);
    g_test_add_func("/run-file/damage-before-spending", test_damage_shows_before_spending);
    g_test_add_func("/run-file/missing-and-empty", test_missing_and_empty_files);
    return g_test_run();
}
