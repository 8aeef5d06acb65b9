/* Requests come back from the run file exactly as they were sent, and take little room. */
#include "run/paid_run.h"
#include "store/requests.h"
#include "store/sql.h"

enum { BODIES = 600, BODIES_IN_A_SESSION = 500 };

/* The first session's have more distinct pieces than a writer remembers. */
static char *random_body(int number)
{
    static const char *const fragments[] = {"\\n", "\\\\n", "\\n\\n", "},", "],", "\n", "東", "\""};
    g_autoptr(GRand) random = g_rand_new_with_seed(number);
    GString *body = g_string_new(number % 3 ? "{\"system\":\"the rules, 規則\\n" : "{");

    for (int i = number % 4 ? 400 : number % 5; i > 0; i--) {
        g_string_append(body, fragments[g_rand_int_range(random, 0, G_N_ELEMENTS(fragments))]);
        g_string_append_printf(body, "%u],", i % 8 ? g_rand_int(random) : 0);
    }
    return g_string_free(body, FALSE);
}

static bool check_body(sqlite3_stmt *row, void *count, G_GNUC_UNUSED GError **error)
{
    g_autofree char *body = random_body((*(int *)count)++);

    g_assert_cmpstr((const char *)sqlite3_column_text(row, 0), ==, body);
    return true;
}

static void test_any_text_comes_back(void)
{
    scratch_enter();
    expect_magure(0, NULL, "run othello greedy random --games 2 --out run.db");
    for (int first = 0; first < BODIES; first += BODIES_IN_A_SESSION) {
        g_autoptr(Store) store = store_open_to_write("run.db", NULL);

        g_assert_true(store_begin(store, NULL));
        for (int i = first; i < MIN(first + BODIES_IN_A_SESSION, BODIES); i++) {
            g_autofree char *body = random_body(i);

            g_assert_true(store_add_request(store, i + 1, body, NULL));
        }
        g_assert_true(store_commit(store, NULL));
    }
    run_file_assert("run.db", "SELECT count(DISTINCT first_piece) FROM request_pieces", "3");

    g_autoptr(Store) store = store_open("run.db", NULL);
    int count = 0;
    g_assert_true(
        sql_each(store, check_body, &count, NULL, "SELECT body FROM requests ORDER BY call", ""));
    g_assert_cmpint(count, ==, BODIES);
}

static void test_merging_keeps_them(void)
{
    static const char log[] = "SELECT game, seat, decision, step, request, reply FROM call_log"
                              " ORDER BY 1, 2, 3, 4";
    g_autoptr(Mock) mock = paid_run_prepare((MockSettings){});

    expect_magure(0, NULL, "run run.yaml --shard 2/2");
    expect_magure(0, NULL, "run run.yaml");
    expect_magure(0, "the first copy is kept", "merge run.2-of-2.db run.db --out all.db");

    g_autofree char *expected = run_file_query("run.db", log);
    run_file_assert("all.db", log, expected);
    run_file_assert("all.db",
                    "SELECT count(*) = (SELECT count(*) FROM replies),"
                    " count(*) = (SELECT count(*) FROM requests),"
                    " count(*) = (SELECT count(*) FROM decisions) FROM calls",
                    "1|1|1");
}

static void test_recurring_lines_are_stored_once(void)
{
    g_autoptr(Mock) mock = paid_run_prepare((MockSettings){});

    expect_magure(0, NULL, "run run.yaml");

    double own = run_file_number("run.db", "SELECT total(length(body) - shared_bytes)"
                                           " FROM requests JOIN request_parts USING (call)");
    double stored =
        run_file_number("run.db", "SELECT (SELECT total(length(rest)) FROM request_parts) +"
                                  " (SELECT total(length(numbers)) FROM request_pieces) +"
                                  " (SELECT total(length(body)) FROM pieces)");
    g_assert_cmpfloat(stored, <, own / 2);
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/requests/any-text", test_any_text_comes_back);
    g_test_add_func("/requests/merge", test_merging_keeps_them);
    g_test_add_func("/requests/stored-once", test_recurring_lines_are_stored_once);
    return g_test_run();
}
