#include <math.h>

#include "report/run/charts.h"

/* Prices or times this many times apart get a logarithmic axis. */
enum { WIDE_RATIO = 20, MOST_PLAYERS = 30 };

static const NumberStyle percent = {NUMBER_PERCENT, 1, false};

static Datum strength_of(const Page *page, const json_t *player)
{
    const char *key = metric_key(page->game->scoreboard->metrics);

    return (Datum){text_at(player, "name"), .value = number_at(player, key),
                   .interval = span_of(interval_at(json_object_get(player, "intervals"), key))};
}

static void draw_results(const Page *page, const json_t *players)
{
    const Metric *metric = page->game->scoreboard->metrics;
    Chart *chart =
        page_chart(page, "results", "results", metric,
                   (ChartSpec){CHART_INTERVALS, .band_label = chart_word(page->language, "luck")});
    size_t i;
    const json_t *player;

    json_array_foreach (players, i, player) {
        const json_t *adjusted = json_object_get(json_object_get(player, metric->name), "adjusted");
        Datum datum = strength_of(page, player);

        datum.band = luck_band(page->game, number_at(player, "games"), number_at(player, "seats"));
        chart_add(chart, datum);
        if (!isnan(number_at(adjusted, "mean"))) {
            chart_add(chart, (Datum){datum.label, .series = 1, .value = number_at(adjusted, "mean"),
                                     span_of(interval_at(adjusted, "interval"))});
            chart_name_series(chart, 0, chart_word(page->language, "as_played"));
            chart_name_series(chart, 1, chart_word(page->language, "luck_out"));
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

/* A player that calls no model spends nothing on one. */
static double spent(const json_t *player, const char *key)
{
    return json_object_get(player, "calls") == NULL ? 0 : number_at(player, key);
}

static void draw_trade_off(const Page *page, const json_t *players, const char *key,
                           const char *member, NumberStyle style)
{
    Span range = {INFINITY, 0};
    size_t i;
    const json_t *player;

    json_array_foreach (players, i, player) {
        range =
            (Span){fmin(range.low, spent(player, member)), fmax(range.high, spent(player, member))};
    }
    if (range.high == 0 || json_array_size(players) < 2) {
        return;
    }

    Axis x = {chart_word(page->language, member), style,
              .logarithmic = range.low > 0 && range.high > WIDE_RATIO * range.low};
    if (!x.logarithmic) {
        x.range = (Span){0, range.high * 1.1};
    }

    Chart *chart = page_chart(page, "spending", key, page->game->scoreboard->metrics,
                              (ChartSpec){CHART_POINTS, .x = x});
    json_array_foreach (players, i, player) {
        Datum datum = strength_of(page, player);

        datum.series = (int)i;
        datum.x = spent(player, member);
        chart_add(chart, datum);
    }
}

static void draw_position_bias(const Page *page, const json_t *players)
{
    Chart *chart = page_chart(page, "decisions", "position_bias", NULL,
                              (ChartSpec){CHART_BARS, .value.style = percent});
    size_t i;
    const json_t *player;

    chart_name_series(chart, 0, chart_word(page->language, "picked"));
    chart_name_series(chart, 1, chart_word(page->language, "blind"));
    json_array_foreach (players, i, player) {
        chart_add(chart, (Datum){text_at(player, "name"),
                                 .value = number_at(player, "first_option_rate")});
        chart_add(chart, (Datum){text_at(player, "name"), .series = 1,
                                 .value = number_at(player, "first_option_chance")});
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
    draw_results(page, players);
    draw_outcomes(page, players);
    if (page->game->scoreboard->overall != NULL) {
        draw_endings(page, report);
    }
    draw_trade_off(page, players, "cost", "usd_per_1000_decisions",
                   (NumberStyle){.kind = NUMBER_DOLLARS});
    draw_trade_off(page, players, "time", "mean_seconds", (NumberStyle){NUMBER_PLAIN, 2, false});
    draw_position_bias(page, players);
}
