#include "mock/mock.h"
#include "support/cli.h"
#include "support/files.h"
#include "support/markup.h"
#include "support/run_file.h"

static char *draw(const char *flags)
{
    g_autoptr(Outcome) outcome = magure("picture run.db --game 1 %s", flags);

    assert_status(outcome, 0);
    return g_steal_pointer(&outcome->out);
}

static void play_othello(void)
{
    scratch_enter();
    scratch_write("run.yaml", "{game: othello, games: 2, rules: {openings: none}, players:"
                              " {'<script>&': {bot: greedy}, 乱数: {bot: random}}}");
    expect_magure(0, NULL, "run run.yaml --out run.db");
}

static void test_othello(void)
{
    play_othello();

    g_autofree char *first = draw("--turn 1");
    g_autofree char *second = draw("--turn 2");
    g_autofree char *last = draw("");
    g_autofree char *text = markup_read_text(last);
    g_autofree char *scores = run_file_query(
        "run.db", "SELECT player || char(10) || score FROM results WHERE game = 1 ORDER BY seat");

    assert_contains(first, "<use href='#o-white' x='288' y='368'/>"); /* d4 */
    g_assert_cmpint(markup_count(first, "#o-legal"), ==, 4);
    g_assert_cmpint(markup_count(first, "#o-last"), ==, 0);
    g_assert_cmpint(markup_count(second, "#o-legal"), ==, 3);
    g_assert_cmpint(markup_count(second, "#o-last"), ==, 1);
    assert_contains(text, scores);
}

static void test_all_turns(void)
{
    play_othello();
    expect_magure(0, NULL, "picture run.db --game 1 --turn all --out turns");

    int turns = (int)run_file_number("run.db", "SELECT length(actions) FROM games WHERE id = 1");
    for (int turn = 1; turn <= turns + 1; turn++) {
        g_autofree char *path =
            turn <= turns ? g_strdup_printf("turns/%04d.svg", turn) : g_strdup("turns/end.svg");
        g_autofree char *svg = NULL;

        g_assert_true(g_file_get_contents(path, &svg, NULL, NULL));
        g_free(markup_read_text(svg));
    }
}

static void test_seats(void)
{
    scratch_enter();
    expect_magure(0, NULL, "run mahjong greedy random tsumogiri cautious --games 4 --out run.db");

    g_autofree char *name =
        run_file_query("run.db", "SELECT player FROM results WHERE game = 1 AND seat = 2");
    g_autofree char *flags = g_strconcat("--turn 1 --seat ", name, NULL);
    g_autofree char *by_name = draw(flags);
    g_autofree char *by_number = draw("--turn 1 --seat 2");
    g_autofree char *by_wind = draw("--turn 1 --seat West");
    g_autofree char *revealed = draw("--turn 1 --seat 2 --reveal --language ja");

    g_assert_cmpstr(by_number, ==, by_wind);
    g_assert_cmpstr(by_number, ==, by_name);
    g_assert_cmpint(markup_count(by_number, "#m37"), ==, 14 + 13 + 13 + 4);
    g_assert_cmpint(markup_count(revealed, "#m37"), ==, 4);
    assert_contains(revealed, ">東1局<");
}

static void test_probabilities(void)
{
    g_autoptr(Mock) mock = mock_start(&(MockSettings){0});
    g_autofree char *experiment =
        g_strdup_printf("{game: othello, games: 2, rules: {openings: none}, players:"
                        " {jev: {model: typesafe/jev-1.14.0, base_url: '%s'}, bot: greedy}}",
                        mock_url(mock));

    scratch_enter();
    scratch_write("run.yaml", experiment);
    g_setenv("TYPESAFE_API_KEY", "mock-key", TRUE);
    expect_magure(0, NULL, "run run.yaml --out run.db");

    g_autofree char *marked = draw("--turn 1");
    g_autofree char *plain = draw("--turn 1 --marks none");
    g_autofree char *top = run_file_query(
        "run.db", "SELECT printf('>%.0f%%<', 100 * max(value)) FROM decisions,"
                  " json_each(details, '$.probabilities') WHERE game = 1 AND turn = 1");

    g_assert_cmpint(markup_count(marked, "%</text>"), ==, 4);
    assert_contains(marked, top);
    g_assert_cmpint(markup_count(plain, "%</text>"), ==, 0);
}

