#include <math.h>

#include "report/run/charts.h"

enum { MOST_PLAYERS = 30 };

static const NumberStyle percent = {NUMBER_PERCENT, 1, false};

/* A dot without an interval would look exact, so it is left out. */
static void draw_results(const Page *page, const json_t *players)
{
    const Metric *metric = page->game->scoreboard->metrics;
    Chart *chart =
        page_chart(page, "results", "results", metric,
                   (ChartSpec){CHART_INTERVALS, .band_label = chart_word(page->language, "luck")});
    size_t i;
    const json_t *player;

    json_array_foreach (players, i, player) {
        const json_t *figure = json_object_get(json_object_get(player, metric->name), "adjusted");
        Datum adjusted = {text_at(player, "name"), .series = (int)i,
                          .value = number_at(figure, "mean"),
                          span_of(interval_at(figure, "interval"))};
        Datum raw = {adjusted.label,
                     .series = (int)i,
                     .value = number_at(player, metric_key(metric)),
                     span_of(interval_at(json_object_get(player, "intervals"), metric_key(metric))),
                     luck_band(page->game, number_at(player, "games"), number_at(player, "seats")),
                     span_exists(adjusted.interval)};

        if (span_exists(raw.interval)) {
            chart_add(chart, raw);
        }
        if (span_exists(adjusted.interval)) {
            chart_add(chart, adjusted);
            chart->spec.faint_label = chart_word(page->language, "as_played");
            chart->spec.solid_label = chart_word(page->language, "luck_out");
        }
    }
}

static void draw_outcomes(const Page *page, const json_t *players)
{
    const Scoreboard *scoreboard = page->game->scoreboard;
    Chart *chart = NULL;
    int series = 0;
    size_t i;
    const json_t *player;

    json_array_foreach (players, i, player) {
        series = 0;
        for (const Metric *metric = scoreboard->metrics; metric->name != NULL; metric++) {
            if (!metric->outcome) {
                continue;
            }
            if (chart == NULL) {
                chart = page_chart(page, metric->table, "outcomes", NULL,
                                   (ChartSpec){.kind = CHART_STACKS});
            }
            chart_name_series(chart, series, page_label(page, "metrics", metric->name));
            chart_add(chart, (Datum){text_at(player, "name"), .series = series++,
                                     .value = number_at(player, metric_key(metric))});
        }
    }
}

static void draw_endings(const Page *page, const json_t *report)
{
    const Scoreboard *scoreboard = page->game->scoreboard;
    const json_t *overall = json_object_get(report, scoreboard->overall_key);
    Chart *chart = page_chart(
        page, scoreboard->overall_key, scoreboard->overall_key, NULL,
        (ChartSpec){CHART_BARS, page_label(page, "game", "outcomes"), .value.style = percent});

    for (const Metric *metric = scoreboard->overall; metric->name != NULL; metric++) {
        if (metric->outcome) {
            chart_add(chart, (Datum){page_label(page, "metrics", metric->name),
                                     .value = number_at(overall, metric_key(metric))});
        }
    }
}

static void draw_position_bias(const Page *page, const json_t *players)
{
    Chart *chart = page_chart(page, "decisions", "position_bias", NULL,
                              (ChartSpec){CHART_BARS, .value.style = percent,
                                          .faint_label = chart_word(page->language, "blind"),
                                          .solid_label = chart_word(page->language, "picked")});
    size_t i;
    const json_t *player;

    json_array_foreach (players, i, player) {
        chart_add(chart, (Datum){text_at(player, "name"), .series = (int)i,
                                 .value = number_at(player, "first_option_rate")});
        chart_add(chart, (Datum){text_at(player, "name"), .series = (int)i,
                                 .value = number_at(player, "first_option_chance"), .faint = true});
    }
}

void charts_draw_players(const Page *page, const json_t *report)
{
    const json_t *all = json_object_get(report, "players");
    g_autoptr(json_t) players = json_array();

    for (size_t i = 0;
         i < json_array_size(all) && (i < MOST_PLAYERS || !flag_at(report, "imported")); i++) {
        json_array_append(players, json_array_get(all, i));
    }
    if (!flag_at(report, "opponents_differ")) {
        draw_results(page, players);
    }
    draw_outcomes(page, players);
    if (page->game->scoreboard->overall != NULL) {
        draw_endings(page, report);
    }
    draw_position_bias(page, players);
}
