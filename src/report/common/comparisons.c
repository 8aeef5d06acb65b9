#include "report/common/comparisons.h"

#include <math.h>

#include "plan/usage.h"
#include "report/common/field_advice.h"
#include "stats/power.h"

/* A run can only be given whole rotations of the seats. */
static int64_t round_to_rotation(int64_t blocks, const PairEvidence *evidence, int block_size)
{
    const Experiment *experiment = evidence->terms.experiment;
    int step = experiment != NULL ? MAX(experiment_rotation_size(experiment) / block_size, 1) : 1;

    return (blocks + step - 1) / step * step;
}

static json_t *games_or_null(int64_t blocks, int64_t played, int block_size)
{
    return blocks < POWER_MOST_BLOCKS ? json_integer((blocks - played) * block_size) : json_null();
}

static json_t *cost_or_null(int64_t blocks, int64_t played, const PairContext *pair_context)
{
    return json_from_number(blocks < POWER_MOST_BLOCKS
                                ? (double)(blocks - played) * pair_context->dollars_per_deal
                                : NAN);
}

static json_t *power_estimate(const PairEvidence *evidence, const PairContext *pair_context)
{
    const Watch *watch = &evidence->watch;
    int64_t played = watch->sample.count;
    int64_t in_all = round_to_rotation(power_blocks_going_on(watch, evidence->terms.margin),
                                       evidence, pair_context->block_size);
    int64_t afresh =
        round_to_rotation(power_blocks_afresh(&evidence->terms.rule, watch, evidence->terms.margin),
                          evidence, pair_context->block_size);

    return json_pack("{so so sb so so}", "more_games",
                     games_or_null(in_all, played, pair_context->block_size), "more_cost_usd",
                     cost_or_null(in_all, played, pair_context), "scheduled",
                     in_all - played <= pair_context->blocks_to_come, "fresh_games",
                     games_or_null(afresh, 0, pair_context->block_size), "fresh_cost_usd",
                     cost_or_null(afresh, 0, pair_context));
}

/* The gap in standard deviations of one game, and the plan that would show it. */
static void write_separation(json_t *entry, const PairEvidence *evidence, const Finding *finding,
                             int block_size)
{
    const Sample *sample = &finding->sample;
    double deviation = sample_deviation(sample);
    bool known = sample->count >= SAMPLE_FEWEST_FOR_T && deviation > 0 && !finding->withheld;
    int64_t blocks = known ? power_blocks_needed(&evidence->terms.rule, sample->mean, deviation)
                           : POWER_MOST_BLOCKS;

    json_object_set_new(
        entry, "standardised_gap",
        json_from_number(known ? sample->mean / deviation / sqrt(block_size) : NAN));
    json_object_set_new(
        entry, "games_needed",
        games_or_null(round_to_rotation(blocks, evidence, block_size), 0, block_size));
}

static json_t *write_raw(const PairEvidence *evidence, const Metric *raw)
{
    return json_pack("{so so}", "a_mean",
                     json_from_number(pair_evidence_mean(evidence, SIDE_A, raw)), "b_mean",
                     json_from_number(pair_evidence_mean(evidence, SIDE_B, raw)));
}

static void swap_members(json_t *object, const char *a, const char *b)
{
    json_t *first = json_incref(json_object_get(object, a));

    json_object_set(object, a, json_object_get(object, b));
    json_object_set_new(object, b, first);
}

/* Makes its figures those of b against a. */
static void reverse_entry(json_t *entry)
{
    Interval interval = interval_at(entry, "interval");
    const char *verdict = text_at(entry, "verdict");

    swap_members(entry, "a_mean", "b_mean");
    swap_members(json_object_get(entry, "raw"), "a_mean", "b_mean");
    json_object_update_new(
        entry, json_pack("{so so so ss}", "difference",
                         json_from_number(-number_at(entry, "difference")), "standardised_gap",
                         json_from_number(-number_at(entry, "standardised_gap")), "interval",
                         json_from_interval((Interval){-interval.high, -interval.low}), "verdict",
                         g_str_equal(verdict, "better")  ? "worse"
                         : g_str_equal(verdict, "worse") ? "better"
                                                         : verdict));
}

