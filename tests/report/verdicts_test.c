#include <glib/gstdio.h>
#include <string.h>

#include "analysis/verdicts/monitor.h"
#include "games/mahjong/rules/score.h"
#include "games/mahjong/tallies.h"
#include "report/staged.h"
#include "support/cli.h"
#include "support/files.h"

#define DUEL "game: othello\nplayers: {a: greedy, b: random}\n"

static json_t *report_on(const char *experiment, Outcomes outcomes)
{
    scratch_enter();
    stage_play(stage_open("run.db", experiment, NULL), outcomes, NULL);
    return magure_json("report run.db --format json");
}

static void assert_report_says(const char *words)
{
    g_autofree char *text = printed_words("report run.db --all");

    assert_contains(text, words);
}

static bool study_record(const ScheduledGame *scheduled, GameResult *result)
{
    int64_t place = scheduled->number * 37 % 100;

    return stage_othello(scheduled, result, place < 70 ? 0 : place < 74 ? -1 : 1);
}

static void test_the_studys_record(void)
{
    g_autoptr(json_t) report = report_on(DUEL, study_record);
    g_autofree char *japanese = printed_words("report run.db --all --language JA");
    g_autoptr(Outcome) csv = magure("report run.db --format csv --language ja");
    g_autoptr(Outcome) markdown = magure("report run.db --format markdown");

    g_assert_true(json_is_true(member(report, "complete")));
    assert_member_number(report, "players.0.wins", 70);
    assert_member_number(report, "players.0.draws", 4);
    assert_member_number(report, "players.1.losses", 70);
    assert_member_number(report, "comparisons.0.difference", 0.44);
    assert_member_text(report, "comparisons.0.verdict", "better");
    g_assert_true(json_is_true(member(report, "comparisons.0.primary")));
    g_assert_true(json_is_false(member(report, "comparisons.1.primary")));
    assert_report_says(
        "a is better than b. Their score rate is 72.0% against 28.0% over 100 games");
    assert_report_says("a b 70 4 26 72.9% [62.9%, 81.5%] 8.05e-06");
    assert_contains(japanese, "a は b より優れています。");
    assert_contains(csv->out, "\ncomparisons,a / b / score_rate,verdict,better,,\n");
    assert_contains(markdown->out, "\n| a | b | 70 | 4 | 26 | 72.9% [62.9%, 81.5%] | 8.05e-06 |\n");
}

static bool first_wins(const ScheduledGame *scheduled, GameResult *result)
{
    return stage_othello(scheduled, result, 0);
}

static bool all_draw(const ScheduledGame *scheduled, GameResult *result)
{
    return stage_othello(scheduled, result, -1);
}

static bool one_pair_of_games(const ScheduledGame *scheduled, GameResult *result)
{
    result->digest = scheduled->number % 2;
    return first_wins(scheduled, result);
}

static bool first_wins_but_game_8_is_missing(const ScheduledGame *scheduled, GameResult *result)
{
    return scheduled->id != 8 && first_wins(scheduled, result);
}

static bool first_wins_20_games(const ScheduledGame *scheduled, GameResult *result)
{
    return scheduled->id <= 20 && first_wins(scheduled, result);
}

static bool first_wins_one_game(const ScheduledGame *scheduled, GameResult *result)
{
    return scheduled->id == 2 && first_wins(scheduled, result);
}

static bool nothing_played(G_GNUC_UNUSED const ScheduledGame *scheduled,
                           G_GNUC_UNUSED GameResult *result)
{
    return false;
}

static bool first_wins_a_few(const ScheduledGame *scheduled, GameResult *result)
{
    return stage_othello(scheduled, result, scheduled->number % 40 == 0 ? 0 : -1);
}

static bool narrow_lead(const ScheduledGame *scheduled, GameResult *result)
{
    return stage_othello(scheduled, result, scheduled->number * 37 % 100 < 54 ? 0 : 1);
}

typedef struct {
    const char *name;
    const char *experiment;
    Outcomes outcomes;
    bool complete;
    int games_counted;
    const char *verdict;
    const char *words;
} Case;

