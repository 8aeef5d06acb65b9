#include "report/run/charts.h"

#include <math.h>

#include "report/common/comparisons.h"

enum { FEWEST_GAMES = 8, MOST_PAIRS_BY_MEASURE = 3 };

static const double normal_95 = 1.959964;

const char *chart_word(Language language, const char *key)
{
    return messages_text(messages_get("report/run/charts.ini"), language, "charts", key);
}

Chart *page_chart(const Page *page, const char *section, const char *key, const Metric *metric,
                  ChartSpec spec)
{
    const Messages *messages = messages_get("report/run/charts.ini");
    const char *name = metric != NULL ? page_label(page, "metrics", metric->name) : "";
    bool lower = metric != NULL && metric->direction == METRIC_LOWER_IS_BETTER;
    g_autofree char *title = template_fill(
        spec.title != NULL ? spec.title : messages_text(messages, page->language, "titles", key),
        "metric", name, NULL);
    g_autofree char *measured =
        template_fill(spec.value.style.plus ? chart_word(page->language, "difference") : "{metric}",
                      "metric", name, NULL);
    g_autofree char *label = template_fill(
        chart_word(page->language, spec.kind < CHART_LINES ? "better_right" : "better_up"),
        "metric", measured, NULL);

    spec.title = title;
    spec.note =
        spec.note != NULL ? spec.note : messages_find(messages, page->language, "notes", key);
    if (metric != NULL && spec.value.label == NULL) {
        spec.value.label = label;
        spec.value.style = (NumberStyle){metric->style.kind, metric->style.decimals,
                                         metric->style.plus || spec.value.style.plus};
        spec.value.reversed = lower;
    }
    return section != NULL ? document_chart_under(page->document, section, key, &spec)
                           : document_chart(page->document, key, &spec);
}

/* The seats of a game share its places out, so those of one player vary less than separate ones. */
Span luck_band(const Game *game, double games, double seats)
{
    const Metric *metric = game->scoreboard->metrics;
    int all = game->simulator->seats;
    double even = (metric->bounds.low + metric->bounds.high) / 2;
    double reach = normal_95 * metric->deviation * sqrt((all - seats / games) / (all - 1) / seats);

    return (Span){fmax(even - reach, metric->bounds.low), fmin(even + reach, metric->bounds.high)};
}

/* The caller owns the result. */
static char *pair_name(const Page *page, const json_t *entry)
{
    return template_fill(chart_word(page->language, "pair"), "a", comparison_label(entry, SIDE_A),
                         "b", comparison_label(entry, SIDE_B), NULL);
}

/* The colours of the verdicts' tags. */
static int verdict_colour(const char *verdict)
{
    return g_str_equal(verdict, "better")       ? SERIES_GOOD
           : g_str_equal(verdict, "worse")      ? SERIES_BAD
           : g_str_equal(verdict, "equivalent") ? SERIES_LEVEL
                                                : SERIES_NEUTRAL;
}

static void draw_verdicts(const Page *page, const json_t *comparisons)
{
    const json_t *entry = comparison_leading(comparisons, 0);
    Chart *chart =
        page_chart(page, flag_at(entry, "primary") ? "verdicts" : "exploratory", "verdicts",
                   comparison_metric(page, entry),
                   (ChartSpec){CHART_INTERVALS, .value.style.plus = true,
                               .band_label = chart_word(page->language, "margin"),
                               .guide_label = chart_word(page->language, "no_difference")});

    for (size_t i = 0; (entry = comparison_leading(comparisons, i)) != NULL; i++) {
        g_autofree char *pair = pair_name(page, entry);
        double margin = number_at(entry, "margin");

        chart_add(chart,
                  (Datum){pair,
                          .note = words(page->language, "verdicts", text_at(entry, "verdict")),
                          .series = verdict_colour(text_at(entry, "verdict")),
                          .value = number_at(entry, "difference"),
                          .interval = span_of(interval_at(entry, "interval")),
                          .band = {-margin, margin}});
    }
}

static void add_measure(const Page *page, Chart *chart, const json_t *entry)
{
    Interval interval = interval_at(entry, "interval");
    bool shown = interval.low > 0 || interval.high < 0;
    double needed = number_at(entry, "games_needed");
    g_autofree char *pair = pair_name(page, entry);
    g_autofree char *games = phrase_count(page->language, "games", needed);

    chart_add(chart, (Datum){page_label(page, "metrics", text_at(entry, "metric")), pair,
                             shown && !isnan(needed) ? games : "",
                             .value = fabs(number_at(entry, "standardised_gap")), .faint = !shown});
}

