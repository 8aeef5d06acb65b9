/* The answer that a report opens with. */
#include <math.h>
#include <string.h>

#include "base/random.h"
#include "report/staged.h"
#include "stats/strengths.h"
#include "support/cli.h"
#include "support/files.h"
#include "support/markup.h"

#define MODEL "{model: typesafe/jev-1.14.0}"

static int later_player(const ScheduledGame *scheduled)
{
    return MAX(scheduled->players[0], scheduled->players[1]);
}

static int earlier_player(const ScheduledGame *scheduled)
{
    return MIN(scheduled->players[0], scheduled->players[1]);
}

/* The third and fourth players split their games. Otherwise the later one nearly always wins. */
static bool two_lead(const ScheduledGame *scheduled, GameResult *result)
{
    bool upset = scheduled->block % (earlier_player(scheduled) == 2 ? 2 : 10) == 0;

    return stage_othello(scheduled, result, (upset ? earlier_player : later_player)(scheduled));
}

#define FOUR                                                                                       \
    "{game: othello, games: 120, players: {bot: greedy, delta: " MODEL ", alpha: " MODEL           \
    ", beta: " MODEL "}}"

static void test_the_answer_comes_first(void)
{
    scratch_enter();
    stage_play(stage_open("run.db", FOUR, NULL), two_lead, NULL);

    g_autoptr(json_t) report = magure_json("report run.db --format json");
    g_autofree char *text = printed_words("report run.db --all");
    assert_member_text(report, "summary",
                       "alpha and beta lead and cannot be told apart. Both beat delta and bot.");
    assert_member_text(report, "ranking.1.name", "beta");
    assert_member_number(report, "ranking.1.rank", 2);
    assert_member_number(report, "ranking.1.rank_interval.0", 1);
    assert_member_number(report, "ranking.1.rank_interval.1", 2);
    assert_member_number(report, "ranking.2.rank_interval.0", 3);
    assert_member_number(report, "ranking.2.rank_interval.1", 3);
    assert_member_text(report, "ranking.3.anchor", "bot");
    assert_member_number(report, "ranking.3.strength.mean", 0);
    assert_contains(text, "= alpha and beta lead");
    assert_contains(text, "delta is better than bot. Their score rate is 90.0% against 10.0%");
    g_assert_null(strstr(text, "is worse than"));
    g_assert_true(g_regex_match_simple(
        "Results -+ [^.]* alpha 360 .* beta 360 .* delta 360 .* bot 360", text, 0, 0));
}

static void test_data_keep_the_order_of_the_experiment(void)
{
    scratch_enter();
    stage_play(stage_open("run.db", FOUR, NULL), two_lead, NULL);

    g_autoptr(json_t) report = magure_json("report run.db --format json");
    g_autoptr(Outcome) csv = magure("report run.db --format csv");
    assert_member_text(report, "players.0.name", "bot");
    assert_member_text(report, "comparisons.0.a", "bot");
    assert_member_text(report, "comparisons.0.verdict", "worse");
    g_assert_true(strstr(csv->out, "\nresults,bot,") < strstr(csv->out, "\nresults,alpha,"));
    assert_contains(csv->out, "\nverdicts,1,text,bot is worse than delta.");
    assert_contains(csv->out, "\nranking,beta,rank,2,1,2\n");
    g_assert_null(strstr(csv->out, "\nsummary,1,"));
}

static void test_a_lead_without_a_verdict_claims_nothing(void)
{
    scratch_enter();
    stage_play(
        stage_open("run.db", "{game: othello, games: 6, players: {a: greedy, b: random}}", NULL),
        two_lead, NULL);

    g_autoptr(json_t) report = magure_json("report run.db --format json");
    assert_member_text(report, "summary",
                       "b and a cannot be told apart yet, so their order may be luck.");
    assert_member_number(report, "ranking.0.rank_interval.1", 2);
}

static bool in_a_circle(const ScheduledGame *scheduled, GameResult *result)
{
    bool wraps = later_player(scheduled) - earlier_player(scheduled) == 2;

    return stage_othello(scheduled, result, (wraps ? earlier_player : later_player)(scheduled));
}