static const Case cases[] = {
    {"all-wins", DUEL, first_wins, true, 100, "better", "100.0% against 0.0%"},
    {"one-block", DUEL "games: 2", first_wins, true, 2, "undecided", "(interval -99.4 to +100.0)"},
    {"all-draws", DUEL "games: 400", all_draw, true, 400, "equivalent", "less than 5 points"},
    {"few-draws", DUEL "games: 20", all_draw, true, 20, "undecided", "they tied in every block"},
    {"small-but-real", DUEL "games: 2000", first_wins_a_few, true, 2000, "equivalent",
     "there is a real gap"},
    {"own-margin", DUEL "margin: 0.5", narrow_lead, true, 100, "equivalent", "than 50 points"},
    {"own-metric", DUEL "primary: discs", first_wins, true, 100, "better", "mean discs is 40.0"},
    {"fresh-run-is-shorter", DUEL, narrow_lead, true, 100, "undecided", "A fresh run of"},
    {"reversed", DUEL "comparisons: [[b, a]]", first_wins, true, 100, "worse",
     "a is better than b"},
    {"repeated-games", DUEL, one_pair_of_games, true, 100, "undecided",
     "only 2 differ among 100 games"},
    {"gap", DUEL, first_wins_but_game_8_is_missing, false, 6, "undecided", "only the first 6 "},
    {"paused", DUEL, first_wins_20_games, false, 20, "better", "unfinished: 20 of 100 games"},
    {"stopped", DUEL "stop: decided", first_wins_20_games, true, 20, "better",
     "ended after 20 of 100"},
    {"half-a-block", DUEL, first_wins_one_game, false, 0, "undecided", "no whole block"},
    {"empty", DUEL, nothing_played, false, 0, "undecided", "0 of 100 games"},
    {"fixed-seats", DUEL "seats: fixed", first_wins, true, 100, "better", "Seats were fixed"},
};

static void test_verdict(gconstpointer data)
{
    const Case *row = data;
    g_autoptr(json_t) report = report_on(row->experiment, row->outcomes);
    g_autofree char *japanese = printed_words("report run.db --all --language ja");
    size_t i;
    const json_t *entry;

    g_assert_cmpint(json_is_true(member(report, "complete")), ==, row->complete);
    assert_member_number(report, "comparisons.0.games", row->games_counted);
    assert_member_text(report, "comparisons.0.verdict", row->verdict);
    assert_report_says(row->words);
    g_assert_null(strstr(japanese, "nan"));
    json_array_foreach (member(report, "comparisons"), i, entry) {
        double low = json_number_value(member(entry, "interval.0"));
        double high = json_number_value(member(entry, "interval.1"));
        double difference = json_number_value(member(entry, "difference"));
        double margin = json_number_value(member(entry, "margin"));

        g_assert_true(low < high && low <= difference && difference <= high);
        assert_member_text(entry, "verdict",
                           verdict_name(verdict_from((Interval){low, high}, margin, false)));
    }
}

/* The first player beats the field in three games of four, and the second in one. */
static bool against_the_field(const ScheduledGame *scheduled, GameResult *result)
{
    int player = scheduled->players[scheduled->players[0] == 1];
    bool wins = scheduled->number % 4 < (player == 0 ? 3 : 1);

    return stage_othello(scheduled, result, wins ? player : 1);
}

#define FIELD "game: othello\nfield: f\nplayers:\n  a: greedy\n  f: random\n"

static void test_a_player_added_later(void)
{
    scratch_enter();
    stage_play(stage_open("before.db", FIELD, NULL), against_the_field, NULL);

    Store *store = stage_open("run.db", FIELD, NULL);
    stage_extend(store, FIELD "  b: random\n");
    stage_play(store, against_the_field, NULL);

    g_autoptr(json_t) before = magure_json("report before.db --format json");
    g_autoptr(json_t) after = magure_json("report run.db --format json");
    const json_t *through = member(after, "comparisons.1");
    g_assert_true(json_equal(member(before, "comparisons.0"), member(after, "comparisons.0")));
    assert_member_text(through, "b", "b");
    assert_member_number(through, "set", 2);
    assert_member_number(through, "difference", 0.5);
    assert_member_number(through, "games", 200);
    assert_report_says("Set 2, added after the run began");
    assert_report_says("a is better than b. Against the same opponents on the same deals");
    g_assert_cmpfloat(json_number_value(member(after, "players.0.rating")), >, 100);
}

static bool first_seat_wins(const ScheduledGame *scheduled, GameResult *result)
{
    return stage_othello(scheduled, result, scheduled->players[0]);
}

static void test_ratings_need_games_that_connect(void)
{
    g_autoptr(json_t) report =
        report_on("game: othello\nplayers: {a: random, b: random, c: random, d: random, e: random, "
                  "f: random, g: random, h: random}\n"
                  "tables: [[a, b], [c, d], [e, d], [f, h], [g, h]]\nseats: fixed",
                  first_seat_wins);
    double sum = 0;

    g_assert_null(json_object_get(member(report, "players.0"), "rating"));
    assert_member_number(report, "players.4.rating_group", 1);
    assert_member_number(report, "players.5.rating_group", 2);
    for (int i = 2; i <= 4; i++) {
        sum += json_number_value(member(json_array_get(member(report, "players"), i), "rating"));
    }
    g_assert_cmpfloat_with_epsilon(sum, 0, 1e-6);
    assert_report_says("ratings of different groups cannot be compared");
}

