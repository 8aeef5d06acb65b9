#include "report/run/report.h"

#include <math.h>

#include "analysis/results/calls.h"
#include "report/common/calibration.h"
#include "report/common/comparisons.h"
#include "report/common/conditions.h"
#include "report/probe/report.h"
#include "report/run/charts.h"
#include "report/run/review.h"
#include "report/run/sections.h"

/* Imported games may have thousands; the formats made for reading show the most active. */
enum { MOST_IMPORTED_PLAYERS_SHOWN = 30 };

/* All that one reading of a run file gives. What the style has no use for stays NULL. */
typedef struct {
    Analysis *analysis;
    TopHighlights *top;
    Convergence *convergence;
    json_t *report;
} Survey;

static void survey_clear(Survey *survey)
{
    g_clear_pointer(&survey->analysis, analysis_free);
    g_clear_pointer(&survey->top, top_highlights_free);
    g_clear_pointer(&survey->convergence, convergence_free);
    json_decref(survey->report);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Survey, survey_clear)

/* Figures are taken from the whole document. */
static bool is_brief(ReportStyle style)
{
    return style.brief && style.format == REPORT_TEXT && style.figures == NULL;
}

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
                                 Language language)
{
    const Experiment *experiment = analysis->experiment;
    int block_size = block_for(experiment).size;
    g_autoptr(json_t) others = json_array();
    json_t *comparisons = json_array();

    for (guint i = 0; i < analysis->compared_pairs->len; i++) {
        const PairEvidence *evidence = analysis->compared_pairs->pdata[i];
        const char *a = analysis->store->players->pdata[evidence->sides[SIDE_A].player];
        const char *b = analysis->store->players->pdata[evidence->sides[SIDE_B].player];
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
            .language = language,
        };

        if (evidence->terms.planned_blocks > 0 || evidence->deals_closed > 0) {
            comparisons_write(evidence, &pair_context, comparisons, others);
        }
    }
    json_array_extend(comparisons, others);
    return comparisons;
}

static json_t *write_report(const Survey *survey, ReportStyle style, GError **error)
{
    const Analysis *analysis = survey->analysis;
    bool for_reading = style.format != REPORT_CSV && style.format != REPORT_JSON;
    bool abridged = for_reading && analysis->experiment == NULL;
    CostToFinish forecast = {NAN, NAN};
    g_autoptr(json_t) report = json_pack(
        "{ss sI sb si sf sf sf}", "game", analysis->store->game->name, "games",
        (json_int_t)analysis->standings->overall.games, "complete", analysis_complete(analysis),
        "calls", 0, "cost_usd", 0.0, "failed_usd", 0.0, "possibly_billed_usd", 0.0);

    if (analysis->experiment != NULL && !calls_cost_to_finish(analysis, &forecast, error)) {
        return NULL;
    }
    write_status(analysis, &forecast, report);
    json_object_set_new(report, "comparisons",
                        write_comparisons(analysis, &forecast, style.language));
    stopping_write(analysis, style.language, report);
    results_write(analysis, abridged ? MOST_IMPORTED_PLAYERS_SHOWN : G_MAXUINT, report);
    luck_write(analysis, report);
    if (!usage_write(analysis, report, error) ||
        !calibration_write_run(analysis->store, report, error) ||
        !worst_decisions_write(analysis->store, style.language, report, error) ||
        (survey->top != NULL && !highlights_write(survey->top, style.language, report, error)) ||
        json_object_set_new(report, "conditions", conditions_read(analysis->store, error)) != 0) {
        return NULL;
    }
    comparisons_add_cautions(report, report, report, style.language);
    return g_steal_pointer(&report);
}

static NumberText dollars_at(const json_t *report, const char *key)
{
    return number_text(number_at(report, key), (NumberStyle){.kind = NUMBER_DOLLARS});
}

