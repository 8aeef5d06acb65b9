/* Each table plays only as long as something is to be learnt from it. */
#include "run/paid_run.h"

static void write_tables(const Mock *mock, const char *keys, const char *tables)
{
    g_autofree char *text = g_strdup_printf("game: othello\n%s\n"
                                            "players:\n"
                                            "  model: {model: openai/mock, base_url: '%s', price: "
                                            "{input: 1, output: 5}, max_tokens: 60}\n"
                                            "  strong: {bot: search, depth: 2}\n"
                                            "tables: [%s]\n",
                                            keys, mock_url(mock), tables);

    scratch_write("run.yaml", text);
}

static int games_at(const char *path, int table)
{
    g_autofree char *query =
        g_strdup_printf("SELECT count(*) FROM games WHERE table_id = %d", table);

    return (int)run_file_number(path, query);
}

static bool is_complete(const char *path)
{
    g_autoptr(json_t) report = magure_json("report %s --format json", path);

    return json_is_true(json_object_get(report, "complete"));
}

static void test_only_an_added_table_plays(void)
{
    static const char keys[] = "games: 1000\nbudget: 100\nstop: decided";
    g_autoptr(Mock) mock = paid_run_prepare((MockSettings){});

    write_tables(mock, keys, "[model, strong]");
    expect_magure(0, NULL, "run run.yaml");

    int calls = mock_counters(mock).calls;
    write_tables(mock, keys, "[model, strong], [greedy, random]");
    expect_magure(0, NULL, "run run.yaml");
    g_assert_cmpint(mock_counters(mock).calls, ==, calls);
    g_assert_cmpint(games_at("run.db", 1), >, 0);
    g_assert_true(is_complete("run.db"));
}

static void test_an_added_table_does_not_wait_for_money(void)
{
    static const char keys[] = "games: 100\nbudget: 0.05";
    g_autoptr(Mock) mock = paid_run_prepare((MockSettings){});

    write_tables(mock, keys, "[model, strong]");
    expect_magure(3, "pays for no more", "run run.yaml --anyway");
    write_tables(mock, keys, "[model, strong], [search, random]");
    expect_magure(3, "pays for no more", "run run.yaml");
    g_assert_cmpint(games_at("run.db", 1), ==, 100);

    g_autoptr(json_t) report = magure_json("report run.db --format json");
    const json_t *added = json_array_get(json_object_get(report, "comparisons"), 1);
    g_assert_cmpstr(json_string_value(json_object_get(added, "verdict")), ==, "better");
}

static void test_each_table_stops_by_itself(void)
{
    scratch_enter();
    scratch_write("run.yaml",
                  "game: othello\ngames: 4000\nstop: decided\n"
                  "players: {a: {bot: search, depth: 1}, b: random, c: greedy, d: random}\n"
                  "tables: [[a, b], [c, d], [b, b]]\ncomparisons: [[a, b], [c, d]]\n");
    expect_magure(0, NULL, "run run.yaml --threads 1");
    expect_magure(0, NULL, "run run.yaml --threads 5 --out other.db");
    run_file_assert_same_games("run.db", "other.db");
    g_assert_cmpint(2 * games_at("run.db", 0), <, games_at("run.db", 1));
    g_assert_cmpint(games_at("run.db", 1), <, 4000);
    g_assert_cmpint(games_at("run.db", 2), ==, games_at("run.db", 1) - 2);
    g_assert_true(is_complete("run.db"));

    expect_magure(0, NULL, "run run.yaml --stop at-end");
    run_file_assert("run.db", "SELECT count(*) FROM games", "12000");
}

static void test_an_old_table_goes_on_for_a_new_comparison(void)
{
    static const char start[] = "game: othello\ngames: 4000\nstop: decided\nfield: random\n"
                                "players:\n  a: {bot: search, depth: 1}\n";
    g_autofree char *more = g_strconcat(start, "  b: {bot: search, depth: 2}\n", NULL);

    scratch_enter();
    scratch_write("run.yaml", start);
    expect_magure(0, NULL, "run run.yaml");

    int before = games_at("run.db", 0);
    scratch_write("run.yaml", more);
    expect_magure(0, NULL, "run run.yaml");
    g_assert_cmpint(games_at("run.db", 0), >, before);
    g_assert_cmpint(games_at("run.db", 0), ==, games_at("run.db", 1));
    g_assert_true(is_complete("run.db"));
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/stopping/added-table", test_only_an_added_table_plays);
    g_test_add_func("/stopping/added-without-money", test_an_added_table_does_not_wait_for_money);
    g_test_add_func("/stopping/each-table", test_each_table_stops_by_itself);
    g_test_add_func("/stopping/old-table-goes-on", test_an_old_table_goes_on_for_a_new_comparison);
    return g_test_run();
}
