/* Each table plays only as long as something is to be learnt from it. */
#include "run/paid_run.h"
#include "support/members.h"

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

static const char race[] = "game: othello\ngames: 600\nstop: best\nfield: greedy\nplayers:\n"
                           "  weak: random\n  s: {bot: search, depth: {each: [2]}}\n";

static void test_a_race_drops_those_that_cannot_win(void)
{
    g_autofree char *text = g_strconcat(race, "  twin: {bot: search, depth: 2}\n", NULL);

    scratch_enter();
    scratch_write("run.yaml", text);

    g_autoptr(json_t) report = magure_json("run run.yaml --margin 0 --threads 1 --format json");
    g_assert_cmpstr(json_string_value(member(report, "race.summary")), ==,
                    "s-2 is best; twin is not ruled out.");
    g_assert_cmpstr(json_string_value(member(report, "race.dropped.0.name")), ==, "weak");
    g_assert_cmpint(games_at("run.db", 0), <, 100);
    g_assert_cmpint(games_at("run.db", 1), ==, 600);
    g_assert_true(is_complete("run.db"));

    g_autoptr(Outcome) outcome = magure("run run.yaml --margin 0 --threads 4 --out other.db");
    assert_contains(outcome->out, "s-2 is best; twin is not ruled out.");
    run_file_assert_same_games("run.db", "other.db");
}

static void test_a_race_ends_with_one_left_and_takes_a_newcomer(void)
{
    g_autofree char *more = g_strconcat(race, "  late: greedy\n", NULL);

    scratch_enter();
    scratch_write("run.yaml", race);
    expect_magure(0, NULL, "run run.yaml");

    int dropped_after = games_at("run.db", 0);
    g_assert_cmpint(games_at("run.db", 1), ==, dropped_after);
    scratch_write("run.yaml", more);

    g_autoptr(json_t) report = magure_json("run run.yaml --format json");
    g_assert_cmpstr(json_string_value(member(report, "race.summary")), ==, "s-2 is best.");
    g_assert_cmpint(games_at("run.db", 0), ==, dropped_after);
    g_assert_cmpint(games_at("run.db", 1), <, 600);
    g_assert_true(json_is_true(member(report, "complete")));
}

static void write_field(const Mock *mock, const char *old_keys, const char *more)
{
    g_autofree char *text = g_strdup_printf(
        "game: othello\nfield: greedy\nplayers:\n"
        "  old: {model: openai/mock, base_url: '%s', price: {input: 1, output: 5}%s}\n%s",
        mock_url(mock), old_keys, more);

    scratch_write("run.yaml", text);
}

static void test_a_retired_player_is_asked_nothing(void)
{
    g_autoptr(Mock) mock = paid_run_prepare((MockSettings){});

    write_field(mock, "", "");
    expect_magure(0, NULL, "run run.yaml --games 6");

    int calls = mock_counters(mock).calls;
    write_field(mock, ", retired: true, api_key_env: NO_SUCH_KEY", "  new: random\n");

    g_autoptr(json_t) report = magure_json("run run.yaml --games 20 --format json");
    g_assert_cmpint(mock_counters(mock).calls, ==, calls);
    g_assert_cmpint(games_at("run.db", 0), ==, 6);
    g_assert_cmpint(games_at("run.db", 1), ==, 20);
    g_assert_true(json_is_true(member(report, "complete")));
    g_assert_cmpstr(json_string_value(member(report, "retired.0")), ==, "old");
    g_assert_cmpint(json_integer_value(member(report, "comparisons.1.blocks")), ==, 3);

    write_field(mock, "", "  new: random\n");
    expect_magure(0, NULL, "run run.yaml --games 20");
    g_assert_cmpint(games_at("run.db", 0), ==, 20);
}

