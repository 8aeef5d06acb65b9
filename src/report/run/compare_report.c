/* The report of `magure compare`. */
#include "analysis/results/calls.h"
#include "analysis/results/compare_runs.h"
#include "report/common/comparisons.h"
#include "report/common/conditions.h"
#include "report/common/settings.h"
#include "report/common/two_files.h"
#include "report/run/charts.h"
#include "report/run/report.h"
#include "report/run/sections.h"

static const char *const run_names[SIDES] = {"new", "old"};

static json_t *write_run(const Analysis *analysis, const CallTotals *totals, GError **error)
{
    g_autofree char *file = g_path_get_basename(analysis->store->path);
    g_autoptr(json_t) results = json_object();

    results_write(analysis, G_MAXUINT, results);
    if (!usage_write(analysis, totals, results, error)) {
        return NULL;
    }
    return json_pack("{so sI sb sO so}", "file", json_from_text(file), "games",
                     (json_int_t)analysis->standings->overall.games, "complete",
                     analysis_complete(analysis), "players", json_object_get(results, "players"),
                     "conditions", conditions_write(analysis->store, totals));
}

static const json_t *conditions_of(const json_t *report, Side side)
{
    return json_object_get(json_object_get(report, run_names[side]), "conditions");
}

/* Model -> the versions that answered in the run, as the keys of an object. */
static json_t *versions_by_model(const json_t *conditions)
{
    json_t *models = json_object();
    size_t i;
    const json_t *row;

    json_array_foreach (json_object_get(conditions, "model_versions"), i, row) {
        g_autoptr(json_t) one =
            json_pack("{s{sn}}", text_at(row, "model"), text_at(row, "version"));

        json_object_update_recursive(models, one);
    }
    return models;
}

static json_t *join_keys(json_t *object)
{
    g_autoptr(GString) text = g_string_new(NULL);
    const char *key;
    const json_t *value;

    json_object_foreach (object, key, value) {
        g_string_append_printf(text, "%s%s", text->len > 0 ? ", " : "", key);
    }
    return json_string(text->str);
}

static json_t *write_changed_versions(const json_t *report)
{
    g_autoptr(json_t) old = versions_by_model(conditions_of(report, SIDE_B));
    g_autoptr(json_t) new = versions_by_model(conditions_of(report, SIDE_A));
    json_t *changes = json_array();
    const char *model;
    json_t *versions;

    json_object_foreach (new, model, versions) {
        json_t *before = json_object_get(old, model);

        if (before != NULL && !json_equal(before, versions)) {
            json_array_append_new(changes,
                                  json_pack("{ss so so}", "model", model, "old", join_keys(before),
                                            "new", join_keys(versions)));
        }
    }
    return changes;
}

static json_t *write_comparisons(const Analysis *const runs[SIDES], const GPtrArray *compared_pairs,
                                 double dollars_per_deal, Language language)
{
    int block_size = compare_runs_block_size(runs[SIDE_B], runs[SIDE_A]);
    int games = MIN(runs[SIDE_A]->experiment->games, runs[SIDE_B]->experiment->games);
    bool pairs_alike = experiment_block_size(runs[SIDE_A]->experiment) ==
                       experiment_block_size(runs[SIDE_B]->experiment);
    g_autoptr(json_t) others = json_array();
    json_t *comparisons = json_array();

    for (guint i = 0; i < compared_pairs->len; i++) {
        const PairEvidence *evidence = compared_pairs->pdata[i];
        const char *a = runs[SIDE_A]->store->players->pdata[evidence->sides[SIDE_A].player];
        const char *b = runs[SIDE_B]->store->players->pdata[evidence->sides[SIDE_B].player];
        g_autofree char *new = phrase(language, "label_new", "name", a);
        g_autofree char *old = phrase(language, "label_old", "name", b);
        PairContext pair_context = {
            .names = {a, b},
            .labels = {new, old},
            .block_size = block_size,
            .games_per_shared_deal = pairs_alike ? 1 : block_size,
            .tables = SIDES,
            .blocks_to_come = games / block_size - evidence->deals_closed,
            .dollars_per_deal = dollars_per_deal,
            .language = language,
        };

        comparisons_write(evidence, &pair_context, comparisons, others);
    }
    json_array_extend(comparisons, others);
    return comparisons;
}

