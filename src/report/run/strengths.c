/* A run's ranking: its rows, its table, and the charts that rest on strength. */
#include <math.h>

#include "report/common/comparisons.h"
#include "report/common/ranking.h"
#include "report/run/charts.h"
#include "report/run/sections.h"

/* Prices or times this many times apart get a logarithmic axis. */
enum { WIDE_RATIO = 20 };

/* Repeated games would make an interval too narrow. */
static bool has_repeated_games(const json_t *comparisons, const char *name)
{
    const json_t *entry;

    for (size_t i = 0; (entry = comparison_leading(comparisons, i)) != NULL; i++) {
        if (flag_at(entry, "withheld") &&
            (g_str_equal(text_at(entry, "a"), name) || g_str_equal(text_at(entry, "b"), name))) {
            return true;
        }
    }
    return false;
}

static json_t *write_row(const Analysis *analysis, const RankedPlayer *ranked, const json_t *report)
{
    const GPtrArray *names = analysis->store->players;
    Strength strength = ranked->strength;
    json_t *row = json_pack("{so sn sn}", "name", json_from_text(names->pdata[ranked->player]),
                            "rank", "rank_interval");

    if (strength.anchor == ranked->player) {
        strength.interval = (Interval){0, 0};
    } else if (has_repeated_games(json_object_get(report, "comparisons"), text_at(row, "name"))) {
        strength.interval = (Interval){NAN, NAN};
    }
    json_object_update_new(
        row, json_pack("{s{so so} so? sI}", "strength", "mean", json_from_number(strength.value),
                       "interval", json_from_interval(strength.interval), "anchor",
                       strength.anchor >= 0 ? json_from_text(names->pdata[strength.anchor]) : NULL,
                       "games", (json_int_t)analysis->standings->players[ranked->player].games));
    return row;
}

void strengths_write(const Analysis *analysis, Language language, json_t *report)
{
    const RankOrder *order = analysis->order;
    json_t *rows = json_array();
    bool pooled = false;
    int groups = 0;

    for (guint i = 0; i < order->players->len; i++) {
        groups = MAX(groups, g_array_index(order->players, RankedPlayer, i).strength.group);
    }
    for (guint i = 0; i < order->players->len; i++) {
        const RankedPlayer *ranked = &g_array_index(order->players, RankedPlayer, i);
        json_t *row = write_row(analysis, ranked, report);

        if (groups > 1) {
            json_object_set_new(
                row, "group",
                json_integer(ranked->strength.group > 0 ? ranked->strength.group : groups + 1));
        }
        pooled |= ranked->strength.anchor == ZERO_AT_UNRANKED;
        json_array_append_new(rows, row);
    }
    ranking_write(rows, text_at(json_object_get(report, "race"), "summary"), language, report);
    json_object_set_new(report, "strength_scale",
                        json_pack("{ss sb sb}", "metric", order->metric->name, "elo", order->elo,
                                  "against_unranked", pooled));
}

static const Metric *strength_metric(const Page *page, const json_t *report)
{
    return scoreboard_find(page->game->scoreboard,
                           text_at(json_object_get(report, "strength_scale"), "metric"), NULL);
}

static NumberStyle strength_style(const Page *page, const json_t *report)
{
    NumberStyle style = strength_metric(page, report)->style;
    bool of_ladder = flag_at(json_object_get(report, "strength_scale"), "ladder");

    return flag_at(json_object_get(report, "strength_scale"), "elo")
               ? (NumberStyle){.plus = !of_ladder}
               : (NumberStyle){style.kind, style.decimals, true};
}

/* A phrase with the words for the scale in it. The caller owns the result. */
static char *describe_scale(const Page *page, const json_t *report, const char *key)
{
    const json_t *scale = json_object_get(report, "strength_scale");
    const json_t *first = json_array_get(json_object_get(report, "ranking"), 0);
    Language language = page->language;
    const char *anchor =
        !isnan(number_at(first, "group"))    ? ranking_word(language, "each_groups_zero")
        : text_at(first, "anchor") != NULL   ? text_at(first, "anchor")
        : flag_at(scale, "against_unranked") ? ranking_word(language, "the_unranked")
                                             : ranking_word(language, "the_mean");
    g_autofree char *text = ranking_phrase(language,
                                           flag_at(scale, "ladder") ? "ladder"
                                           : flag_at(scale, "elo")  ? "elo"
                                                                    : "lead",
                                           "anchor", anchor, "metric",
                                           page_label(page, "metrics", text_at(scale, "metric")));

    return ranking_phrase(language, key, "scale", text);
}

