/* One move has one grade wherever it is shown, and no figure mixes two judges. */
#include <math.h>

#include "mock/mock.h"
#include "report/common/move_values.h"
#include "report/staged.h"
#include "support/cli.h"
#include "support/files.h"
#include "support/members.h"
#include "support/run_file.h"

/* The caller owns the result. */
static json_t *find_exported(const char *lines, const json_t *decision)
{
    g_autofree char *start = g_strdup_printf("\"turn\":%.0f,", member_number(decision, "turn"));
    const char *found = strstr(lines, start);

    g_assert_nonnull(found);
    while (found > lines && found[-1] != '\n') {
        found--;
    }
    return json_loads(found, JSON_DISABLE_EOF_CHECK, NULL);
}

static void test_one_grade_everywhere(void)
{
    scratch_enter();
    expect_magure(0, NULL, "run mahjong random cautious --games 1 --seats fixed --out a.db");

    g_autoptr(json_t) report = magure_json("review a.db --rollouts 8 --format json");
    const json_t *worst = member(report, "grades.worst.0");
    g_autoptr(Outcome) exported = magure("export a.db --format decisions");
    g_autoptr(json_t) row = find_exported(exported->out, worst);
    g_autoptr(json_t) probe = magure_json(
        "probe mahjong greedy --positions a.db --game 1 --turn %.0f --rollouts 8 --out p.db"
        " --format json",
        member_number(worst, "turn"));
    const json_t *highlights = member(report, "highlights");
    const json_t *moves = member(worst, "option_values");

    assert_member_text(report, "grades.yardstick", "expert");
    g_assert_cmpuint(json_array_size(moves), ==, json_array_size(member(row, "options")));
    g_assert_true(json_equal(member(row, "option_values"), moves));
    g_assert_true(json_equal(member(probe, "positions.0.option_values"), moves));
    assert_member_text(row, "kind", text_at(worst, "kind"));
    assert_member_text(row, "best", text_at(worst, "best"));
    assert_member_number(row, "loss", member_number(worst, "loss"));
    assert_member_number(json_array_get(highlights, json_array_size(highlights) - 1), "amount",
                         member_number(worst, "loss"));

    g_autofree char *loss = loss_text(member_number(worst, "loss"),
                                      member_number(worst, "standard_error"), LANGUAGE_ENGLISH);
    g_autoptr(Outcome) page = magure("report a.db --format html");
    g_autofree char *in_replay =
        g_strdup_printf("<tr class='picked'><td>%s<td>%s", text_at(worst, "move"), loss);
    g_autofree char *text = printed_words("report a.db --all");
    assert_contains(page->out, in_replay);
    assert_contains(text, loss);

    double shares = 0;
    for (size_t i = 0; i < json_array_size(member(report, "grades.kinds")); i++) {
        shares += member_number(json_array_get(member(report, "grades.kinds"), i), "share");
    }
    g_assert_cmpfloat_with_epsilon(shares, 2, 1e-6);
    run_file_assert(
        "a.db", "SELECT count(*) > 0 FROM grades WHERE loss > 0 AND loss < standard_error", "1");
}

static void test_an_older_judges_grades_stay_apart(void)
{
    static const char luck[] = "SELECT luck FROM reviews; SELECT * FROM stretches";

    scratch_enter();
    expect_magure(0, NULL, "run mahjong greedy cautious --games 3 --seats fixed --out a.db");
    expect_magure(0, NULL, "review a.db --rollouts 1");

    g_autofree char *grades = run_file_query("a.db", "SELECT * FROM grades");
    run_file_assert("a.db",
                    "UPDATE reviews SET judge_version = 1 WHERE game < 3;"
                    "UPDATE grades SET loss = 0, standard_error = NULL, kind = NULL,"
                    " option_values = NULL WHERE game < 3;"
                    "UPDATE stretches SET score_luck = 0.125",
                    "");

    g_autofree char *measured = run_file_query("a.db", luck);
    g_autoptr(json_t) old = magure_json("report a.db --format json");
    g_autofree char *text = printed_words("report a.db --all");
    assert_member_text(old, "grades.yardstick", "cautious");
    assert_member_number(old, "grades.games", 2);
    assert_member_number(old, "grades.players.0.points_lost_per_hand", 0);
    g_assert_cmpuint(json_array_size(member(old, "grades.worst")), ==, 0);
    assert_contains(text, "An earlier version of the judge");

    g_autoptr(json_t) new = magure_json("review a.db --format json");
    assert_member_text(new, "grades.yardstick", "expert");
    assert_member_number(new, "grades.games", 3);
    run_file_assert("a.db", "SELECT * FROM grades", grades);
    run_file_assert("a.db", luck, measured);
}