/* The review's loss, which a picture shows, is also what scoring every move gives. */
static void test_scores(void)
{
    play_othello();
    expect_magure(0, NULL, "review run.db --exact-from 12");

    g_autofree char *worst = run_file_query(
        "run.db",
        "SELECT printf('--turn %d|>-%d<', turn, loss) FROM grades"
        " WHERE game = 1 AND turn > 48 AND exact AND loss > 0 ORDER BY loss DESC LIMIT 1");
    g_auto(GStrv) parts = g_strsplit(worst, "|", 2);
    g_autofree char *flags = g_strconcat(parts[0], " --marks scores", NULL);
    g_autofree char *graded = draw(parts[0]);
    g_autofree char *scored = draw(flags);

    assert_contains(graded, parts[1]);
    assert_contains(graded, ">0<");
    assert_contains(scored, parts[1]);
    assert_contains(scored, ">0<");
    g_assert_cmpint(markup_count(scored, "#o-legal"), ==, 0);
}

static void test_png(void)
{
    g_autofree char *converter = g_find_program_in_path("rsvg-convert");
    g_autofree char *png = NULL;

    if (converter == NULL) {
        g_test_skip("rsvg-convert is not installed");
        return;
    }
    play_othello();
    expect_magure(0, NULL, "picture run.db --game 1 --out end.png");
    g_assert_true(g_file_get_contents("end.png", &png, NULL, NULL));
    g_assert_true(g_str_has_prefix(png, "\x89PNG"));
}

static void test_png_without_converter(void)
{
    g_autofree char *path = g_strdup(g_getenv("PATH"));

    play_othello();
    g_setenv("PATH", "absent", TRUE);
    expect_magure(1, "librsvg2-bin", "picture run.db --game 1 --out end.png");
    g_setenv("PATH", path, TRUE);
    g_assert_false(g_file_test("end.png", G_FILE_TEST_EXISTS));
}

static void test_refusals(void)
{
    static const char *const refusals[][2] = {
        {"", "such as --game 1"},
        {"--game 0", "from 1"},
        {"--game 3", "holds no game 3"},
        {"--game 1 --turn 0", "it has 1 to "},
        {"--game 1 --turn 500", "has no turn \"500\""},
        {"--game 1 --turn all", "add --out DIR"},
        {"--game 1 --seat 2", "0 or black"},
        {"--game 1 --format jpg", "unknown format"},
        {"--game 1 --language fr", "unknown language"},
        {"--game 1 --out run.db", "must name a .svg file"},
        {"--game 1 --format svg --out end.png", "must name a .svg file"},
    };

    play_othello();

    g_autofree char *before = file_checksum("run.db");
    for (size_t i = 0; i < G_N_ELEMENTS(refusals); i++) {
        expect_magure(2, refusals[i][1], "picture run.db %s", refusals[i][0]);
    }

    g_autofree char *after = file_checksum("run.db");
    g_assert_cmpstr(after, ==, before);
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/picture/othello", test_othello);
    g_test_add_func("/picture/all-turns", test_all_turns);
    g_test_add_func("/picture/seats", test_seats);
    g_test_add_func("/picture/probabilities", test_probabilities);
    g_test_add_func("/picture/scores", test_scores);
    g_test_add_func("/picture/png", test_png);
    g_test_add_func("/picture/png-without-converter", test_png_without_converter);
    g_test_add_func("/picture/refusals", test_refusals);
    return g_test_run();
}