static json_t *write_entry(const PairEvidence *evidence, const Metric *metric,
                           const PairContext *pair_context)
{
    Finding finding = pair_evidence_finding(evidence, metric);
    const char *misfit = field_fit_name(pair_evidence_field_fit(evidence));
    int64_t blocks = finding.sample.count;

    finding.verdict = pair_evidence_reported(evidence, finding.verdict);

    json_t *entry = json_pack(
        "{so so ss sb sb so so ss sf so so sI sI si sb sb}", "a",
        json_from_text(pair_context->names[SIDE_A]), "b",
        json_from_text(pair_context->names[SIDE_B]), "metric", metric->name, "primary",
        finding.primary, "exploratory", !finding.primary, "difference",
        json_from_number(blocks > 0 ? finding.sample.mean : NAN), "interval",
        json_from_interval(finding.interval), "verdict", verdict_name(finding.verdict), "margin",
        finding.margin, "a_mean", json_from_number(pair_evidence_mean(evidence, SIDE_A, metric)),
        "b_mean", json_from_number(pair_evidence_mean(evidence, SIDE_B, metric)), "games",
        (json_int_t)blocks * evidence->games_per_deal, "blocks", (json_int_t)blocks, "set",
        evidence->terms.set + 1, "through_opponents", !evidence->meet, "withheld",
        finding.withheld);

    if (pair_context->labels[SIDE_A] != pair_context->names[SIDE_A]) {
        json_object_set_new(entry, "a_label", json_from_text(pair_context->labels[SIDE_A]));
        json_object_set_new(entry, "b_label", json_from_text(pair_context->labels[SIDE_B]));
    }
    if (metric->raw != NULL) {
        json_object_set_new(entry, "raw", write_raw(evidence, metric->raw));
    }
    write_separation(entry, evidence, &finding, pair_context->block_size);
    if (pair_context->reversed) {
        reverse_entry(entry);
    }
    if (finding.withheld) {
        json_object_set_new(entry, "different_games",
                            json_integer(pair_evidence_different_games(evidence)));
    } else if (misfit != NULL) {
        json_object_set_new(entry, "field", json_string(misfit));
    } else if (finding.primary && finding.verdict == VERDICT_UNDECIDED &&
               blocks >= SAMPLE_FEWEST_FOR_T) {
        json_object_set_new(entry, "to_decide", power_estimate(evidence, pair_context));
    }
    return entry;
}

void comparisons_write(const PairEvidence *evidence, const PairContext *pair_context,
                       json_t *leading, json_t *others)
{
    const Scoreboard *scoreboard = evidence->terms.game->scoreboard;

    for (int i = 0; i < scoreboard_compared_count(scoreboard); i++) {
        const Metric *metric = scoreboard_compared(scoreboard, i);

        if (metric == evidence->terms.primary) {
            json_t *entry = write_entry(evidence, metric, pair_context);
            g_autofree char *sentence = comparison_sentence(entry, evidence, pair_context);

            json_object_set_new(entry, "sentence", json_from_text(sentence));
            json_array_append_new(leading, entry);
        } else if (pair_evidence_shows(evidence, metric)) {
            json_array_append_new(others, write_entry(evidence, metric, pair_context));
        }
    }
}

json_t *comparison_leading(const json_t *comparisons, size_t index)
{
    json_t *entry = json_array_get(comparisons, index);

    return text_at(entry, "sentence") != NULL ? entry : NULL;
}

static size_t count_pairs(const json_t *comparisons)
{
    size_t pairs = 0;

    while (comparison_leading(comparisons, pairs) != NULL) {
        pairs++;
    }
    return pairs;
}

const Metric *comparison_metric(const Page *page, const json_t *entry)
{
    return scoreboard_find(page->game->scoreboard, text_at(entry, "metric"), NULL);
}

static const char *metric_label(const Page *page, const json_t *entry)
{
    return page_label(page, "metrics", text_at(entry, "metric"));
}

