/* Cost, time and loss over every threshold of a router. */
#include <math.h>

#include "experiment/probe.h"
#include "probe/thresholds.h"
#include "report/probe/sections.h"

enum { GRID_STEPS = 10, LABELS_ON_A_CURVE = 4 };

/* Each interval takes a pass over the answers. A longer curve is charted by its grid. */
enum { MOST_POINTS_WITH_INTERVALS = 128 };

/* Twelve models make 132 pairs, which nobody would read. */
enum { MOST_CURVES_SHOWN = 6 };

static json_t *write_point(const ThresholdPoint *point)
{
    json_t *row = json_pack("{so so so so}", "threshold", json_from_number(point->threshold),
                            "hand_over_rate", json_from_number(point->handed_over),
                            "usd_per_1000_decisions", json_from_number(1000 * point->cost),
                            "mean_seconds", json_from_number(point->seconds));

    json_set_mean(row, "loss", point->loss);
    return row;
}

static void write_curve(const Answers *answers, int first, int then, bool grid_only,
                        json_t *routers)
{
    const Experiment *experiment = answers->experiment;
    g_autoptr(GArray) pairs = threshold_pairs(answers, first, then);
    g_autoptr(GArray) points = threshold_curve(answers, pairs);

    if (points->len == 0) {
        return;
    }
    json_t *grid = json_array();
    json_t *curve = json_array();

    for (int step = 0; step <= GRID_STEPS + 1; step++) {
        ThresholdPoint point = threshold_point(
            answers, pairs, step <= GRID_STEPS ? (double)step / GRID_STEPS : INFINITY);

        json_array_append_new(grid, write_point(&point));
    }
    for (guint i = 0; !grid_only && i < points->len; i++) {
        ThresholdPoint point = g_array_index(points, ThresholdPoint, i);

        if (points->len <= MOST_POINTS_WITH_INTERVALS) {
            point.loss.interval = threshold_point(answers, pairs, point.threshold).loss.interval;
        }
        json_array_append_new(curve, write_point(&point));
    }
    json_array_append_new(
        routers, json_pack("{ss ss sI so so}", "first", experiment_player_name(experiment, first),
                           "then", experiment_player_name(experiment, then), "answers",
                           (json_int_t)g_array_index(points, ThresholdPoint, 0).loss.count, "grid",
                           grid, "curve", curve));
}

/* The experiment's routers' pairs, or without routers every pair that could be one. */
void probe_routers_write(const Answers *answers, bool grid_only, json_t *report)
{
    bool routed[EXPERIMENT_MOST_PLAYERS][EXPERIMENT_MOST_PLAYERS] = {{false}};
    bool has_routers = false;
    json_t *routers = json_array();

    for (int player = 0; player < answers->players; player++) {
        Routing routing;

        if (experiment_routing(answers->experiment, player, &routing)) {
            has_routers = routed[routing.first][routing.then] = true;
        }
    }
    for (int first = 0; first < answers->players; first++) {
        for (int then = 0; then < answers->players; then++) {
            if (has_routers ? routed[first][then] : first != then) {
                write_curve(answers, first, then, grid_only, routers);
            }
        }
    }
    json_object_set_new(report, "routers", routers);
}

static json_t *list_rows(const Page *page, const json_t *router, const char *list)
{
    json_t *rows = json_deep_copy(json_object_get(router, list));
    size_t i;
    json_t *row;

    json_array_foreach (rows, i, row) {
        json_object_set(row, "first", json_object_get(router, "first"));
        json_object_set(row, "then", json_object_get(router, "then"));
        if (isnan(number_at(row, "threshold"))) {
            json_object_set_new(row, "threshold",
                                json_string(probe_words(page->language, "terms", "always")));
        }
    }
    return rows;
}

