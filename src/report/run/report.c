#include "report/run/report.h"

#include <math.h>

#include "analysis/results/calls.h"
#include "draw/figures.h"
#include "report/common/comparisons.h"
#include "report/common/conditions.h"
#include "report/common/ranking.h"
#include "report/probe/calibration.h"
#include "report/probe/report.h"
#include "report/run/document.h"
#include "report/run/review.h"

static void report_data_clear(ReportData *data)
{
    g_clear_pointer(&data->analysis, analysis_free);
    g_clear_pointer(&data->totals, call_totals_free);
    g_clear_pointer(&data->grades, grades_free);
    g_clear_pointer(&data->top, top_highlights_free);
    g_clear_pointer(&data->convergence, convergence_free);
    json_decref(data->report);
    g_clear_error(&data->error);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ReportData, report_data_clear)

static void write_status(const Analysis *analysis, const CostToFinish *forecast, json_t *report)
{
    const Monitor *monitor = analysis->monitor;
    const char *shard = analysis->store->shard;

    json_object_set_new(report, "imported", json_boolean(monitor == NULL));
    if (monitor == NULL) {
        json_object_set_new(report, "games_cut_short",
                            json_integer(analysis->standings->cut_short));
        return;
    }
    json_object_set_new(report, "games_scheduled", json_integer(monitor_games_scheduled(monitor)));
    if (shard != NULL) {
        json_object_set_new(report, "shard", json_from_text(shard));
        return;
    }
    json_object_set_new(report, "games_in_verdicts", json_integer(monitor_games_counted(monitor)));
    if (experiment_metric(analysis->experiment)->raw != NULL &&
        analysis->standings->unreviewed_games > 0) {
        json_object_set_new(report, "awaits_review", json_true());
    }
    if (!analysis_complete(analysis)) {
        json_object_set_new(report, "cost_to_finish_usd", json_from_number(forecast->to_finish));
    }
}

static json_t *write_comparisons(const Analysis *analysis, const CostToFinish *forecast,
                                 ReportStyle style)
{
    const Experiment *experiment = analysis->experiment;
    int block_size = block_for(experiment).size;
    g_autoptr(json_t) others = json_array();
    json_t *comparisons = json_array();

    for (guint i = 0; i < analysis->compared_pairs->len; i++) {
        const PairEvidence *evidence = analysis->compared_pairs->pdata[i];
        bool reversed = analysis_reverses(analysis, evidence);
        const char *a =
            analysis->store->players->pdata[evidence->sides[reversed ? SIDE_B : SIDE_A].player];
        const char *b =
            analysis->store->players->pdata[evidence->sides[reversed ? SIDE_A : SIDE_B].player];
        PairContext pair_context = {
            .names = {a, b},
            .labels = {a, b},
            .block_size = block_size,
            .tables = experiment != NULL ? (int)experiment->tables->len : 1,
            .blocks_to_come =
                experiment != NULL &&
                        stopping_pair_goes_on(monitor_stopping(analysis->monitor), evidence)
                    ? experiment->games / block_size - evidence->deals_closed
                    : 0,
            .dollars_per_deal = forecast->per_deal,
            .language = style.language,
            .reversed = reversed,
            .gives_direction = i == 0 && report_is_for_reading(style),
        };

        if (evidence->terms.planned_blocks > 0 || evidence->deals_closed > 0) {
            comparisons_write(evidence, &pair_context, comparisons, others);
        }
    }
    json_array_extend(comparisons, others);
    return comparisons;
}

