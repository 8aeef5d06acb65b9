/* magure mistakes, and the probes that follow from it. */
#include <string.h>

#include "report/common/page.h"
#include "report/staged.h"
#include "run/paid_run.h"
#include "support/markup.h"

#define QUICKLY "--exact-from 4"

/* A model that picks its moves blindly, against greedy. The caller owns the model's name. */
static char *play_and_grade(void)
{
    g_autoptr(Mock) mock = paid_run_prepare((MockSettings){});

    expect_magure(0, NULL, "run run.yaml --games 2 --out run.db");
    expect_magure(0, NULL, "review run.db " QUICKLY);
    return run_file_query("run.db",
                          "SELECT name FROM players WHERE id = (SELECT player FROM calls)");
}

static void test_loss_by_kind_and_worst_decisions(void)
{
    g_autofree char *name = play_and_grade();
    g_autoptr(json_t) mistakes = magure_json("mistakes run.db --format json --count 500");
    g_autoptr(json_t) report = magure_json("report run.db --format json");
    double share = 0;
    double made = 0;
    size_t i;
    const json_t *row;

    assert_member_text(mistakes, "player", name);
    json_array_foreach (member(mistakes, "kinds"), i, row) {
        share += number_at(row, "share");
        made += number_at(row, "mistakes");
        g_assert_cmpfloat(number_at(row, "mistakes"), <=, number_at(row, "occasions"));
        g_assert_cmpfloat(number_at(row, "loss"), <=, member_number(mistakes, "kinds.0.loss"));
    }
    g_assert_cmpfloat_with_epsilon(share, 1, 1e-9);
    g_assert_cmpfloat(made, ==, json_array_size(member(mistakes, "decisions")));
    json_array_foreach (member(mistakes, "decisions"), i, row) {
        g_assert_false(number_at(row, "loss") <
                       number_at(json_array_get(member(mistakes, "decisions"), i + 1), "loss"));
        g_assert_cmpstr(text_at(row, "move"), !=, text_at(row, "best"));
        g_assert_nonnull(text_at(row, "reason"));
    }

    /* The report shows the same decision first, whatever the bot lost. */
    g_assert_true(json_equal(member(report, "grades.worst.0"), member(mistakes, "decisions.0")));
    json_array_foreach (member(report, "highlights"), i, row) {
        g_assert_true(!g_str_equal(text_at(row, "kind"), "mistake") ||
                      g_str_equal(text_at(row, "player"), name));
    }

    g_autoptr(Outcome) page = magure("mistakes run.db --format html --count 2 --figures figures");
    g_autofree char *table = NULL;
    g_assert_cmpint(markup_count(page->out, "<figure class='picture'>"), ==, 2);
    g_assert_false(g_regex_match_simple("( id='[^']+').*\\1", page->out, G_REGEX_DOTALL, 0));
    g_assert_true(g_file_get_contents("figures/worst-decision-2-table.svg", &table, NULL, NULL));

    g_autofree char *game =
        g_strdup_printf("Game %.0f, move %.0f: %s", member_number(mistakes, "decisions.1.game"),
                        member_number(mistakes, "decisions.1.move_number"), name);
    assert_contains(table, game);
    g_assert_cmpfloat(member_number(mistakes, "decisions.1.move_number"), >,
                      member_number(mistakes, "decisions.1.turn"));
}

static void test_mistakes_become_a_probe(void)
{
    g_autofree char *name = play_and_grade();
    g_autoptr(json_t) mistakes = magure_json("mistakes run.db --format json");
    const char *kind = text_at(member(mistakes, "kinds.0"), "kind");
    g_autoptr(json_t) probe =
        magure_json("probe othello random --positions run.db --where 'player=%s, loss=0.01+, "
                    "mistake=%s' " QUICKLY " --out probe.db --format json",
                    name, kind);
    size_t i;
    const json_t *position;

    g_assert_cmpfloat(member_number(probe, "position_count"), ==,
                      member_number(mistakes, "kinds.0.mistakes"));
    json_array_foreach (member(probe, "positions"), i, position) {
        assert_member_text(position, "played.name", name);
    }

    g_autoptr(json_t) again = magure_json("mistakes probe.db --format json");
    g_assert_cmpfloat(member_number(again, "decisions.0.position"), >=, 1);
    g_assert_cmpfloat(member_number(again, "decisions_graded"), ==,
                      member_number(probe, "position_count"));

    g_autofree char *text = printed_words("probe othello random search --positions generate "
                                          "--where empties=6-8 --count 60 --out two.db");
    g_assert_true(g_regex_match_simple(" search random -[0-9.]+ \\[-[^]]+\\] better ", text, 0, 0));

    expect_magure(2, "did you mean \"x_square\"",
                  "probe othello random --positions run.db --where mistake=x-squar");
    expect_magure(2, "loss takes", "probe othello random --positions run.db --where loss=much");
    expect_magure(2, "no such decision",
                  "probe othello random --positions run.db --where loss=200+");
    expect_magure(2, "run file", "probe othello random --positions generate --where player=a");
}

