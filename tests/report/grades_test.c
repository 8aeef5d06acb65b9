#include "games/mahjong/tallies.h"
#include "report/staged.h"
#include "support/cli.h"
#include "support/files.h"

/* Player 0 keeps the first seat. */
#define FIXED "games: 10\nseats: fixed\nplayers: {a: greedy, b: random}\n"
#define GRADE(row, games)                                                                          \
    "INSERT INTO grades (game, turn, seat, player, phase, best, loss, exact, occasions, marks)"    \
    " SELECT id, " row " FROM games WHERE " games ";"                                              \
    "UPDATE reviews SET graded = 1, judge_version = 1 WHERE game IN (SELECT game FROM grades);"

static bool loses_even_games(const ScheduledGame *scheduled, GameResult *result)
{
    result->reviewed = true;
    return stage_othello(scheduled, result, scheduled->id % 2 == 0);
}

static void test_othello(void)
{
    scratch_enter();
    stage_play(stage_open("run.db", "game: othello\n" FIXED, NULL), loses_even_games,
               GRADE("1, 0, 0, 'opening', 0, 1.5, 0, 1, 0", "true")
                   GRADE("3, 0, 0, 'endgame', 0, id, 0, 1, id >= 8", "true")
                       GRADE("5, 0, 0, 'endgame', 0, 2, 1, 3, 2 * (id <= 4)", "id <= 5"));

    g_autoptr(json_t) report = magure_json("report run.db --format json");
    const json_t *whole = member(report, "grades.players.0");

    g_assert_cmpuint(json_array_size(member(report, "grades.players")), ==, 1);
    assert_member_number(whole, "decisions", 25);
    assert_member_number(whole, "searched_discs_lost", 3.5);
    assert_member_number(whole, "exact_discs_lost", 2);
    assert_member_number(whole, "blunder_rate", 3.0 / 25);

    /* Of the four wins given away, two came back. */
    assert_member_number(whole, "thrown_game_rate", 2.0 / 5);
    assert_member_text(report, "grades.phases.1.phase", "endgame");
    assert_member_number(report, "grades.phases.1.searched_discs_lost", 5.5);
    g_assert_cmpfloat_with_epsilon(
        json_number_value(member(report, "grades.phases.1.intervals.searched_discs_lost.0")), 3.334,
        0.001);
    g_assert_true(json_is_null(member(report, "grades.phases.0.exact_discs_lost")));
}

static bool four_hands(G_GNUC_UNUSED const ScheduledGame *scheduled, GameResult *result)
{
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        result->tallies.counts[seat][TALLY_PLACEMENT] = seat + 1;
        result->tallies.counts[seat][MAHJONG_HANDS] = 4;
    }
    result->reviewed = true;
    return true;
}

static void test_mahjong(void)
{
    scratch_enter();
    stage_play(stage_open("run.db", "game: mahjong\n" FIXED, NULL), four_hands,
               GRADE("1, 0, 0, 'early', 0, 400, 0, 1, id = 1", "id <= 8")
                   GRADE("5, 0, 0, 'late', 0, 1600, 0, 2, 2", "id <= 4")
                       GRADE("6, 1, 1, 'late', 0, NULL, 0, 2, 0", "id <= 4"));

    g_autoptr(json_t) report = magure_json("report run.db --format json");
    g_autofree char *text = printed_words("report run.db --all");

    assert_member_number(report, "grades.players.0.points_lost_per_hand", 300);
    assert_member_number(report, "grades.phases.0.points_lost_per_hand", 100);
    assert_member_number(report, "grades.phases.1.points_lost_per_hand", 200);
    assert_member_number(report, "grades.players.0.needless_shanten_loss_rate", 1.0 / 8);
    assert_member_number(report, "grades.players.0.dangerous_discard_rate", 1);
    g_assert_true(json_is_null(member(report, "grades.players.1.points_lost_per_hand")));
    assert_contains(text, "relative to a bot, cautious, and not to perfect play");
    assert_contains(text, "Only 8 of the games are graded");
}

static void test_a_damaged_grade(void)
{
    scratch_enter();
    stage_play(stage_open("run.db", "game: othello\n" FIXED, NULL), loses_even_games,
               GRADE("1, 7, 0, 'opening', 0, 1, 0, 1, 0", "true"));
    expect_magure(2, "a grade cannot be read", "report run.db --all");
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/grades/othello", test_othello);
    g_test_add_func("/grades/mahjong", test_mahjong);
    g_test_add_func("/grades/damaged", test_a_damaged_grade);
    return g_test_run();
}