/* Loss against cost, or against the share handed over if that costs nothing. */
static void draw_chart(const Page *page, const json_t *router)
{
    bool dense = json_array_size(json_object_get(router, "curve")) > MOST_POINTS_WITH_INTERVALS;
    const json_t *curve = json_object_get(router, dense ? "grid" : "curve");
    size_t last = json_array_size(curve) - 1;
    bool paid = number_at(json_array_get(curve, last), "usd_per_1000_decisions") >
                number_at(json_array_get(curve, 0), "usd_per_1000_decisions") * (1 + 1e-9);
    const char *x = paid ? "usd_per_1000_decisions" : "hand_over_rate";
    Column loss = probe_loss_column(page, "loss");
    Chart *chart = document_chart(page->document, "router",
                                  &(ChartSpec){
                                      .kind = CHART_LINES,
                                      .title = probe_words(page->language, "charts", "router"),
                                      .note = probe_words(page->language, "charts", "router_note"),
                                      .value = {.label = loss.label, .style = loss.style},
                                      .x = {.label = probe_words(page->language, "columns", x),
                                            .style = paid ? PROBE_DOLLARS : PROBE_PERCENT},
                                  });

    for (size_t i = 0; i <= last; i++) {
        const json_t *point = json_array_get(curve, i);
        NumberText threshold = number_text(number_at(point, "threshold"), PROBE_FRACTION);
        Datum datum = probe_datum(point, "loss");

        datum.x = number_at(point, x);
        datum.label = i == last ? probe_words(page->language, "terms", "always")
                      : i % (last / LABELS_ON_A_CURVE + 1) == 0 ? threshold.text
                                                                : NULL;
        chart_add(chart, datum);
    }
}

static double loss_over_grid(const json_t *router)
{
    const json_t *grid = json_object_get(router, "grid");
    double sum = 0;

    for (size_t i = 0; i < json_array_size(grid); i++) {
        sum += number_at(json_array_get(grid, i), "loss");
    }
    return isnan(sum) ? INFINITY : sum;
}

static int by_loss(const void *a, const void *b)
{
    double x = loss_over_grid(*(const json_t *const *)a);
    double y = loss_over_grid(*(const json_t *const *)b);

    return (x > y) - (x < y);
}

void probe_routers_draw(const Page *page, const json_t *report, ReportFormat format)
{
    const json_t *routers = json_object_get(report, "routers");
    const Column columns[] = {
        {.key = "first"},
        {.key = "then"},
        {.key = "threshold", .style = PROBE_FRACTION},
        {.key = "hand_over_rate", .style = PROBE_PERCENT},
        probe_loss_column(page, "loss"),
        {"usd_per_1000_decisions", PROBE_DOLLARS, .quiet = true},
        {.key = "mean_seconds", .style = PROBE_FRACTION},
        {0},
    };
    bool whole = format == REPORT_CSV;
    g_autoptr(GPtrArray) shown = g_ptr_array_new();

    if (json_array_size(routers) == 0) {
        return;
    }
    probe_heading(page, "routers");
    for (size_t i = 0; i < json_array_size(routers); i++) {
        g_ptr_array_add(shown, json_array_get(routers, i));
    }
    if (!whole && shown->len > MOST_CURVES_SHOWN) {
        page_paragraph(page, probe_phrase(page->language, "some_routers", "shown",
                                          number_count(MOST_CURVES_SHOWN).text, "count",
                                          number_count(shown->len).text));
        g_ptr_array_sort(shown, by_loss);
        g_ptr_array_set_size(shown, MOST_CURVES_SHOWN);
    }
    for (guint i = 0; i < shown->len; i++) {
        const json_t *router = shown->pdata[i];
        g_autoptr(json_t) rows = list_rows(page, router, whole ? "curve" : "grid");
        g_autofree char *subject = probe_phrase(
            page->language, "router", "first", text_at(router, "first"), "then",
            text_at(router, "then"), "count", number_count(number_at(router, "answers")).text);

        document_subject(page->document, "router", subject);
        draw_chart(page, router);
        probe_table(page, "routers", rows, whole ? 3 : 1, whole ? columns : columns + 2);
    }
    probe_note(page, "routers");
}