static void test_an_extension_is_quoted_for_what_it_adds(void)
{
    g_autoptr(Mock) mock = paid_run_prepare((MockSettings){});

    expect_magure(0, "estimate for the whole run", "run run.yaml --games 20");

    double before = mock_counters(mock).dollars;
    g_autoptr(json_t) plan = magure_json("plan run.yaml --games 24 --from run.db --format json");

    expect_magure(0, "estimate for the 4 games still to come", "run run.yaml --games 24");

    double added = mock_counters(mock).dollars - before;
    g_assert_cmpint(json_integer_value(member(plan, "games")), ==, 24);
    g_assert_cmpint(json_integer_value(member(plan, "remaining.games")), ==, 4);
    g_assert_cmpfloat_with_epsilon(json_real_value(member(plan, "remaining.cost_usd.likely")),
                                   added, added / 4);
}

static void test_single_games_stop_with_seats_balanced(void)
{
    scratch_enter();
    expect_magure(
        0, NULL,
        "run mahjong cautious random --pairing games --stop decided --games 400 --out a.db");

    int games = games_at("a.db", 0);
    g_assert_cmpint(games, <, 32);
    run_file_assert("a.db", "SELECT count(DISTINCT deal) = count(*) FROM games", "1");
    run_file_assert("a.db",
                    "SELECT count(DISTINCT games) FROM (SELECT count(*) AS games FROM results"
                    " WHERE player = 'cautious' GROUP BY seat)",
                    "1");
    g_assert_true(is_complete("a.db"));
}

/* As when a game that was played ahead gets its review after the run has ended. */
static void test_a_game_played_ahead_begins_no_rotation(gconstpointer stop)
{
    static const char run[] = "run mahjong cautious random --pairing games --games 400";

    scratch_enter();
    expect_magure(0, NULL, "%s --stop %s --out a.db", run, (const char *)stop);

    int games = games_at("a.db", 0);
    g_assert_cmpint(games % 4, ==, 0);
    expect_magure(3, NULL, "%s --pause-after %d --out b.db", run, games + 1);
    expect_magure(0, NULL, "%s --stop %s --out b.db", run, (const char *)stop);
    g_assert_cmpint(games_at("b.db", 0), ==, games + 1);
    g_assert_true(is_complete("b.db"));
}

static void test_games_still_needed_are_whole_rotations(void)
{
    scratch_enter();

    g_autoptr(json_t) report = magure_json(
        "run mahjong cautious greedy --pairing games --games 12 --seed 4 --out a.db --format json");
    const json_t *entry = json_array_get(json_object_get(report, "comparisons"), 0);
    const json_t *to_decide = json_object_get(entry, "to_decide");
    const json_t *counts[] = {json_object_get(entry, "games_needed"),
                              json_object_get(to_decide, "more_games"),
                              json_object_get(to_decide, "fresh_games")};

    for (size_t i = 0; i < G_N_ELEMENTS(counts); i++) {
        g_assert_cmpint(json_integer_value(counts[i]), >, 0);
        g_assert_cmpint(json_integer_value(counts[i]) % 4, ==, 0);
    }
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/stopping/added-table", test_only_an_added_table_plays);
    g_test_add_func("/stopping/added-without-money", test_an_added_table_does_not_wait_for_money);
    g_test_add_func("/stopping/each-table", test_each_table_stops_by_itself);
    g_test_add_func("/stopping/old-table-goes-on", test_an_old_table_goes_on_for_a_new_comparison);
    g_test_add_func("/stopping/race", test_a_race_drops_those_that_cannot_win);
    g_test_add_func("/stopping/race-newcomer", test_a_race_ends_with_one_left_and_takes_a_newcomer);
    g_test_add_func("/stopping/retired", test_a_retired_player_is_asked_nothing);
    g_test_add_func("/stopping/quote", test_an_extension_is_quoted_for_what_it_adds);
    g_test_add_func("/stopping/single-games", test_single_games_stop_with_seats_balanced);
    g_test_add_data_func("/stopping/played-ahead", "decided",
                         test_a_game_played_ahead_begins_no_rotation);
    g_test_add_data_func("/stopping/played-ahead-in-race", "best",
                         test_a_game_played_ahead_begins_no_rotation);
    g_test_add_func("/stopping/games-needed", test_games_still_needed_are_whole_rotations);
    return g_test_run();
}
