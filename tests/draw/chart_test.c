#include <math.h>
#include <string.h>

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

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    add_test_rows("/chart/ticks", tickings, test_ticks);
    g_test_add_func("/chart/proportion", test_values_land_in_proportion);
    g_test_add_func("/chart/odd-data", test_odd_data_draw_as_text);
    g_test_add_func("/chart/in-a-document", test_charts_stand_under_their_heading_in_html_alone);
    return g_test_run();
}