static void test_nobody_is_best_in_a_circle(void)
{
    scratch_enter();
    stage_play(stage_open("run.db",
                          "{game: othello, games: 80, players: {a: greedy, b: random, c: search}}",
                          NULL),
               in_a_circle, NULL);

    g_autoptr(json_t) report = magure_json("report run.db --format json");
    assert_member_text(report, "summary", "No player is best: each one loses to another.");
}

/* The later player wins every game against the bot, and otherwise three of five. */
static bool easy_games_for_one(const ScheduledGame *scheduled, GameResult *result)
{
    bool upset = earlier_player(scheduled) > 0 && scheduled->block % 5 < 2;

    return stage_othello(scheduled, result, (upset ? earlier_player : later_player)(scheduled));
}

static void test_players_that_met_different_opponents(void)
{
    scratch_enter();
    stage_play(stage_open("run.db",
                          "{game: othello, games: 40, players: {bot: random, haiku: " MODEL
                          ", router: " MODEL "},"
                          " tables: [[haiku, bot], [router, haiku]]}",
                          NULL),
               easy_games_for_one, NULL);

    g_autoptr(json_t) report = magure_json("report run.db --format json --figures figures");
    g_autofree char *text = printed_words("report run.db --all");
    g_assert_cmpfloat(member_number(report, "players.1.score_rate"), >,
                      member_number(report, "players.2.score_rate"));
    assert_member_text(report, "ranking.0.name", "router");

    /* Three wins in five are 70 Elo points. */
    g_assert_cmpfloat_with_epsilon(member_number(report, "ranking.0.strength.mean") -
                                       member_number(report, "ranking.1.strength.mean"),
                                   70, 3);
    assert_contains(text, "these figures cannot be compared with each other");
    g_assert_true(g_file_test("figures/ranking-chart.svg", G_FILE_TEST_EXISTS));
    g_assert_false(g_file_test("figures/results-chart.svg", G_FILE_TEST_EXISTS));
}

static void test_unlinked_groups_are_ranked_apart(void)
{
    scratch_enter();
    stage_play(
        stage_open("run.db",
                   "{game: othello, games: 80, players: {a: greedy, b: random, c: search, d: " MODEL
                   "},"
                   " tables: [[a, b], [c, d]]}",
                   NULL),
        two_lead, NULL);

    g_autoptr(json_t) report = magure_json("report run.db --format json");
    assert_contains(json_string_value(member(report, "summary")), "b beats a. That is in group 1.");
    assert_member_number(report, "ranking.2.group", 2);
    assert_member_number(report, "ranking.2.rank", 1);
}

static void test_strength_is_the_difference_that_the_verdict_uses(void)
{
    scratch_enter();
    expect_magure(0, NULL, "run mahjong cautious greedy --games 8 --out run.db");

    g_autoptr(json_t) report = magure_json("report run.db --format json");
    int greedy = member_number(report, "comparisons.0.difference") < 0;
    g_assert_cmpfloat_with_epsilon(
        member_number(json_array_get(member(report, "ranking"), greedy), "strength.mean"),
        member_number(report, "comparisons.0.difference"), 1e-6);
}

static bool by_order(const ScheduledGame *scheduled, GameResult *result)
{
    return stage_othello(scheduled, result, later_player(scheduled));
}