static void test_a_review_tells_the_costliest_decisions(void)
{
    scratch_enter();
    expect_magure(0, NULL, "run mahjong random cautious --games 1 --seats fixed --out a.db");

    g_autofree char *text = printed_words("review a.db --rollouts 1");
    assert_contains(text, "points lost a hand");
    assert_contains(text, "random chose");
    assert_contains(text, "Dora: ");
    assert_contains(text, "* You: ");
    assert_contains(text, "* Hand (");
    assert_contains(text, "magure mistakes a.db");
}

static void test_a_run_leaves_its_bots_for_a_review(void)
{
    static const char players[] = "SELECT DISTINCT player FROM grades ORDER BY 1";
    static const char findings[] = "SELECT * FROM reviews; SELECT * FROM grades";
    g_autoptr(Mock) mock = mock_start(&(MockSettings){});
    g_autofree char *experiment = g_strdup_printf(
        "{game: mahjong, games: 1, seats: fixed, primary: "
        "adjusted_placement,"
        " players: {model: {model: openai/m, base_url: '%s', price: {input: 0, output: 0}},"
        " bot: greedy}}",
        mock_url(mock));

    scratch_enter();
    scratch_write("run.yaml", experiment);
    expect_magure(0, NULL, "run run.yaml --out a.db");
    run_file_assert("a.db", players, "0");

    g_autofree char *in_the_run = run_file_query("a.db", findings);
    run_file_assert("a.db", "DELETE FROM grades; UPDATE reviews SET graded = 0", "");
    expect_magure(0, NULL, "run run.yaml --out a.db");
    run_file_assert("a.db", findings, in_the_run);

    expect_magure(0, NULL, "mistakes a.db");
    run_file_assert("a.db", players, "0\n1");

    g_autofree char *in_two_steps = run_file_query("a.db", findings);
    run_file_assert("a.db", "DELETE FROM grades; UPDATE reviews SET graded = 0", "");
    expect_magure(0, NULL, "review a.db");
    run_file_assert("a.db", findings, in_two_steps);
}

typedef struct {
    const char *name;
    double loss, standard_error;
    const char *text;
} ShownLoss;

static const ShownLoss shown_losses[] = {
    {"best", 0, 0, "0"},
    {"within-noise", 143.2, 180, "as good"},
    {"below-zero", -30, 10, "as good"},
    {"clear", 1234.5, 372, "1,200 ± 400"},
    {"finer", 346.1, 118, "350 ± 120"},
    {"solved", 4, 0, "4"},
    {"searched", 2.375, NAN, "2.4"},
};

static void test_shown_loss(gconstpointer data)
{
    const ShownLoss *row = data;
    g_autofree char *text = loss_text(row->loss, row->standard_error, LANGUAGE_ENGLISH);

    g_assert_cmpstr(text, ==, row->text);
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/grades/everywhere", test_one_grade_everywhere);
    g_test_add_func("/grades/versions", test_an_older_judges_grades_stay_apart);
    g_test_add_func("/grades/told", test_a_review_tells_the_costliest_decisions);
    g_test_add_func("/grades/in-a-run", test_a_run_leaves_its_bots_for_a_review);
    add_test_rows("/grades/shown", shown_losses, test_shown_loss);
    return g_test_run();
}