static json_t *write_report(const ReportData *data, ReportStyle style, GError **error)
{
    const Analysis *analysis = data->analysis;
    bool abridged = report_is_for_reading(style) && analysis->experiment == NULL;
    CostToFinish forecast = analysis->experiment != NULL
                                ? calls_cost_to_finish(analysis, data->totals)
                                : (CostToFinish){NAN, NAN};
    g_autoptr(json_t) report = json_pack(
        "{ss sI sb si sf sf sf}", "game", analysis->store->game->name, "games",
        (json_int_t)analysis->standings->overall.games, "complete", analysis_complete(analysis),
        "calls", 0, "cost_usd", 0.0, "failed_usd", 0.0, "possibly_billed_usd", 0.0);

    write_status(analysis, &forecast, report);
    json_object_set_new(report, "comparisons", write_comparisons(analysis, &forecast, style));
    stopping_write(analysis, style.language, report);
    results_write(analysis, abridged ? MOST_IMPORTED_RANKED : G_MAXUINT, report);
    if (data->grades != NULL) {
        grades_write(analysis, data->grades, report);
        worst_decisions_write(data->grades, style, report);
    }
    luck_write(analysis, report);
    if (!usage_write(analysis, data->totals, report, error) ||
        (!report_is_brief(style) &&
         (!calibration_write_run(analysis->store, report, error) ||
          !highlights_write(data->top, data->grades, style.language, report, error)))) {
        return NULL;
    }
    json_object_set_new(report, "conditions", conditions_write(analysis->store, data->totals));
    comparisons_add_cautions(report, report, report, style.language);
    strengths_write(analysis, style.language, report);
    if (report_is_for_reading(style)) {
        ranking_sort(report, json_object_get(report, "calibration"), "name");
    }
    return g_steal_pointer(&report);
}

static void observe(const Analysis *so_far, const GameResult *result, void *context)
{
    ReportData *data = context;

    if (data->grades != NULL && result->reviewed && data->error == NULL) {
        grades_add(data->grades, result, &data->error);
    }
    if (data->top != NULL) {
        top_highlights_offer(data->top, result);
    }
    if (data->convergence != NULL) {
        convergence_add(data->convergence, so_far, result);
    }
}

static bool gather_data(ReportData *data, const Store *store, ReportStyle style, GError **error)
{
    data->top = report_is_brief(style) ? NULL : top_highlights_new(store);
    data->convergence =
        style.format == REPORT_HTML || style.figures != NULL ? convergence_new() : NULL;
    data->grades = report_is_brief(style) && !style.for_grades ? NULL : grades_new(store);
    data->analysis = analysis_observe(store, observe, data, error);
    data->totals = data->analysis != NULL ? store_read_call_totals(store, error) : NULL;
    if (data->totals == NULL) {
        return false;
    }
    if (data->error != NULL) {
        g_propagate_error(error, g_steal_pointer(&data->error));
        return false;
    }
    if (data->grades != NULL) {
        grades_finish(data->grades);
    }
    if (report_is_for_reading(style)) {
        analysis_sort_by_rank(data->analysis);
    }
    data->report = write_report(data, style, error);
    return data->report != NULL;
}

Document *report_document(const Store *store, ReportStyle style, GError **error)
{
    if (store_is_probe(store)) {
        return probe_report_document(store, style, error);
    }

    g_auto(ReportData) data = {0};

    return gather_data(&data, store, style, error) ? report_draw(&data, style, error) : NULL;
}

json_t *report_outline(const Store *store, GError **error)
{
    if (store_is_probe(store)) {
        return probe_report_outline(store, error);
    }

    g_auto(ReportData) data = {};

    return gather_data(&data, store, (ReportStyle){.format = REPORT_TEXT, .brief = true}, error)
               ? json_incref(data.report)
               : NULL;
}

/* Figures come from the whole report in order of rank, whatever is printed. */
static bool write_figures(const Store *store, ReportStyle style, GError **error)
{
    style.format = REPORT_MARKDOWN;

    g_autoptr(Document) document = report_document(store, style, error);
    return document != NULL && figures_write(document, style.figures, style.figure_format, error);
}

bool report_print(const Store *store, ReportStyle style, GError **error)
{
    if (style.figures != NULL && (report_is_brief(style) || !report_is_for_reading(style))) {
        if (!write_figures(store, style, error)) {
            return false;
        }
        style.figures = NULL;
    }
    if (store_is_probe(store)) {
        return probe_report_print(store, style, error);
    }

    g_auto(ReportData) data = {0};

    if (!gather_data(&data, store, style, error)) {
        return false;
    }

    g_autoptr(Document) document = report_draw(&data, style, error);
    return document != NULL && report_print_parts(document, data.report, style, error);
}