static bool narrow_lead_for_100_games(const ScheduledGame *scheduled, GameResult *result)
{
    return scheduled->id <= 100 && narrow_lead(scheduled, result);
}

static void test_more_games_change_no_look(void)
{
    g_autoptr(json_t) planned = report_on(DUEL, narrow_lead);
    Store *store = stage_open("extended.db", DUEL, NULL);

    stage_extend(store, DUEL "games: 1000");
    stage_play(store, narrow_lead_for_100_games, NULL);

    g_autoptr(json_t) extended = magure_json("report extended.db --format json");
    g_assert_true(json_equal(member(planned, "comparisons.0.interval"),
                             member(extended, "comparisons.0.interval")));
}

static void test_the_monitor_tells_the_standing(void)
{
    scratch_enter();

    g_autoptr(Store) store = stage_open("run.db", FIELD "  b: random\ngames: 200\n", NULL);
    stage_extend(store, FIELD "  b: random\ngames: 300\n");

    g_autoptr(Schedule) schedule = schedule_new(store->revisions);
    g_autoptr(Monitor) monitor = monitor_new(store->revisions);
    for (int64_t id = 1; id <= 600; id++) {
        ScheduledGame scheduled = schedule_scheduled_game(schedule, id);
        GameResult result = {id,
                             scheduled.table,
                             scheduled.block,
                             {scheduled.players[0], scheduled.players[1]},
                             .digest = id};

        g_assert_true(id > 40 || !monitor_decided(monitor));
        against_the_field(&scheduled, &result);
        monitor_add(monitor, &result);
    }

    g_autofree char *standing = monitor_standing(monitor);
    g_assert_true(monitor_decided(monitor));
    g_assert_cmpstr(standing, ==, "3 of 3 comparisons decided");
}

static bool odd_blocks(const ScheduledGame *scheduled, GameResult *result)
{
    return scheduled->block % 2 == 1 && first_wins(scheduled, result);
}

static void test_a_shard_is_exploratory(void)
{
    scratch_enter();
    stage_play(stage_open("run.db", DUEL, "2/2"), odd_blocks, NULL);

    g_autoptr(json_t) report = magure_json("report run.db --format json");
    g_assert_true(json_is_false(member(report, "complete")));
    g_assert_true(json_is_false(member(report, "comparisons.0.primary")));
    assert_member_number(report, "comparisons.0.games", 50);
    assert_report_says("This file is shard 2/2");
}

/* Five hands: the first player wins two by ron off the last seat but one, and one is drawn. */
static bool one_against_three(const ScheduledGame *scheduled, GameResult *result)
{
    int next_place = 2;

    for (int seat = 0; seat < 4; seat++) {
        int32_t *counts = result->tallies.counts[seat];
        int place = scheduled->players[seat] == 0 ? 1 : next_place++;

        counts[TALLY_PLACEMENT] = place;
        counts[TALLY_SCORE] = 50000 - 10000 * place;
        counts[MAHJONG_HANDS] = 5;
        counts[MAHJONG_WINS] = place <= 2 ? 2 : 0;
        counts[MAHJONG_DEAL_INS] = place == 3 ? 2 : 0;
        counts[MAHJONG_RON_HANDS] = counts[MAHJONG_TSUMO_HANDS] = 2;
        counts[scheduled->id % 2 ? MAHJONG_EXHAUSTIVE_HANDS : MAHJONG_ABORTIVE_HANDS] = 1;
        result->tallies.patterns[seat][YAKU_RIICHI] = place == 1;
    }
    return true;
}

static void test_mahjong_figures(void)
{
    static const struct {
        const char *path;
        double value;
    } figures[] = {
        {"games", 100},
        {"hands.count", 500},
        {"hands.ron_rate", 0.4},
        {"hands.draw_rate", 0.2},
        {"hands.yakuman_rate", 0},
        {"players.0.first_rate", 1},
        {"players.0.win_rate", 0.4},
        {"players.1.games", 100},
        {"players.1.placement.raw.mean", 3},
        {"players.1.mean_score", 20000},
        {"players.1.fourth_rate", 1.0 / 3},
        {"players.1.deal_in_rate", 2.0 / 15},
        {"players.1.clean_game_rate", 2.0 / 3},
        {"comparisons.0.difference", -2},
        {"yaku.0.rate", 0.25},
        {"yaku.0.rate_by_player.0", 0.5},
        {"seats.3.mean_placement", 3.25},
        {"luck.upsets.0.after_10_games", 0},
    };
    g_autoptr(json_t) report =
        report_on("game: mahjong\nplayers: {慎重な人: cautious, b: greedy}", one_against_three);

    for (size_t i = 0; i < G_N_ELEMENTS(figures); i++) {
        assert_member_number(report, figures[i].path, figures[i].value);
    }
    assert_report_says("慎重な人 is better than b");
    g_free(printed_words("report run.db --all --language ja"));
}