static void draw_status(const Page *page, const json_t *report)
{
    double games = number_at(report, "games");
    double scheduled = number_at(report, "games_scheduled");
    double waiting = games - number_at(report, "games_in_verdicts");
    const char *shard = text_at(report, "shard");
    bool complete = flag_at(report, "complete");
    const json_t *experiment = json_object_get(json_object_get(report, "conditions"), "experiment");
    const struct {
        const char *key;
        bool applies;
    } remarks[] = {
        {"imported", flag_at(report, "imported")},
        {"cut_short", number_at(report, "games_cut_short") > 0},
        {"shard", shard != NULL},
        {"stopped_when_decided", complete && games < scheduled &&
                                     json_object_get(report, "race") == NULL &&
                                     json_object_get(report, "retired") == NULL},
        {"unfinished", !complete && shard == NULL},
        {"cost_to_finish", number_at(report, "cost_to_finish_usd") > 0},
        {flag_at(report, "awaits_review") ? "awaits_review" : "beyond_gap", waiting > 0},
        {"fixed_seats", g_strcmp0(text_at(experiment, "seats"), "fixed") == 0},
    };
    g_autoptr(GString) text = g_string_new(NULL);

    for (size_t i = 0; i < G_N_ELEMENTS(remarks); i++) {
        if (remarks[i].applies) {
            phrase_append(text, page->language,
                          phrase(page->language, remarks[i].key, "games", number_count(games).text,
                                 "scheduled", number_count(scheduled).text, "counted",
                                 number_count(games - waiting).text, "cut_short",
                                 number_count(number_at(report, "games_cut_short")).text, "shard",
                                 shard, "cost", dollars_at(report, "cost_to_finish_usd").text));
        }
    }
    if (text->len > 0) {
        document_paragraph(page->document, text->str);
    }
}

static void draw_details(const Page *page, const json_t *report)
{
    if (number_at(report, "games") > 0) {
        luck_draw(page, report);
        comparisons_draw_measures(page, json_object_get(report, "comparisons"));
        results_draw_details(page, report);
    }
    calibration_draw(page, report);
    usage_draw(page, report);
}

static void draw_charts(const Page *page, const Survey *survey)
{
    const json_t *comparisons = json_object_get(survey->report, "comparisons");

    if (survey->convergence != NULL && number_at(survey->report, "games") > 0) {
        charts_draw_comparisons(page, comparisons);
        charts_draw_players(page, survey->report);
        charts_draw_convergence(page, survey->analysis, survey->convergence, comparisons);
    }
}

static Document *draw_report(const Survey *survey, ReportStyle style, GError **error)
{
    const Store *store = survey->analysis->store;
    const json_t *report = survey->report;
    const Game *game = store->game;
    Language language = style.language;
    g_autofree char *games = phrase_count(language, "games", number_at(report, "games"));
    g_autofree char *title =
        phrase(language, number_at(report, "cost_usd") > 0 ? "title_with_cost" : "title", "game",
               scoreboard_label(game->scoreboard, language, "game", "name"), "games", games, "cost",
               dollars_at(report, "cost_usd").text);
    g_autoptr(Document) document = document_new(title);
    Page page = {document, game, language};

    stopping_draw(&page, report);
    draw_status(&page, report);
    conditions_draw_version_changes(&page, json_object_get(report, "conditions"));
    if (number_at(report, "games") > 0) {
        comparisons_draw_verdicts(&page, json_object_get(report, "comparisons"));
    }
    usage_draw_faults(&page, report);
    if (number_at(report, "games") > 0) {
        results_draw_main(&page, report);
    }
    if (is_brief(style)) {
        page_paragraph(&page, phrase(language, "brief", "path", store->path));
        return g_steal_pointer(&document);
    }
    draw_details(&page, report);
    if (!highlights_draw(&page, store, report, style, error)) {
        return NULL;
    }
    conditions_draw(&page, json_object_get(report, "conditions"));
    draw_charts(&page, survey);
    return g_steal_pointer(&document);
}

static void observe(const Analysis *so_far, const GameResult *result, void *context)
{
    const Survey *survey = context;

    if (survey->top != NULL) {
        top_highlights_offer(survey->top, result);
    }
    if (survey->convergence != NULL) {
        convergence_add(survey->convergence, so_far, result);
    }
}

static bool make_survey(Survey *survey, const Store *store, ReportStyle style, GError **error)
{
    survey->top = is_brief(style) ? NULL : top_highlights_new(store);
    survey->convergence =
        style.format == REPORT_HTML || style.figures != NULL ? convergence_new() : NULL;
    survey->analysis = analysis_observe(store, observe, survey, error);
    survey->report = survey->analysis != NULL ? write_report(survey, style, error) : NULL;
    return survey->report != NULL;
}

Document *report_document(const Store *store, ReportStyle style, GError **error)
{
    if (store_is_probe(store)) {
        return probe_report_document(store, style, error);
    }

    g_auto(Survey) survey = {0};

    return make_survey(&survey, store, style, error) ? draw_report(&survey, style, error) : NULL;
}

bool report_print(const Store *store, ReportStyle style, GError **error)
{
    if (store_is_probe(store)) {
        return probe_report_print(store, style, error);
    }

    g_auto(Survey) survey = {0};

    if (!make_survey(&survey, store, style, error)) {
        return false;
    }

    g_autoptr(Document) document = draw_report(&survey, style, error);
    return document != NULL && report_print_parts(document, survey.report, style, error);
}
