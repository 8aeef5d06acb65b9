/* A comparison in plain words. */
#include <math.h>

#include "report/common/comparisons.h"
#include "report/common/field_advice.h"

/* An interval as printed spans more than FEWEST_STEPS of its last digit. */
enum { MOST_EXTRA_DECIMALS = 4, FEWEST_STEPS = 4 };

static const double most_faults_unremarked = 0.05;

NumberStyle comparison_style(const json_t *entry, const Metric *metric)
{
    Interval interval = interval_at(entry, "interval");
    double margin = number_at(entry, "margin");
    NumberStyle style = {metric->style.kind, metric->style.decimals, true};

    for (int extra = 0; extra < MOST_EXTRA_DECIMALS; extra++, style.decimals++) {
        double scale = pow(10, style.decimals + (style.kind == NUMBER_PERCENT ? 2 : 0));
        Interval printed = {round(interval.low * scale) / scale,
                            round(interval.high * scale) / scale};

        if ((printed.high - printed.low) * scale > FEWEST_STEPS &&
            verdict_from(printed, margin, false) == verdict_from(interval, margin, false) &&
            (printed.low == 0) == (interval.low == 0) &&
            (printed.high == 0) == (interval.high == 0)) {
            break;
        }
    }
    return style;
}

/* A difference of rates is in percentage points. The caller owns the result. */
static char *amount(double value, const Metric *metric, NumberStyle style, Language language)
{
    bool points = metric->style.kind == NUMBER_PERCENT;
    NumberText number = number_text(points ? value * 100 : value, style);

    return points ? phrase(language, "points", "amount", number.text) : g_strdup(number.text);
}

static char *evidence_text(const json_t *entry, const PairEvidence *evidence,
                           const PairContext *pair_context)
{
    Language language = pair_context->language;
    const Metric *metric = evidence->terms.primary;
    NumberStyle style = {NUMBER_PLAIN, comparison_style(entry, metric).decimals, true};
    double scale = metric->style.kind == NUMBER_PERCENT ? 100 : 1;
    Interval interval = interval_at(entry, "interval");
    g_autofree char *difference = amount(number_at(entry, "difference"), metric, style, language);
    g_autofree char *games = phrase_count(language, "games", number_at(entry, "games"));
    const char *label =
        scoreboard_label(evidence->terms.game->scoreboard, language, "metrics", metric->name);
    g_autofree char *name =
        pair_context->gives_direction && metric->direction == METRIC_LOWER_IS_BETTER
            ? phrase(language, "lower_is_better", "metric", label)
            : g_strdup(label);
    const char *key = evidence->meet                            ? "evidence"
                      : pair_context->games_per_shared_deal > 1 ? "evidence_on_some_deals"
                                                                : "evidence_through_opponents";

    return phrase(language, key, "count", number_count(pair_context->games_per_shared_deal).text,
                  "metric", name, "a_mean",
                  number_text(number_at(entry, "a_mean"), metric->style).text, "b_mean",
                  number_text(number_at(entry, "b_mean"), metric->style).text, "difference",
                  difference, "low", number_text(interval.low * scale, style).text, "high",
                  number_text(interval.high * scale, style).text, "games", games);
}

static void add_raw_means(GString *text, const json_t *raw, const Metric *metric, Language language)
{
    if (raw != NULL) {
        phrase_append(text, language,
                      phrase(language, "raw_evidence", "a_mean",
                             number_text(number_at(raw, "a_mean"), metric->style).text, "b_mean",
                             number_text(number_at(raw, "b_mean"), metric->style).text));
    }
}

/* Two significant digits, as the figure is rough. The caller owns the result. */
static char *effort(const json_t *power_estimate, const char *games_key, const char *cost_key,
                    const PairContext *pair_context)
{
    double exact = number_at(power_estimate, games_key);
    double unit = pow(10, fmax(0, floor(log10(exact)) - 1));
    bool rough = !flag_at(power_estimate, "scheduled");
    double cost = number_at(power_estimate, cost_key);
    g_autofree char *games =
        phrase_count(pair_context->language, pair_context->tables > 1 ? "games_a_table" : "games",
                     rough ? ceil(exact / unit) * unit : exact);

    return cost > 0 ? phrase(pair_context->language, "with_cost", "games", games, "cost",
                             number_text(cost, (NumberStyle){.kind = NUMBER_DOLLARS}).text)
                    : g_steal_pointer(&games);
}

