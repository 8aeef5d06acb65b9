/* A probe's file under the commands that read run files, and going on from it. */
#include "run/paid_run.h"
#include "support/markup.h"
#include "support/members.h"

static const char endings[] = "--positions generate --where empties=8-10";

static json_t *export_rows(const char *path)
{
    g_autoptr(Outcome) outcome = magure("export %s --format decisions", path);
    g_auto(GStrv) lines = g_strsplit(g_strchomp(outcome->out), "\n", -1);
    json_t *rows = json_array();

    assert_status(outcome, 0);
    for (char **line = lines; *line != NULL; line++) {
        g_assert_cmpint(json_array_append_new(rows, json_loads(*line, 0, NULL)), ==, 0);
    }
    return rows;
}

static const char *text_of(const json_t *value, const char *path)
{
    return json_string_value(member(value, path));
}

static void test_export_and_prompt_show_what_was_sent(void)
{
    G_GNUC_UNUSED g_autoptr(Mock) mock = paid_run_prepare((MockSettings){});
    g_autoptr(json_t) report =
        magure_json("probe run.yaml %s --count 4 --orders 2 --format json", endings);
    g_autoptr(json_t) rows = export_rows("run.probe.db");
    g_autoptr(Outcome) sent = magure("prompt run.probe.db --position 3");
    g_autoptr(Outcome) again = magure("prompt run.probe.db --position 3 --language en");
    const json_t *third = json_array_get(rows, 2L * 4);

    run_file_assert("run.probe.db", "SELECT count(*), (SELECT count(*) FROM games) FROM answers",
                    "16|0");
    g_assert_cmpuint(json_array_size(rows), ==, 16);
    assert_member_number(third, "position", 3);
    assert_member_text(third, "move", text_of(report, "positions.2.answers.0.move"));
    assert_member_number(third, "loss", member_number(report, "positions.2.answers.0.loss"));
    assert_contains(text_of(third, "feedback"), text_of(third, "best"));
    assert_contains(sent->out, "(position 3, as it was sent)");
    assert_contains(sent->out, text_of(third, "prompt"));
    assert_contains(again->out, "(position 3, as it would be sent)");
    assert_contains(again->out, text_of(third, "prompt"));
    expect_magure(2, "--position", "prompt run.probe.db --position 5");
    expect_magure(2, "use --position", "prompt run.probe.db --game 1");
}

static void test_a_graded_game_gives_the_same_examples(void)
{
    G_GNUC_UNUSED g_autoptr(Mock) mock = paid_run_prepare((MockSettings){});

    expect_magure(0, NULL, "run run.yaml --games 1 --seats fixed");
    expect_magure(0, NULL, "review run.db --exact-from 8");

    g_autoptr(json_t) rows = export_rows("run.db");
    for (size_t i = 20; i < 24; i++) {
        const json_t *row = json_array_get(rows, i);
        g_autoptr(Outcome) prompt =
            magure("prompt run.db --turn %g%s", member_number(row, "turn"),
                   json_array_size(member(row, "calls")) > 0 ? "" : " --player ollama/any");

        assert_contains(prompt->out, text_of(row, "prompt"));
        assert_contains(text_of(row, "feedback"), text_of(row, "move"));
        g_assert_true(json_is_object(member(row, "state")));
    }
}

static void test_picture(void)
{
    scratch_enter();
    expect_magure(0, NULL,
                  "probe othello greedy --positions generate --where empties=9,moves=5"
                  " --count 2 --out p.db");

    g_autoptr(Outcome) bare = magure("picture p.db --position 2 --marks none");
    g_autoptr(Outcome) chosen = magure("picture p.db --position 2");
    g_autoptr(Outcome) all = magure("picture p.db --position 2 --marks scores");
    int one_mark = markup_count(chosen->out, "<text") - markup_count(bare->out, "<text");

    g_free(markup_read_text(all->out));
    g_assert_cmpint(one_mark, >, 0);
    g_assert_cmpint(markup_count(all->out, "<text") - markup_count(bare->out, "<text"), ==,
                    5L * one_mark);
    expect_magure(2, "--position", "picture p.db --position 3");

    /* The move that the stored game went on with is marked too, if nobody chose it. */
    expect_magure(0, NULL, "run othello random --games 2 --out games.db");
    expect_magure(
        0, NULL,
        "probe othello greedy --positions games.db --where empties=9 --count 2 --out q.db");

    g_autoptr(json_t) report = magure_json("report q.db --format json");
    g_autoptr(Outcome) none = magure("picture q.db --position 1 --marks none");
    g_autoptr(Outcome) both = magure("picture q.db --position 1");
    g_assert_false(json_equal(member(report, "positions.0.played.move"),
                              member(report, "positions.0.answers.0.move")));
    g_assert_cmpint(markup_count(both->out, "<text") - markup_count(none->out, "<text"), ==,
                    2L * one_mark);
}