bool strengths_are_known(const json_t *report)
{
    return !isnan(number_at(
        json_object_get(json_array_get(json_object_get(report, "ranking"), 0), "strength"),
        "mean"));
}

void strengths_draw_table(const Page *page, const json_t *report, bool roomy)
{
    ranking_draw_table(page, report,
                       (Column){.style = strength_style(page, report),
                                .label = ranking_word(page->language, "strength")},
                       roomy);
}

void strengths_draw_note(const Page *page, const json_t *report)
{
    bool any_interval = false;
    size_t i;
    const json_t *row;

    json_array_foreach (json_object_get(report, "ranking"), i, row) {
        Interval interval = interval_at(json_object_get(row, "strength"), "interval");

        any_interval |= interval.low < interval.high;
    }
    page_paragraph(page, describe_scale(page, report, any_interval ? "note" : "note_no_interval"));
}

/* A dot without an interval would look exact, so then the value is NAN, which charts leave out. */
static Datum strength_of(const json_t *row, int place)
{
    const json_t *strength = json_object_get(row, "strength");
    Interval interval = interval_at(strength, "interval");

    return (Datum){text_at(row, "name"), .series = place,
                   .value = isnan(interval.low) ? NAN : number_at(strength, "mean"),
                   .interval = span_of(interval)};
}

/* NULL unless it has more to show than an anchor, which is exact. */
static Chart *strength_chart(const Page *page, const json_t *report, const char *section,
                             const char *key, ChartSpec spec)
{
    g_autofree char *label = describe_scale(page, report, "axis");
    size_t i;
    const json_t *row;

    spec.value = (Axis){label, strength_style(page, report)};
    json_array_foreach (json_object_get(report, "ranking"), i, row) {
        if (span_exists(strength_of(row, 0).interval)) {
            return page_chart(page, section, key, NULL, spec);
        }
    }
    return NULL;
}

void strengths_draw_chart(const Page *page, const json_t *report)
{
    Chart *chart =
        strength_chart(page, report, NULL, "ranking", (ChartSpec){.kind = CHART_INTERVALS});
    const json_t *rows = json_object_get(report, "ranking");

    for (size_t i = 0; chart != NULL && i < json_array_size(rows); i++) {
        const json_t *row = json_array_get(rows, i);
        Datum datum = strength_of(row, (int)i);
        g_autofree char *group = g_strjoin(" ", ranking_word(page->language, "group"),
                                           number_count(number_at(row, "group")).text, NULL);

        datum.group = isnan(number_at(row, "group")) ? NULL : group;
        chart_add(chart, datum);
    }
}

void strengths_draw_trade_off(const Page *page, const json_t *report, bool of_time)
{
    const char *member = of_time ? "mean_seconds" : "usd_per_1000_decisions";
    const json_t *rows = json_object_get(report, "ranking");
    Span paid = {INFINITY, 0};
    bool any_free = false;
    size_t count = 0;

    for (; count < json_array_size(rows) && !(number_at(json_array_get(rows, count), "group") > 1);
         count++) {
        double spent = number_at(json_array_get(rows, count), member);

        paid = spent > 0 ? (Span){fmin(paid.low, spent), fmax(paid.high, spent)} : paid;
        any_free |= spent == 0;
    }
    if (paid.high == 0 || count < 2) {
        return;
    }

    bool wide = paid.high > WIDE_RATIO * paid.low;
    g_autofree char *label =
        template_fill(wide ? chart_word(page->language, "logarithmic") : "{label}", "label",
                      chart_word(page->language, member), NULL);
    Axis x = {label, of_time ? (NumberStyle){.decimals = 2} : (NumberStyle){.kind = NUMBER_DOLLARS},
              .range = {0, wide ? 0 : paid.high * 1.1}, .logarithmic = wide,
              .with_zero = wide && any_free};
    Chart *chart =
        strength_chart(page, report, of_time ? "spending" : NULL, of_time ? "time" : "cost",
                       (ChartSpec){CHART_POINTS, .x = x,
                                   .frontier_label = chart_word(page->language, "frontier")});

    for (size_t i = 0; chart != NULL && i < count; i++) {
        Datum datum = strength_of(json_array_get(rows, i), (int)i);

        datum.x = number_at(json_array_get(rows, i), member);
        datum.off_frontier =
            number_at(json_array_get(rows, i), "mean_seconds") == 0 && datum.x == 0;
        chart_add(chart, datum);
    }
}