void comparisons_draw_verdicts(const Page *page, const json_t *comparisons)
{
    const json_t *first = json_array_get(comparisons, 0);
    size_t pairs = count_pairs(comparisons);
    double set = 1;
    bool withheld = false;

    if (pairs == 0) {
        return;
    }
    page_heading(page, flag_at(first, "primary") ? "verdicts" : "exploratory");
    for (size_t i = 0; i < pairs; i++) {
        const json_t *entry = json_array_get(comparisons, i);

        if (number_at(entry, "set") != set) {
            set = number_at(entry, "set");
            page_paragraph(page,
                           phrase(page->language, "later_set", "set", number_count(set).text));
        }
        document_tagged_item(page->document, text_at(entry, "verdict"),
                             words(page->language, "verdicts", text_at(entry, "verdict")),
                             text_at(entry, "sentence"));
        withheld |= flag_at(entry, "withheld");
    }
    if (withheld) {
        page_note(page, "withheld_note");
    }

    bool lower = comparison_metric(page, first)->direction == METRIC_LOWER_IS_BETTER;
    page_paragraph(page, phrase(page->language,
                                flag_at(first, "primary") ? "verdict_note" : "exploratory_note",
                                "metric", metric_label(page, first), "direction",
                                words(page->language, "sentences", lower ? "lower" : "higher")));
}

static void draw_measure(const Page *page, Grid *grid, const json_t *entry)
{
    Language language = page->language;
    g_autofree char *pair = phrase(language, "pair", "a", comparison_label(entry, SIDE_A), "b",
                                   comparison_label(entry, SIDE_B));
    g_autofree char *key = g_strjoin(" / ", text_at(entry, "a"), text_at(entry, "b"), NULL);
    Interval interval = interval_at(entry, "interval");
    const char *verdict = text_at(entry, "verdict");

    grid_row(grid);
    cell_set_term(grid_cell(grid, "pair", words(language, "columns", "pair")), key, pair);
    cell_set_term(grid_cell(grid, "metric", words(language, "columns", "metric")),
                  text_at(entry, "metric"), metric_label(page, entry));
    cell_set_estimate(grid_cell(grid, "difference", words(language, "columns", "difference")),
                      number_at(entry, "difference"), interval.low, interval.high,
                      comparison_style(entry, comparison_metric(page, entry)));
    cell_set_term(grid_cell(grid, "verdict", words(language, "columns", "verdict")), verdict,
                  words(language, "verdicts", verdict));
    cell_set_number(
        grid_cell(grid, "standardised_gap", words(language, "columns", "standardised_gap")),
        number_at(entry, "standardised_gap"), (NumberStyle){NUMBER_PLAIN, 2, true});
    cell_set_number(grid_cell(grid, "games_needed", words(language, "columns", "games_needed")),
                    range_rounded(range_exactly(number_at(entry, "games_needed"))).likely,
                    (NumberStyle){0});
}

int comparison_by_widest_gap(const void *a, const void *b)
{
    double of_a = fmax(0, fabs(number_at(*(const json_t *const *)a, "standardised_gap")));
    double of_b = fmax(0, fabs(number_at(*(const json_t *const *)b, "standardised_gap")));

    return (of_a < of_b) - (of_a > of_b);
}

const char *comparison_label(const json_t *entry, Side side)
{
    const char *label = text_at(entry, side == SIDE_A ? "a_label" : "b_label");

    return label != NULL ? label : text_at(entry, side == SIDE_A ? "a" : "b");
}

bool comparison_same_pair(const json_t *entry, const json_t *other)
{
    return g_strcmp0(text_at(entry, "a"), text_at(other, "a")) == 0 &&
           g_strcmp0(text_at(entry, "b"), text_at(other, "b")) == 0;
}

void comparisons_draw_measures(const Page *page, const json_t *comparisons)
{
    size_t pairs = count_pairs(comparisons);
    size_t next = pairs;

    page_heading(page, "measures");

    Grid *grid = document_grid(page->document, "comparisons", 2);
    for (size_t pair = 0; pair < pairs; pair++) {
        json_t *leading = json_array_get(comparisons, pair);
        g_autoptr(GPtrArray) entries = g_ptr_array_new();

        g_ptr_array_add(entries, leading);
        while (comparison_same_pair(leading, json_array_get(comparisons, next))) {
            g_ptr_array_add(entries, json_array_get(comparisons, next++));
        }
        if (flag_at(leading, "withheld") || number_at(leading, "blocks") < SAMPLE_FEWEST_FOR_T) {
            continue;
        }
        g_ptr_array_sort(entries, comparison_by_widest_gap);
        for (guint i = 0; i < entries->len; i++) {
            draw_measure(page, grid, entries->pdata[i]);
        }
    }
    if (grid->rows > 0) {
        page_note(page, "measures_note");
    }
}