static void test_a_small_loss_is_explained(void)
{
    scratch_enter();
    expect_magure(0, NULL, "probe mahjong cautious --positions generate --count 1 --out one.db");

    g_autoptr(Outcome) english = magure("report one.db");
    g_autoptr(Outcome) japanese = magure("report one.db --language ja");
    assert_contains(g_strdelimit(english->out, "\n", ' '), "shown as \"as good\"");
    assert_contains(japanese->out, "「同程度」");
}

static void test_compare(void)
{
    scratch_enter();
    scratch_write("old.yaml", "game: othello\nplayers: {mine: {bot: search, depth: 6}}\n");
    scratch_write("new.yaml", "game: othello\nplayers: {mine: random}\n");
    expect_magure(0, NULL, "probe old.yaml %s --count 60", endings);

    g_autoptr(json_t) new = magure_json("probe new.yaml %s --count 50 --format json", endings);
    g_autoptr(json_t) report = magure_json("compare old.probe.db new.probe.db --format json");
    assert_member_text(report, "comparisons.0.verdict", "worse");
    assert_member_number(report, "comparisons.0.answers", 50);
    assert_member_number(report, "comparisons.0.difference", member_number(new, "players.0.loss"));

    g_autoptr(Outcome) text = magure("compare old.probe.db new.probe.db");
    assert_contains(text->out, "mine (new)");
    assert_contains(text->out, "==\nThe new results are worse for mine.\n");
    assert_member_text(report, "summary", "The new results are worse for mine.");
    expect_magure(0, NULL, "probe new.yaml %s --count 5 --seed 2 --out other.db", endings);
    expect_magure(2, "other positions", "compare old.probe.db other.db");
    expect_magure(0, NULL, "probe new.yaml --exact-from 4");
    expect_magure(2, "graded differently", "compare old.probe.db new.probe.db");
    expect_magure(0, NULL, "run othello greedy random --games 2 --out games.db");
    expect_magure(2, "two of a kind", "compare old.probe.db games.db");
}

static void assert_grows_without_its_source(const char *positions)
{
    g_autoptr(json_t) whole =
        magure_json("probe othello greedy %s --count 9 --out whole.db --format json", positions);

    expect_magure(0, NULL, "probe othello greedy %s --count 4 --out grown.db", positions);
    expect_magure(0, NULL, "probe othello greedy --count 6 --out grown.db");

    g_autoptr(json_t) grown =
        magure_json("probe othello greedy --count 9 --out grown.db --format json");
    g_assert_true(json_equal(member(grown, "positions"), member(whole, "positions")));
}

static void test_count_alone_extends_generated_positions(void)
{
    scratch_enter();
    assert_grows_without_its_source(endings);
}

static void test_count_alone_extends_a_sample(void)
{
    scratch_enter();
    expect_magure(0, NULL, "run othello greedy random --games 6 --out games.db");
    assert_grows_without_its_source("--positions games.db --where empties=6-9");
    g_assert_cmpint(rename("games.db", "moved.db"), ==, 0);
    expect_magure(2, "from games.db; for more", "probe othello greedy --count 10 --out grown.db");
}

static void test_the_move_really_played(void)
{
    scratch_enter();
    scratch_write("run.yaml",
                  "game: othello\nplayers: {a: {bot: search, depth: 6}, b: {bot: search,"
                  " depth: 5}}\ngames: 6\n");
    expect_magure(0, NULL, "run run.yaml");

    g_autoptr(json_t) report = magure_json(
        "probe othello random --positions run.db --where empties=7-9 --count 12 --format json");
    g_autoptr(Outcome) text = magure("report othello-random.probe.db");
    int same = 0;
    size_t i;
    const json_t *position;

    json_array_foreach (member(report, "positions"), i, position) {
        assert_member_number(position, "played.loss", 0);
        same += json_equal(member(position, "played.move"), member(position, "answers.0.move"));
    }
    assert_member_number(report, "played.answers", 12);
    assert_member_number(report, "played.loss", 0);
    assert_member_number(report, "players.0.played_move_rate", same / 12.0);
    g_assert_cmpfloat(member_number(report, "players.0.loss"), >, 0);
    assert_contains(text->out, "(as played)");
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/probe/export-and-prompt", test_export_and_prompt_show_what_was_sent);
    g_test_add_func("/probe/examples-of-a-game", test_a_graded_game_gives_the_same_examples);
    g_test_add_func("/probe/picture", test_picture);
    g_test_add_func("/probe/compare", test_compare);
    g_test_add_func("/probe/more-generated", test_count_alone_extends_generated_positions);
    g_test_add_func("/probe/more-sampled", test_count_alone_extends_a_sample);
    g_test_add_func("/probe/really-played", test_the_move_really_played);
    g_test_add_func("/probe/small-loss", test_a_small_loss_is_explained);
    return g_test_run();
}
