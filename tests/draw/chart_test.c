#include <math.h>
#include <string.h>

#include "draw/figures.h"
#include "draw/plot.h"
#include "draw/writers.h"
#include "support/cli.h"
#include "support/files.h"
#include "support/markup.h"

#define MARKUP "<script>&\"'"

typedef struct {
    const char *name;
    Axis axis;
    Span extent;
    const char *ticks;
} Ticking;

static const Ticking tickings[] = {
    {"placements", {0}, {2.1, 2.9}, "2.2 2.4 2.6 2.8"},
    {"from-zero", {.style.kind = NUMBER_PERCENT}, {0, 0.66}, "0% 20% 40% 60%"},
    {"signed", {.style.plus = true}, {-900, 1100}, "-1,000 -500 0 +500 +1,000"},
    {"decades", {.logarithmic = true}, {8, 1e6}, "100 10,000 1,000,000"},
    {"within-a-decade", {.logarithmic = true}, {8, 24}, "10 15 20 25"},
};

static void test_ticks(gconstpointer data)
{
    const Ticking *row = data;
    Scale scale = scale_new(&row->axis, row->extent, 0, 300, 60);
    g_autoptr(GString) ticks = g_string_new(NULL);

    for (int i = 0; i < scale.tick_count; i++) {
        g_string_append_printf(ticks, "%s%s", i > 0 ? " " : "",
                               number_text(scale.ticks[i], scale.tick_style).text);
    }
    g_assert_cmpstr(ticks->str, ==, row->ticks);
}

static void test_values_land_in_proportion(void)
{
    const Axis reversed = {.range = {1, 4}, .reversed = true};
    const Axis decades = {.range = {1, 100}, .logarithmic = true};
    Scale places = scale_new(&reversed, span_empty(), 100, 400, 60);
    Scale games = scale_new(&decades, span_empty(), 0, 200, 60);

    g_assert_cmpfloat_with_epsilon(scale_place(&places, 2), 300, 1e-9);
    g_assert_cmpfloat_with_epsilon(scale_clamp(&places, 9), 100, 1e-9);
    g_assert_cmpfloat_with_epsilon(scale_place(&games, 10), 100, 1e-9);
}

static void test_odd_data_draw_as_text(void)
{
    static const double values[] = {0, 0, -3, 1e9, NAN, INFINITY};

    for (ChartKind kind = CHART_INTERVALS; kind <= CHART_CALIBRATION; kind++) {
        const Axis axis = {.label = MARKUP};
        Chart *chart = chart_new(&(ChartSpec){kind, MARKUP, MARKUP, axis, axis, MARKUP, MARKUP, 0});

        chart_name_series(chart, 1, MARKUP);
        for (size_t i = 0; i < G_N_ELEMENTS(values); i++) {
            g_autoptr(GString) svg = g_string_new(NULL);

            chart_add(
                chart,
                (Datum){MARKUP, MARKUP, .series = (int)i, .value = values[i], {NAN, values[i]}});
            svg_open(svg, 340, 400, NULL);
            g_assert_cmpfloat(plot_chart(chart, 340, svg), <, 500);
            svg_close(svg);

            g_autofree char *text = markup_read_text(svg->str);
            assert_contains(text, MARKUP);
            g_assert_false(g_regex_match_simple("='[^']*([0-9]{12}|nan|inf)", svg->str, 0, 0));
        }
        g_assert_cmpint(chart->data->len, ==, 4);
        chart_free(chart);
    }
}

static void test_charts_stand_under_their_heading_in_html_alone(void)
{
    g_autoptr(Document) document = document_new(MARKUP);

    document_heading(document, "first", MARKUP);
    document_tagged_item(document, "better", MARKUP, "item");
    document_paragraph(document, "paragraph");
    document_heading(document, "second", "second");
    document_chart(document, "empty", &(ChartSpec){.title = "empty"});
    chart_add(document_chart_under(document, "first", "full", &(ChartSpec){.title = "full"}),
              (Datum){.label = "row"});

    g_autofree char *html = document_to_html(document, LANGUAGE_ENGLISH);
    g_autofree char *text = document_to_text(document);
    g_autofree char *csv = document_to_csv(document);
    g_assert_true(g_regex_match_simple(">item<.*>full<.*>paragraph<", html, G_REGEX_DOTALL, 0));
    g_assert_null(strstr(html, "<script"));
    g_assert_null(strstr(html, ">second<"));
    g_assert_null(strstr(text, "full"));
    g_assert_null(strstr(csv, "full"));
}