static void test_the_gap_of_equal_players(void)
{
    g_autoptr(json_t) report = report_on("game: mahjong\ngames: 30\nseats: fixed\nplayers: {a: "
                                         "greedy, b: greedy, c: greedy, d: greedy}",
                                         one_against_three);

    g_assert_cmpfloat_with_epsilon(json_number_value(member(report, "luck.equal_players_gap")),
                                   0.485, 0.001);
}

/* Blocks differ in their numbers of hands, so a rate depends on how they are weighted. */
static void test_a_difference_is_that_of_the_means(void)
{
    size_t i;
    const json_t *entry;

    scratch_enter();
    scratch_write("x.yaml",
                  "game: mahjong\ngames: 40\nprimary: win_rate\nplayers: {a: greedy, b: random}");

    g_autoptr(json_t) report = magure_json("run x.yaml --out run.db --format json");
    assert_member_text(report, "comparisons.0.metric", "win_rate");
    json_array_foreach (member(report, "comparisons"), i, entry) {
        assert_member_number(entry, "difference",
                             json_number_value(member(entry, "a_mean")) -
                                 json_number_value(member(entry, "b_mean")));
    }
}

static void test_imported_games_are_exploratory(void)
{
    g_autofree char *path = shared_data("othello/wthor/WTH_1985.wtb");

    if (path == NULL) {
        return;
    }
    scratch_enter();

    g_autoptr(json_t) imported = magure_json("import '%s' --out run.db --format json", path);
    g_autoptr(json_t) report = magure_json("report run.db --format json");
    g_assert_true(json_equal(member(report, "games"), member(imported, "imported")));
    g_assert_true(json_is_false(member(report, "comparisons.0.primary")));
    g_assert_cmpuint(json_array_size(member(report, "players")), >, 30);
    assert_report_says("These are the 30 with the most games");
}

static void test_bad_usage(void)
{
    scratch_enter();

    g_autoptr(Outcome) format = magure("report run.db --format markdwon");
    g_autoptr(Outcome) missing = magure("report run.db");
    assert_status(format, 2);
    assert_contains(format->err, "did you mean \"markdown\"?");
    assert_status(missing, 2);
    assert_contains(missing->err, "run.db");
}

static bool wins_a_third(const ScheduledGame *scheduled, GameResult *result)
{
    return stage_othello(scheduled, result, scheduled->number % 3 == 0);
}

static void test_a_forecast_needs_eight_blocks(void)
{
    scratch_enter();
    for (int blocks = 7; blocks <= 8; blocks++) {
        g_autofree char *experiment =
            g_strdup_printf("game: othello\ngames: %d\nplayers: [greedy, random]", 2 * blocks);

        g_unlink("run.db");
        stage_play(stage_open("run.db", experiment, NULL), wins_a_third, NULL);

        g_autofree char *text = printed_words("report run.db --all");
        assert_contains(text, "is undecided");
        g_assert_cmpint(strstr(text, "If this trend holds") != NULL, ==, blocks == 8);
    }
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/verdicts/forecast-needs-eight-blocks", test_a_forecast_needs_eight_blocks);
    g_test_add_func("/report/study-record", test_the_studys_record);
    add_test_rows("/report/verdict", cases, test_verdict);
    g_test_add_func("/report/added-player", test_a_player_added_later);
    g_test_add_func("/report/extended", test_more_games_change_no_look);
    g_test_add_func("/report/monitor", test_the_monitor_tells_the_standing);
    g_test_add_func("/report/shard", test_a_shard_is_exploratory);
    g_test_add_func("/report/mahjong", test_mahjong_figures);
    g_test_add_func("/report/equal-players", test_the_gap_of_equal_players);
    g_test_add_func("/report/means", test_a_difference_is_that_of_the_means);
    g_test_add_func("/report/imported", test_imported_games_are_exploratory);
    g_test_add_func("/report/bad-usage", test_bad_usage);
    g_test_add_func("/verdicts/connected-ratings", test_ratings_need_games_that_connect);
    return g_test_run();
}
