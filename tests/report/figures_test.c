#include <glib/gstdio.h>
#include <pty.h>
#include <string.h>

#include "games/registry.h"
#include "report/run/charts.h"
#include "support/cli.h"
#include "support/files.h"
#include "support/markup.h"

static char *text_of(const char *name)
{
    g_autofree char *path = g_build_filename("figures", name, NULL);
    g_autofree char *svg = NULL;

    g_assert_true(g_file_get_contents(path, &svg, NULL, NULL));
    return markup_read_text(svg);
}

static void test_each_chart_and_table_gets_a_file(void)
{
    scratch_enter();
    scratch_write(
        "run.yaml",
        "{game: mahjong, games: 24, players: {'<b>雀士&': {bot: greedy}, weak: {bot: random}}}");
    expect_magure(0, NULL, "run run.yaml --out run.db");

    g_autoptr(json_t) report = magure_json("report run.db --format json");
    g_autoptr(Outcome) page = magure("report run.db --format html --language ja --figures figures");
    g_autoptr(GDir) folder = g_dir_open("figures", 0, NULL);
    NumberText mean = number_text(
        number_at(json_array_get(json_object_get(report, "players"), 0), "mean_placement"),
        (NumberStyle){.decimals = 2});
    int files = 0;

    for (const char *name; (name = g_dir_read_name(folder)) != NULL; files++) {
        g_free(text_of(name));
    }
    g_assert_cmpint(files, ==,
                    markup_count(page->out, "<figure data-chart") +
                        markup_count(page->out, "<div class='grid'"));

    /* A replay's frames are JSON in a script element, where a name is data. */
    g_autoptr(GRegex) scripts = g_regex_new("<script.*?</script>", G_REGEX_DOTALL, 0, NULL);
    g_autofree char *markup = g_regex_replace_literal(scripts, page->out, -1, 0, "", 0, NULL);
    g_assert_null(strstr(markup, "<b>雀士"));

    g_autofree char *chart = text_of("results-chart.svg");
    g_autofree char *table = text_of("results-table.svg");
    assert_contains(chart, "<b>雀士&\n");
    assert_contains(chart, mean.text);
    assert_contains(table, "平均順位");
    assert_contains(table, mean.text);
}

static void test_other_commands_share_the_writer(void)
{
    static const char *const commands[] = {"illusion othello --games 4,8 --sets 5",
                                           "compare run.db run.db", "plan othello greedy random"};

    scratch_enter();
    expect_magure(0, NULL, "run othello greedy random --games 20 --out run.db");
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        g_autoptr(Outcome) page = magure("%s --format html --figures figures", commands[i]);

        assert_status(page, 0);
        assert_contains(page->out, "<table>");
    }
    g_free(text_of("sizes-chart.svg"));
    g_free(text_of("verdicts-chart.svg"));
}

/* A run prints only one screen of its report, but figures come from all of it. */
static void test_a_run_on_a_terminal_draws_its_charts(void)
{
    g_autoptr(GSubprocessLauncher) launcher =
        g_subprocess_launcher_new(G_SUBPROCESS_FLAGS_STDERR_SILENCE);
    char shown[256];
    int screen;
    int terminal;

    scratch_enter();
    g_assert_no_errno(openpty(&screen, &terminal, NULL, NULL, NULL));
    g_subprocess_launcher_take_stdout_fd(launcher, terminal);

    g_autoptr(GSubprocess) process =
        g_subprocess_launcher_spawn(launcher, NULL, BINARY_DIR "/magure", "run", "othello",
                                    "greedy", "random", "--games=8", "--figures=figures", NULL);
    g_subprocess_launcher_close(launcher);
    while (read(screen, shown, sizeof shown) > 0) {
    }
    g_close(screen, NULL);
    g_assert_true(g_subprocess_wait_check(process, NULL, NULL));
    g_free(text_of("verdicts-chart.svg"));
}

/* Clears the screen, and turns the writing direction until the last character undoes that. */
#define UNSAFE "\302\2332J\u202e\u202c"

static void test_json_cannot_drive_a_terminal(void)
{
    static const char *const commands[] = {"compare " UNSAFE " " UNSAFE,
                                           "import " UNSAFE ".txt --out new.db"};

    scratch_enter();
    expect_magure(0, NULL, "run othello greedy random --games 2 --out " UNSAFE);
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        g_autoptr(Outcome) outcome = magure("%s --format json", commands[i]);
        g_autoptr(json_t) parsed = json_loads(outcome->out, 0, NULL);

        g_assert_nonnull(parsed);
        assert_contains(outcome->out, "\"\\u009b2J\\u202e\\u202c");
    }
}

static void test_bad_flags_are_refused(void)
{
    scratch_enter();
    expect_magure(0, NULL, "run othello greedy random --games 2 --out run.db");
    expect_magure(2, "--figures", "report run.db --figure-format png");
    expect_magure(2, "jpeg", "report run.db --figures figures --figure-format jpeg");
    expect_magure(1, "run.db", "report run.db --figures run.db");
}

/* A placement has variance 1.25, and three seats of one game vary a third as much as the fourth. */
static void test_luck_band(void)
{
    const Game *mahjong = registry_find("mahjong", NULL);

    g_assert_cmpfloat_with_epsilon(luck_band(mahjong, 500, 500).high, 2.5 + 1.96 * 0.05, 1e-4);
    g_assert_cmpfloat_with_epsilon(luck_band(mahjong, 500, 1500).low, 2.5 - 1.96 * 0.05 / 3, 1e-4);
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/figures/a-file-each", test_each_chart_and_table_gets_a_file);
    g_test_add_func("/figures/other-commands", test_other_commands_share_the_writer);
    g_test_add_func("/figures/on-a-terminal", test_a_run_on_a_terminal_draws_its_charts);
    g_test_add_func("/figures/json-stays-text", test_json_cannot_drive_a_terminal);
    g_test_add_func("/figures/bad-flags", test_bad_flags_are_refused);
    g_test_add_func("/figures/luck-band", test_luck_band);
    return g_test_run();
}