static json_t *write_report(const Analysis *const runs[SIDES], Language language, GError **error)
{
    g_autoptr(GPtrArray) compared_pairs = compare_runs(runs[SIDE_B], runs[SIDE_A], error);
    g_autoptr(json_t) report =
        json_pack("{ss sn}", "game", runs[SIDE_A]->store->game->name, "comparisons");
    double dollars_per_deal = 0;

    for (Side side = SIDE_A; side < SIDES; side++) {
        g_autoptr(CallTotals) totals =
            compared_pairs != NULL ? store_read_call_totals(runs[side]->store, error) : NULL;

        if (totals == NULL || json_object_set_new(report, run_names[side],
                                                  write_run(runs[side], totals, error)) != 0) {
            return NULL;
        }
        dollars_per_deal += calls_cost_to_finish(runs[side], totals).per_deal *
                            compare_runs_block_size(runs[SIDE_B], runs[SIDE_A]) /
                            experiment_block_size(runs[side]->experiment);
    }
    json_object_set_new(report, "comparisons",
                        write_comparisons(runs, compared_pairs, dollars_per_deal, language));
    comparisons_add_cautions(report, json_object_get(report, run_names[SIDE_A]),
                             json_object_get(report, run_names[SIDE_B]), language);
    json_object_set_new(report, "changed_versions", write_changed_versions(report));
    return g_steal_pointer(&report);
}

static void draw_changes(const Page *page, const json_t *report, const Experiment *old,
                         const Experiment *new)
{
    size_t i;
    const json_t *entry;

    page_heading(page, "changes");
    json_array_foreach (json_object_get(report, "comparisons"), i, entry) {
        if (flag_at(entry, "primary")) {
            g_autofree char *changes =
                settings_describe_changes(old, text_at(entry, "b"), new, text_at(entry, "a"));

            page_item(page, phrase(page->language, *changes != '\0' ? "changed" : "unchanged", "a",
                                   text_at(entry, "a_label"), "b", text_at(entry, "b_label"),
                                   "changes", changes));
        }
    }
}

static Document *draw_report(const Store *old, const Store *new, const json_t *report,
                             ReportStyle style)
{
    Language language = style.language;
    const Game *game = new->game;
    g_autofree char *title = phrase(language, "compare_title", "game",
                                    scoreboard_label(game->scoreboard, language, "game", "name"),
                                    "new", text_at(json_object_get(report, "new"), "file"), "old",
                                    text_at(json_object_get(report, "old"), "file"));
    Page page = {document_new(title), game, language};
    size_t i;
    const json_t *change;

    json_array_foreach (json_object_get(report, "changed_versions"), i, change) {
        page_paragraph(&page, phrase(language, "version_differs", "model", text_at(change, "model"),
                                     "old", text_at(change, "old"), "new", text_at(change, "new")));
    }
    conditions_draw_version_changes(&page, conditions_of(report, SIDE_B));
    conditions_draw_version_changes(&page, conditions_of(report, SIDE_A));
    comparisons_draw_verdicts(&page, json_object_get(report, "comparisons"));
    draw_changes(&page, report, store_experiment(old), store_experiment(new));
    two_files_draw_costs(&page, report);
    if (!report_is_brief(style) || style.figures != NULL) {
        comparisons_draw_measures(&page, json_object_get(report, "comparisons"));
    }
    charts_draw_comparisons(&page, json_object_get(report, "comparisons"));
    return page.document;
}

bool report_print_compared(const Store *old, const Store *new, ReportStyle style, GError **error)
{
    g_autoptr(Analysis) before = analysis_new(old, error);
    g_autoptr(Analysis) after = before != NULL ? analysis_new(new, error) : NULL;
    g_autoptr(json_t) report =
        after != NULL ? write_report((const Analysis *[]){after, before}, style.language, error)
                      : NULL;

    if (report == NULL) {
        return false;
    }

    g_autoptr(Document) document = draw_report(old, new, report, style);
    return two_files_print(&(Page){document, new->game, style.language}, report, style, error);
}