static void test_names_keep_clear_of_dots_and_each_other(void)
{
    NamedDot dots[8];

    for (int i = 0; i < 8; i++) {
        dots[i] = (NamedDot){{300 + 5 * i, 150 + 4 * (i % 3)}, 60};
    }
    plot_place_names(dots, 8, (Span){0, 700}, (Span){0, 300});
    for (int a = 0; a < 8; a++) {
        for (int b = 0; b < 8; b++) {
            SvgPoint name = dots[a].name;

            g_assert_false(a != b && fabs(name.x - dots[b].name.x) < 60 &&
                           fabs(name.y - dots[b].name.y) < 13);
            g_assert_false(fabs(name.x + 30 - dots[b].dot.x) < 34 &&
                           fabs(name.y - dots[b].dot.y) < 10);
        }
    }
}

static void test_a_narrow_chart_cuts_no_name_short(void)
{
    static const char name[] =
        "claude-haiku-low-effort-principles-v2 against gpt-luna-with-computed-facts-and-notes";

    for (ChartKind kind = CHART_INTERVALS; kind <= CHART_POINTS; kind += CHART_POINTS) {
        Chart *chart =
            chart_new(&(ChartSpec){kind, "", .x = {.logarithmic = true, .with_zero = true}});
        g_autoptr(GString) svg = g_string_new(NULL);

        chart_add(chart, (Datum){name, .x = 0, 1});
        chart_add(chart, (Datum){"other", .x = 30, 2});
        svg_open(svg, 340, 400, NULL);
        plot_chart(chart, 340, svg);
        svg_close(svg);

        g_autofree char *text = markup_read_text(svg->str);
        assert_contains(text, "claude-haiku-low-effort-principles-v2");
        assert_contains(text, "gpt-luna-with-computed-facts-and-notes");
        chart_free(chart);
    }
}

static void test_a_long_table_takes_several_figures_that_stand_alone(void)
{
    g_autoptr(Document) document = document_new("the title");
    g_autofree char *svg = NULL;

    scratch_enter();
    document_heading(document, "long", "the heading");

    Grid *grid = document_grid(document, "long", 1);
    for (int row = 1; row <= 200; row++) {
        grid_row(grid);
        cell_set_number(grid_cell(grid, "row", "row"), row, (NumberStyle){});
        cell_set_text(grid_cell(grid, "text", "the column"), "text");
    }
    document_paragraph(document, "the note");
    g_assert_true(figures_write(document, ".", IMAGE_SVG, NULL));
    g_assert_true(g_file_get_contents("long-table-2.svg", &svg, NULL, NULL));
    g_assert_true(g_regex_match_simple(
        ">the heading<.*>the title<.*>the column<.*>200<.*>the note<", svg, G_REGEX_DOTALL, 0));
}

static void test_a_drawing_too_tall_for_png_is_scaled_down(void)
{
    g_autofree char *converter = g_find_program_in_path("rsvg-convert");

    scratch_enter();
    if (converter == NULL) {
        g_test_skip("rsvg-convert is not installed");
        return;
    }
    g_assert_true(image_write("<svg xmlns='http://www.w3.org/2000/svg' width='20' height='20000'/>",
                              IMAGE_PNG, "tall.png", NULL));
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    add_test_rows("/chart/ticks", tickings, test_ticks);
    g_test_add_func("/chart/proportion", test_values_land_in_proportion);
    g_test_add_func("/chart/odd-data", test_odd_data_draw_as_text);
    g_test_add_func("/chart/in-a-document", test_charts_stand_under_their_heading_in_html_alone);
    g_test_add_func("/chart/names", test_names_keep_clear_of_dots_and_each_other);
    g_test_add_func("/chart/narrow", test_a_narrow_chart_cuts_no_name_short);
    g_test_add_func("/chart/long-table", test_a_long_table_takes_several_figures_that_stand_alone);
    g_test_add_func("/chart/tall-png", test_a_drawing_too_tall_for_png_is_scaled_down);
    return g_test_run();
}
