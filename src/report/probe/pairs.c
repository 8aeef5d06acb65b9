/* Every pair's difference in loss, on the positions that both met. */
#include <math.h>

#include "probe/rating_scale.h"
#include "report/common/ranking.h"
#include "report/probe/sections.h"

static const double alpha = 0.05;

static const char *name_of(Answerer who)
{
    return experiment_player_name(who.answers->experiment, who.player);
}

static json_t *write_row(Answerer a, Answerer b, ClusterMean difference, Verdict verdict)
{
    json_t *row = json_pack("{ss ss sI ss}", "a", name_of(a), "b", name_of(b), "answers",
                            (json_int_t)difference.count, "verdict", verdict_name(verdict));

    json_set_mean(row, "difference", difference);
    return row;
}

/* Holds for a count of positions that was fixed beforehand. */
static json_t *write_fixed_pair(const Answers *answers, int a, int b)
{
    double most = answers->experiment->game->judge->most_loss;
    int pairs = answers->players * (answers->players - 1) / 2;
    g_autoptr(Clusters) differences = clusters_new();

    for (int asking = 0; asking < answers->askings; asking++) {
        const ProbeAnswer *of_a = answer_of(answers, a, asking);
        const ProbeAnswer *of_b = answer_of(answers, b, asking);

        if (of_a != NULL && of_b != NULL) {
            clusters_add(differences, asking_position(answers, asking)->family,
                         of_a->loss - of_b->loss);
        }
    }

    ClusterMean mean = clusters_mean(differences, (Bounds){-most, most, true}, alpha / pairs);
    return write_row((Answerer){answers, a}, (Answerer){answers, b}, mean,
                     verdict_from(mean.interval, 0, true));
}

static void write_strength(const RatingScale *scale, const LossPair *pair, double habits,
                           json_t *row)
{
    const Watch *watch = &pair->watch;
    ClusterMean gap = {watch->sample.count, watch->sample.mean, watch->interval};
    ClusterMean lead = loss_curve_lead(&scale->rating, pair->middle.mean, gap, habits);

    json_object_set_new(row, "strength",
                        json_string(lead.interval.low > 0    ? "stronger"
                                    : lead.interval.high < 0 ? "weaker"
                                                             : "undecided"));
    json_object_set_new(row, "rating_lead", json_from_number(gap.count > 0 ? lead.value : NAN));
}

static double habits_of(const json_t *report, Answerer who)
{
    return number_at(json_array_get(json_object_get(report, "players"), who.player),
                     "habit_correction");
}

json_t *probe_pair_write(const LossPair *pair, const json_t *of_a, const json_t *of_b)
{
    const RatingScale *scale = rating_scale_of(pair->a.answers->experiment);
    const Watch *watch = &pair->watch;
    ClusterMean difference = {
        pair->answers,
        watch->sample.count > 0 ? watch->sample.mean : NAN,
        watch->sample.count >= SAMPLE_FEWEST_FOR_T ? watch->interval : (Interval){NAN, NAN},
    };
    json_t *row = write_row(pair->a, pair->b, difference, loss_pair_verdict(pair));

    if (scale != NULL) {
        write_strength(scale, pair, habits_of(of_a, pair->a) - habits_of(of_b, pair->b), row);
    }
    return row;
}

void probe_pairs_write(const Answers *answers, const ProbeMonitor *monitor, json_t *report)
{
    json_t *comparisons = json_array();

    for (int a = 0; a < answers->players; a++) {
        for (int b = a + 1; b < answers->players; b++) {
            const LossPair *pair = probe_monitor_pair(monitor, a, b);

            json_array_append_new(comparisons, pair != NULL ? probe_pair_write(pair, report, report)
                                                            : write_fixed_pair(answers, a, b));
        }
    }
    json_object_set_new(report, "comparisons", comparisons);
}

/* Makes it the row of b against a. */
static void reverse_row(json_t *row)
{
    g_autoptr(json_t) opposites = json_pack("{ss ss ss ss}", "better", "worse", "worse", "better",
                                            "stronger", "weaker", "weaker", "stronger");
    Interval interval = interval_at(json_object_get(row, "intervals"), "difference");

    json_object_update_new(row, json_pack("{sO sO sO* sO*}", "a", json_object_get(row, "b"), "b",
                                          json_object_get(row, "a"), "verdict",
                                          json_object_get(opposites, text_at(row, "verdict")),
                                          "strength",
                                          json_object_get(opposites, text_at(row, "strength"))));
    json_set_mean(row, "difference",
                  (ClusterMean){0, -number_at(row, "difference"), {-interval.high, -interval.low}});
}

json_t *probe_ranked_pairs(const json_t *report)
{
    json_t *rows = json_deep_copy(json_object_get(report, "comparisons"));

    for (size_t i = 0; i < json_array_size(rows); i++) {
        if (number_at(json_array_get(rows, i), "difference") > 0) {
            reverse_row(json_array_get(rows, i));
        }
    }
    ranking_sort(report, rows, "b");
    ranking_sort(report, rows, "a");
    return rows;
}

void probe_pairs_draw(const Page *page, const json_t *comparisons, bool monitored)
{
    g_autoptr(json_t) rows = json_deep_copy(comparisons);
    Column difference = probe_loss_column(page, "difference");
    bool has_strength = false;
    size_t i;
    json_t *row;

    difference.label = NULL;
    difference.style.plus = true;
    json_array_foreach (rows, i, row) {
        if (text_at(row, "strength") != NULL) {
            has_strength = true;
            json_object_set_new(
                row, "strength",
                json_string(probe_words(page->language, "terms", text_at(row, "strength"))));
        }
    }

    const Column columns[] = {
        {.key = "a"},
        {.key = "b"},
        difference,
        {"verdict", .terms = "verdicts"},
        {.key = monitored ? "strength" : NULL},
        {.key = "answers"},
        {},
    };
    g_autoptr(GString) note = g_string_new(NULL);

    probe_heading(page, "comparisons");
    probe_table(page, "comparisons", rows, 2, columns);
    phrase_append(note, page->language,
                  probe_phrase(page->language, monitored ? "monitored_comparisons" : "comparisons",
                               "count", number_count((double)json_array_size(rows)).text));
    if (has_strength) {
        phrase_append(note, page->language, probe_phrase(page->language, "strength", NULL));
    }
    document_paragraph(page->document, note->str);
}