/* Of the pairs that lie furthest apart. */
static void draw_measures(const Page *page, const json_t *comparisons)
{
    g_autoptr(GPtrArray) entries = g_ptr_array_new();
    Chart *chart =
        page_chart(page, "measures", "measures", NULL,
                   (ChartSpec){CHART_BARS, .value = {chart_word(page->language, "standardised_gap"),
                                                     {NUMBER_PLAIN, 2, false}}});
    size_t index;
    json_t *entry;

    json_array_foreach (comparisons, index, entry) {
        if (!isnan(number_at(entry, "standardised_gap"))) {
            g_ptr_array_add(entries, entry);
        }
    }
    g_ptr_array_sort(entries, comparison_by_widest_gap);
    for (int pairs = 0; pairs < MOST_PAIRS_BY_MEASURE && entries->len > 0; pairs++) {
        const json_t *widest = entries->pdata[0];

        for (guint i = 0; i < entries->len;) {
            if (comparison_same_pair(widest, entries->pdata[i])) {
                add_measure(page, chart, g_ptr_array_remove_index(entries, i));
            } else {
                i++;
            }
        }
    }
}

void charts_draw_comparisons(const Page *page, const json_t *comparisons)
{
    if (comparison_leading(comparisons, 0) != NULL) {
        draw_verdicts(page, comparisons);
        draw_measures(page, comparisons);
    }
}

static Axis games_axis(const Page *page)
{
    return (Axis){chart_word(page->language, "games"), .logarithmic = true};
}

/* The first few games swing too far to draw, and one point is no line. */
static guint first_drawn(const GArray *trail)
{
    guint first = 0;

    while (first < trail->len &&
           g_array_index(trail, ConvergencePoint, first).games < FEWEST_GAMES) {
        first++;
    }
    return first + 1 < trail->len ? first : trail->len;
}

/* The chart's note, which says if some players are left out. The caller owns the result. */
static char *running_means_note(const Page *page, const Analysis *analysis,
                                const Convergence *convergence)
{
    GString *note = g_string_new(messages_text(messages_get("report/run/charts.ini"),
                                               page->language, "notes", "convergence"));
    guint drawn = 0;

    for (guint place = 0; place < MIN(analysis->players->len, CHART_COLOURS); place++) {
        const GArray *trail =
            convergence_of_player(convergence, g_array_index(analysis->players, int, place));

        drawn += trail != NULL && first_drawn(trail) < trail->len;
    }
    if (drawn < analysis->players->len) {
        phrase_append(note, page->language,
                      template_fill(chart_word(page->language, "left_out"), "drawn",
                                    number_count(drawn).text, "all",
                                    number_count(analysis->players->len).text, NULL));
    }
    return g_string_free(note, FALSE);
}

static void draw_running_means(const Page *page, const Analysis *analysis,
                               const Convergence *convergence)
{
    g_autofree char *note = running_means_note(page, analysis, convergence);
    Chart *chart = page_chart(page, "luck", "convergence", page->game->scoreboard->metrics,
                              (ChartSpec){CHART_LINES, .note = note, .x = games_axis(page),
                                          .band_label = chart_word(page->language, "luck")});

    for (int series = 0; series < MIN((int)analysis->players->len, CHART_COLOURS); series++) {
        int player = g_array_index(analysis->players, int, series);
        const GArray *trail = convergence_of_player(convergence, player);

        for (guint i = trail != NULL ? first_drawn(trail) : 0; trail != NULL && i < trail->len;
             i++) {
            ConvergencePoint point = g_array_index(trail, ConvergencePoint, i);

            /* One band must do for all, so it is the widest: that of a single seat. */
            chart_add(chart, (Datum){.series = series,
                                     (double)point.games,
                                     point.value,
                                     .band = luck_band(page->game, (double)point.games,
                                                       (double)point.games)});
            chart_name_series(chart, series, analysis->store->players->pdata[player]);
        }
    }
}

static void draw_running_difference(const Page *page, const json_t *entry, const GArray *trail,
                                    bool reversed)
{
    g_autofree char *pair = pair_name(page, entry);
    Chart *chart =
        page_chart(page, "luck", "narrowing", comparison_metric(page, entry),
                   (ChartSpec){CHART_LINES, .value.style.plus = true, .x = games_axis(page),
                               .solid_label = pair,
                               .guide_label = chart_word(page->language, "no_difference")});

    for (guint i = first_drawn(trail); i < trail->len; i++) {
        ConvergencePoint point = g_array_index(trail, ConvergencePoint, i);
        Span opposite = {-point.interval.high, -point.interval.low};

        chart_add(chart, (Datum){.series = SERIES_NEUTRAL,
                                 (double)point.games,
                                 reversed ? -point.value : point.value,
                                 reversed ? opposite : span_of(point.interval)});
    }
}

void charts_draw_convergence(const Page *page, const Analysis *analysis,
                             const Convergence *convergence, const json_t *report)
{
    const json_t *entry;

    if (!flag_at(report, "opponents_differ")) {
        draw_running_means(page, analysis, convergence);
    }
    for (guint i = 0;
         (entry = comparison_leading(json_object_get(report, "comparisons"), i)) != NULL; i++) {
        const PairEvidence *evidence = analysis->compared_pairs->pdata[i];
        guint index = 0;

        g_ptr_array_find(analysis->unsorted_pairs, evidence, &index);
        if (convergence_of_pair_evidence(convergence, index) != NULL && flag_at(entry, "primary") &&
            !flag_at(entry, "withheld")) {
            draw_running_difference(page, entry, convergence_of_pair_evidence(convergence, index),
                                    analysis_reverses(analysis, evidence));
        }
    }
}