static void test_twelve_long_names_fit_a_screen(void)
{
    g_autoptr(GString) experiment = g_string_new("game: othello\ngames: 80\nplayers:\n");

    scratch_enter();
    for (int i = 0; i < 12; i++) {
        g_string_append_printf(experiment,
                               "  a-long-name-for-a-model-and-its-prompt-%02d: " MODEL "\n", i);
    }
    stage_play(stage_open("run.db", experiment->str, NULL), by_order, NULL);

    g_autoptr(Outcome) text = magure("report run.db");
    g_autoptr(Outcome) japanese = magure("report run.db --language ja");
    g_autoptr(Outcome) page = magure("report run.db --format html");
    g_assert_cmpint(markup_count(text->out, "\n"), <=, 45);
    g_assert_cmpint(markup_count(japanese->out, "\n"), <=, 45);
    assert_contains(text->out, "a-long-name-for-a-model-and-its-prompt-11 is best");
    assert_contains(text->out, "--all");
    assert_contains(page->out, "<details class='fold'><summary><h2>Verdicts");

    const char *convergence = strstr(page->out, "data-chart='convergence'");
    g_autofree char *chart = g_strndup(convergence, strstr(convergence, "</svg>") - convergence);
    g_assert_cmpint(markup_count(chart, "a-long-name"), ==, 12);
}

static void test_several_files_make_one_leaderboard(void)
{
    scratch_enter();
    stage_play(stage_open("a.db",
                          "{game: othello, games: 400, players: {bot: greedy, jev: " MODEL "}}",
                          NULL),
               two_lead, NULL);
    stage_play(stage_open("b.db",
                          "{game: othello, games: 400, players: {jev: " MODEL ", foe: greedy}}",
                          NULL),
               two_lead, NULL);
    stage_play(
        stage_open("c.db", "{game: othello, games: 8, players: {bot: random, x: " MODEL "}}", NULL),
        two_lead, NULL);
    stage_play(
        stage_open(
            "d.db",
            "{game: othello, games: 8, rules: {openings: none}, players: {bot: greedy, y: " MODEL
            "}}",
            NULL),
        two_lead, NULL);
    stage_play(stage_open("e.db",
                          "{game: othello, games: 8, players: {v: " MODEL ", w: " MODEL "}}", NULL),
               two_lead, NULL);

    g_autoptr(json_t) board = magure_json("report c.db a.db b.db d.db e.db --format json");
    g_autofree char *text = printed_words("report c.db a.db b.db d.db e.db");
    assert_member_text(board, "summary", "jev (a.db) is best: it beats bot and jev (b.db).");
    g_assert_cmpuint(json_array_size(member(board, "ranking")), ==, 3);
    assert_member_number(board, "ranking.2.rank_interval.0", 3);
    assert_contains(text, "x and bot (c.db): strength is measured against another bot.");
    assert_contains(text, "y and bot (d.db): the rules differ.");
    assert_contains(text, "w and v (e.db): the file has no bot");
    expect_magure(2, "named twice", "report a.db a.db");
}

enum { PLAYERS = 6, TRIALS = 300 };

static GArray *play_round_robin(Rng *rng, const double *elo, uint32_t deals)
{
    GArray *results = g_array_new(FALSE, FALSE, sizeof(TableResult));

    for (int pair = 0; pair < PLAYERS * PLAYERS; pair++) {
        int a = pair / PLAYERS;
        int b = pair % PLAYERS;
        double chance = 1000 / (1 + pow(10, (elo[b] - elo[a]) / 400));

        for (uint32_t deal = 0; a < b && deal < deals; deal++) {
            float share =
                (float)((rng_below(rng, 1000) < chance) + (rng_below(rng, 1000) < chance)) / 2;

            g_array_append_vals(results, &(TableResult){deal, {a, b}, {share, 1 - share}, {1, 1}},
                                1);
        }
    }
    return results;
}

static void test_intervals_hold_the_truth(void)
{
    static const double elo[PLAYERS] = {0, -150, 50, 100, 250, 500};
    static const int slots[PLAYERS] = {0, 1, 2, 3, 4, 5};
    const StrengthModel model = {PLAYERS, slots, true, 0.49, (const int[]){0, -1}};
    Rng rng = rng_new(1);

    for (uint32_t deals = 3; deals < 100; deals *= 3) {
        double held = 0;

        for (int trial = 0; trial < TRIALS; trial++) {
            g_autoptr(GArray) results = play_round_robin(&rng, elo, deals);
            Strength strengths[PLAYERS];

            strengths_fit(results, &model, strengths);
            for (int i = 1; i < PLAYERS; i++) {
                held += strengths[i].interval.low < elo[i] && elo[i] < strengths[i].interval.high;
            }
        }
        held /= TRIALS * (PLAYERS - 1);
        g_test_message("%u deals: %.3f", deals, held);
        g_assert_cmpfloat(held, >, 0.93);
        g_assert_true(held < 0.98 || deals < 27);
    }
}