static void test_it_grades_first(void)
{
    scratch_enter();
    expect_magure(0, NULL, "run othello greedy random --games 1 --seats fixed --out run.db");
    expect_magure(2, "--player", "mistakes run.db");
    expect_magure(2, "did you mean \"random\"", "mistakes run.db --player randon");
    expect_magure(2, "magure review", "probe othello random --positions run.db --where mistake");

    g_autoptr(Outcome) first = magure("mistakes run.db --player random");
    g_autoptr(Outcome) second = magure("mistakes run.db --player random");
    assert_contains(first->err, "grading run.db first");
    assert_contains(first->out, "The largest part of what random loses");
    g_assert_cmpstr(second->err, ==, "");
    g_assert_cmpstr(second->out, ==, first->out);
}

static void test_text_shows_the_board(void)
{
    scratch_enter();
    expect_magure(0, NULL, "run othello greedy random --games 1 --seats fixed --out run.db");
    expect_magure(0, NULL, "review run.db " QUICKLY);

    g_autoptr(Outcome) text = magure("mistakes run.db --player random --count 1");
    g_autoptr(Outcome) markdown = magure("mistakes run.db --player random --format markdown");
    g_assert_true(g_regex_match_simple(
        "\n  a b c d e f g h\n([1-8]( [BW.]){8}\n){8}\n\\* You play White", text->out, 0, 0));
    assert_contains(text->out, " (chosen) ");
    assert_contains(markdown->out, "```\n  a b c d e f g h\n1 ");
}

/* A star would mean riichi to someone who copies the river into a position of their own. */
static void test_a_river_keeps_the_marks_that_were_typed(void)
{
    scratch_enter();
    scratch_write("position.txt", "hand: 123m456p789s11z235m\nright river: 9m 1p'\n");

    g_autofree char *text =
        printed_words("probe mahjong greedy --positions position.txt --rollouts 16 --out probe.db");
    g_assert_true(g_regex_match_simple("Right: [^*]* [0-9]+:9m [0-9]+:1p' ", text, 0, 0));
    assert_contains(text, "' marks a tile discarded as drawn");
}

static void test_a_probe_that_got_worse_fails_the_gate(void)
{
    static const char probe[] = "--positions generate --where empties=6-8 --count 60";

    scratch_enter();
    expect_magure(0, NULL, "probe othello search %s --out good.db", probe);
    expect_magure(0, NULL, "probe othello random %s --out bad.db", probe);
    expect_magure(4, "random got worse", "compare good.db bad.db --fail-on worse");
    expect_magure(0, NULL, "compare bad.db good.db --fail-on not-equivalent");
}

static void test_a_rating_has_one_interval_for_each_kind(void)
{
    scratch_enter();

    g_autoptr(json_t) rated =
        magure_json("rate mahjong greedy --count 200 --out rated.db --format json");
    g_autoptr(json_t) found = magure_json("mistakes rated.db --format json");

    assert_member_number(found, "intervals.loss.1",
                         member_number(rated, "players.0.intervals.loss.1"));
    for (size_t i = 0; i < 3; i++) {
        const json_t *expected = json_array_get(member(rated, "players.0.kinds"), i);
        const json_t *kind = json_array_get(member(found, "kinds"), i);

        assert_member_number(kind, "loss", member_number(expected, "loss"));
        assert_member_number(kind, "intervals.loss.0", member_number(expected, "intervals.loss.0"));
        assert_member_number(kind, "intervals.loss.1", member_number(expected, "intervals.loss.1"));
    }
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/mistakes/kinds-and-decisions", test_loss_by_kind_and_worst_decisions);
    g_test_add_func("/mistakes/probe", test_mistakes_become_a_probe);
    g_test_add_func("/mistakes/grades-first", test_it_grades_first);
    g_test_add_func("/mistakes/board", test_text_shows_the_board);
    g_test_add_func("/mistakes/river", test_a_river_keeps_the_marks_that_were_typed);
    g_test_add_func("/mistakes/probe-gate", test_a_probe_that_got_worse_fails_the_gate);
    g_test_add_func("/mistakes/rating", test_a_rating_has_one_interval_for_each_kind);
    return g_test_run();
}