static void add_power_estimate(GString *text, const json_t *power_estimate,
                               const PairContext *pair_context)
{
    Language language = pair_context->language;
    bool scheduled = flag_at(power_estimate, "scheduled");

    if (isnan(number_at(power_estimate, "more_games"))) {
        return;
    }

    g_autofree char *more = effort(power_estimate, "more_games", "more_cost_usd", pair_context);
    phrase_append(text, language,
                  phrase(language, scheduled ? "play_on" : "extend", "effort", more));
    if (!scheduled &&
        number_at(power_estimate, "fresh_games") < number_at(power_estimate, "more_games")) {
        g_autofree char *fresh =
            effort(power_estimate, "fresh_games", "fresh_cost_usd", pair_context);
        bool two_runs = pair_context->labels[SIDE_A] != pair_context->names[SIDE_A];

        phrase_append(
            text, language,
            phrase(language, two_runs ? "start_both_afresh" : "start_afresh", "effort", fresh));
    }
}

/* The key of the opening sentence. */
static const char *claim(const json_t *entry, const Sample *sample)
{
    const char *verdict = text_at(entry, "verdict");
    Interval interval = interval_at(entry, "interval");

    if (number_at(entry, "blocks") == 0) {
        return "no_evidence";
    }
    if (flag_at(entry, "withheld")) {
        return "withheld";
    }
    if (g_str_equal(verdict, "equivalent") && (interval.low > 0 || interval.high < 0)) {
        return "equivalent_but_unequal";
    }
    if (g_str_equal(verdict, "undecided") && sample->count > 1 && sample->least == 0 &&
        sample->most == 0) {
        return "all_tied";
    }
    return verdict;
}

char *comparison_sentence(const json_t *entry, const PairEvidence *evidence,
                          const PairContext *pair_context)
{
    Language language = pair_context->language;
    GString *text = g_string_new(NULL);
    g_autofree char *margin = amount(number_at(entry, "margin"), evidence->terms.primary,
                                     (NumberStyle){NUMBER_SMALL, 7, false}, language);
    g_autofree char *games = phrase_count(language, "games", number_at(entry, "games"));

    phrase_append(text, language,
                  phrase(language, claim(entry, &evidence->watch.sample), "a",
                         pair_context->labels[SIDE_A], "b", pair_context->labels[SIDE_B], "margin",
                         margin, "games", games, "different",
                         number_count(number_at(entry, "different_games")).text));
    if (number_at(entry, "blocks") > 0 && !flag_at(entry, "withheld")) {
        phrase_append(text, language, evidence_text(entry, evidence, pair_context));
        add_raw_means(text, json_object_get(entry, "raw"), evidence->terms.primary, language);
    }
    if (text_at(entry, "field") != NULL) {
        phrase_append(text, language, field_advice(evidence, language));
    }
    add_power_estimate(text, json_object_get(entry, "to_decide"), pair_context);
    return g_string_free(text, FALSE);
}

bool player_has_many_faults(const json_t *player)
{
    return number_at(player, "forfeits") / number_at(player, "games") > most_faults_unremarked ||
           number_at(player, "default_moves") / number_at(player, "decisions") >
               most_faults_unremarked;
}

static void add_caution(GString *text, const json_t *player, const char *label, const char *part,
                        const char *whole, Language language)
{
    double share = number_at(player, part) / number_at(player, whole);

    if (share > most_faults_unremarked) {
        g_autofree char *key = g_strconcat("caution_of_", part, NULL);

        phrase_append(text, language,
                      phrase(language, key, "name", label, "share",
                             number_text(share, (NumberStyle){NUMBER_PERCENT, 0, false}).text));
    }
}

static void add_cautions(GString *text, const json_t *run, const char *name, const char *label,
                         Language language)
{
    const json_t *players = json_object_get(run, "players");
    const json_t *player = json_array_get(players, find_named(players, name));

    add_caution(text, player, label, "forfeits", "games", language);
    add_caution(text, player, label, "default_moves", "decisions", language);
}

void comparisons_add_cautions(json_t *report, const json_t *run_of_a, const json_t *run_of_b,
                              Language language)
{
    const json_t *comparisons = json_object_get(report, "comparisons");
    json_t *entry;

    for (size_t i = 0; (entry = comparison_leading(comparisons, i)) != NULL; i++) {
        g_autoptr(GString) text = g_string_new(text_at(entry, "sentence"));
        add_cautions(text, run_of_a, text_at(entry, "a"), comparison_label(entry, SIDE_A),
                     language);
        add_cautions(text, run_of_b, text_at(entry, "b"), comparison_label(entry, SIDE_B),
                     language);
        json_object_set_new(entry, "sentence", json_string(text->str));
    }
}
