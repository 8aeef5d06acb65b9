#include "draw/writers.h"

#include <math.h>
#include <string.h>

#include "base/terminal.h"
#include "support/cli.h"
#include "support/files.h"

typedef struct {
    const char *name;
    double value;
    NumberStyle style;
    const char *text;
} Number;

static const Number numbers[] = {
    {"grouped", -1234567.891, {NUMBER_PLAIN, 1, false}, "-1,234,567.9"},
    {"carried", 999.996, {NUMBER_PLAIN, 2, true}, "+1,000.00"},
    {"no-negative-zero", -0.0004, {NUMBER_PERCENT, 1, true}, "0.0%"},
    {"dollars", 1234.5, {NUMBER_DOLLARS, 0, false}, "$1,234.50"},
    {"under-a-cent", 0.000432, {NUMBER_DOLLARS, 0, false}, "$0.00043"},
    {"close-dollar-ticks", 0.106, {NUMBER_DOLLARS, 3, false}, "$0.106"},
    {"p-value", 8.0495e-6, {NUMBER_SMALL, 3, false}, "8.05e-06"},
    {"huge", 1e300, {NUMBER_PLAIN, 2, false}, "1e+300"},
    {"unknown", NAN, {NUMBER_PLAIN, 2, false}, "-"},
};

static void test_number(gconstpointer data)
{
    const Number *row = data;
    NumberText number = number_text(row->value, row->style);

    g_assert_cmpstr(number.text, ==, row->text);
}

static Document *document_with(const char *name)
{
    Document *document = document_new("Title");
    NumberStyle style = {NUMBER_PLAIN, 1, false};

    document_heading(document, "empty", "Empty");
    document_grid(document, "empty", 1);
    document_heading(document, "results", "Results");
    document_item(document, name);

    Grid *grid = document_grid(document, "results", 1);
    grid_row(grid);
    cell_set_text(grid_cell(grid, "name", "player"), name);
    cell_set_number(grid_cell(grid, "unknown", "unknown"), NAN, style);
    cell_set_estimate(grid_cell(grid, "mean", "mean"), -2.25, -10, 1, style);
    grid_row(grid);
    cell_set_text(grid_cell(grid, "name", "player"), "b");
    cell_set_estimate(grid_cell(grid, "mean", "mean"), 12, 3, 9.5, style);
    return document;
}

static void test_formats(void)
{
    g_autoptr(Document) document = document_with("慎重な人");
    g_autofree char *text = document_to_text(document);
    g_autofree char *markdown = document_to_markdown(document);
    g_autofree char *csv = document_to_csv(document);

    g_assert_cmpstr(text, ==,
                    "Title\n=====\n\nResults\n-------\n* 慎重な人\n\n"
                    "player                 mean\n"
                    "慎重な人  -2.2 [-10.0, 1.0]\n"
                    "b         12.0 [3.0, 9.5]\n");
    g_assert_cmpstr(markdown, ==,
                    "# Title\n\n## Results\n\n- 慎重な人\n\n| player | mean |\n|---|---:|\n"
                    "| 慎重な人 | -2.2 [-10.0, 1.0] |\n| b | 12.0 [3.0, 9.5] |\n");
    g_assert_cmpstr(
        csv, ==,
        "table,row,column,value,low,high\nsummary,title,text,Title,,\nresults,1,text,慎重な人,,\n"
        "results,慎重な人,mean,-2.25,-10,1\nresults,b,mean,12,3,9.5\n");
}

typedef struct {
    const char *name;
    const char *player, *markdown, *csv;
} Name;

static const Name names[] = {
    {"escape-code", "a\033[2Jb\nc", "a\\\\u001b\\[2Jb c", "a\\u001b[2Jb c"},
    {"markup", "<b>*x*</b>|_y_", "&lt;b&gt;\\*x\\*&lt;/b&gt;\\|\\_y\\_", "<b>*x*</b>|_y_"},
    {"link", "[a](http://www.b)", "\\[a\\](http\\://www\\.b)", "[a](http://www.b)"},
    {"list", "1. snake_case", "1\\. snake_case", "1. snake_case"},
    {"formula", "=SUM(1,\"2\")", "\\=SUM(1,\"2\")", "\"'=SUM(1,\"\"2\"\")\""},
    {"indented-formula", " @a", "\\@a", "' @a"},
    {"full-width-formula", "＝1", "＝1", "'＝1"},
    {"not-utf-8", "a\xff", "a\uFFFD", "a\uFFFD"},
};

static void test_names_stay_text(gconstpointer data)
{
    const Name *row = data;
    g_autoptr(Document) document = document_with(row->player);
    g_autofree char *text = document_to_text(document);
    g_autofree char *safe = terminal_safe(text);
    g_autofree char *markdown = document_to_markdown(document);
    g_autofree char *csv = document_to_csv(document);
    g_autofree char *cell = g_strconcat("\n| ", row->markdown, " | -2.2", NULL);
    g_autofree char *field = g_strconcat("\nresults,", row->csv, ",mean,", NULL);

    g_assert_cmpstr(text, ==, safe);
    assert_contains(markdown, cell);
    assert_contains(csv, field);
}

static int count_of(const char *text, const char *part)
{
    g_auto(GStrv) pieces = g_strsplit(text, part, -1);

    return (int)g_strv_length(pieces) - 1;
}

static void test_nothing_is_too_wide_or_lost(void)
{
    g_autoptr(GString) sentence = g_string_new(NULL);
    g_autofree char *name = g_strnfill(150, 'n');
    g_autoptr(Document) document = document_new(name);
    Grid *grid = document_grid(document, "wide", 1);

    grid_row(grid);
    cell_set_text(grid_cell(grid, "name", "player"), name);
    for (int i = 0; i < 40; i++) {
        g_string_append(sentence, "差がある。");
        cell_set_number(grid_cell(grid, number_count(i).text, "count"), 777, (NumberStyle){0});
    }
    cell_set_text(grid_cell(grid, "remark", "remark"), sentence->str);
    document_item(document, sentence->str);

    g_autofree char *text = document_to_text(document);
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    for (char **line = lines; *line != NULL; line++) {
        g_assert_cmpint(terminal_width(*line), <=, 100);
        g_assert_false(g_str_has_prefix(g_strchug(*line), "。"));
    }
    g_assert_cmpint(count_of(text, "777"), ==, 40);
    g_assert_cmpint(count_of(text, "差"), ==, 80);
}

static void test_a_long_name_uses_the_room_that_a_short_one_leaves(void)
{
    static const char name[] = "a-name-that-is-longer-than-half-the-room";
    g_autoptr(Document) document = document_new("Title");
    Grid *grid = document_grid(document, "pairs", 2);

    grid_row(grid);
    cell_set_text(grid_cell(grid, "a", "player"), name);
    cell_set_text(grid_cell(grid, "b", "against"), "bot");
    cell_set_number(grid_cell(grid, "games", "games"), 8, (NumberStyle){});

    g_autofree char *text = document_to_text(document);
    g_assert_nonnull(strstr(text, name));
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    add_test_rows("/number", numbers, test_number);
    add_test_rows("/names", names, test_names_stay_text);
    g_test_add_func("/formats", test_formats);
    g_test_add_func("/width", test_nothing_is_too_wide_or_lost);
    g_test_add_func("/writers/long-name", test_a_long_name_uses_the_room_that_a_short_one_leaves);
    return g_test_run();
}