static void test_a_strength_without_an_interval_says_so(void)
{
    scratch_enter();

    g_autofree char *few = printed_words("run othello greedy random --games 2 --out run.db");
    g_autofree char *more = printed_words("run othello greedy random --games 40 --out more.db");
    assert_contains(few, "too few games for its interval");
    g_assert_null(strstr(few, "with its 95% interval"));
    assert_contains(more, "with its 95% interval");
}

/* The two ratings' intervals are too wide to tell, but the shared positions do. */
static void test_a_leaderboard_keeps_the_verdicts_of_a_rating(void)
{
    scratch_enter();

    g_autoptr(json_t) own =
        magure_json("rate othello random search --count 30 -o a.db --format json");
    expect_magure(0, NULL, "rate othello greedy --count 30 -o b.db");

    g_autoptr(json_t) board = magure_json("report b.db a.db --format json");
    assert_member_text(own, "comparisons.0.strength", "weaker");
    assert_member_text(board, "comparisons.0.strength", "weaker");
    assert_member_text(board, "ranking.0.name", "search");
    g_assert_cmpfloat(member_number(board, "ranking.0.rank_interval.1"), <, 3);
}

static void test_probes_and_ratings_rank_on_one_screen(void)
{
    static const char *const commands[] = {
        "rate many.yaml --count 30 -o rating.db",
        "probe many.yaml --positions generate --where empties=6-8 --count 30 -o probe.db",
        "rate othello search random --count 30 -o two.db",
        "probe othello search random --positions generate --where empties=6-8 --count 30 -o few.db",
    };
    g_autoptr(GString) experiment = g_string_new("game: othello\nplayers:\n");

    scratch_enter();
    for (int i = 0; i < 12; i++) {
        g_string_append_printf(experiment, "  a-player-with-a-very-long-name-%d: %s\n", i,
                               i % 2 ? "random" : "greedy");
    }
    scratch_write("many.yaml", experiment->str);
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        g_autoptr(Outcome) outcome = magure("%s", commands[i]);

        assert_status(outcome, 0);
        g_assert_cmpint(markup_count(outcome->out, "\n"), <=, 45);
        g_assert_true(
            g_regex_match_simple("\nplayer +rank .*\n(.*ladder.*\n)*\\S+ +1 ", outcome->out, 0, 0));
    }
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/ranking/answer-first", test_the_answer_comes_first);
    g_test_add_func("/ranking/data-order", test_data_keep_the_order_of_the_experiment);
    g_test_add_func("/ranking/no-verdict", test_a_lead_without_a_verdict_claims_nothing);
    g_test_add_func("/ranking/circle", test_nobody_is_best_in_a_circle);
    g_test_add_func("/ranking/different-opponents", test_players_that_met_different_opponents);
    g_test_add_func("/ranking/groups", test_unlinked_groups_are_ranked_apart);
    g_test_add_func("/ranking/same-as-verdict",
                    test_strength_is_the_difference_that_the_verdict_uses);
    g_test_add_func("/ranking/one-screen", test_twelve_long_names_fit_a_screen);
    g_test_add_func("/ranking/leaderboard", test_several_files_make_one_leaderboard);
    g_test_add_func("/ranking/no-interval", test_a_strength_without_an_interval_says_so);
    g_test_add_func("/ranking/leaderboard-of-ratings",
                    test_a_leaderboard_keeps_the_verdicts_of_a_rating);
    g_test_add_func("/ranking/probes", test_probes_and_ratings_rank_on_one_screen);
    g_test_add_func("/ranking/coverage", test_intervals_hold_the_truth);
    return g_test_run();
}
