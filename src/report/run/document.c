#include "report/run/document.h"

#include "report/common/comparisons.h"
#include "report/common/conditions.h"
#include "report/common/graded_decision.h"
#include "report/common/ranking.h"
#include "report/probe/calibration.h"
#include "report/run/charts.h"
#include "report/run/review.h"

/* HTML folds away more verdicts than these. */
enum { MOST_VERDICTS_UNFOLDED = 6 };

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

static void draw_ranking(const Page *page, const json_t *report, ReportStyle style)
{
    document_heading(page->document, "ranking", ranking_word(page->language, "heading"));

    /* CSV numbers its opening sentences, and they keep their numbers. */
    if (style.format == REPORT_CSV) {
        document_paragraph(page->document, text_at(report, "summary"));
    }
    if (strengths_are_known(report)) {
        strengths_draw_table(page, report, true);
        strengths_draw_note(page, report);
        strengths_draw_chart(page, report);
        strengths_draw_trade_off(page, report, false);
    }
}

static void draw_details(const Page *page, const json_t *report, ReportStyle style)
{
    const json_t *comparisons = json_object_get(report, "comparisons");
    bool played = number_at(report, "games") > 0;

    document_fold(page->document, comparison_leading(comparisons, MOST_VERDICTS_UNFOLDED) != NULL);
    if (played) {
        comparisons_draw_verdicts(page, comparisons);
    }
    document_fold(page->document, strengths_are_known(report));
    usage_draw_faults(page, report);
    if (played) {
        results_draw_main(page, report);
        adjusted_draw(page, report);
        luck_draw(page, report);
        comparisons_draw_measures(page, comparisons);
        grades_draw(page, report);
        graded_decisions_draw(page, json_object_get(json_object_get(report, "grades"), "worst"),
                              SIZE_MAX, style.format);
        results_draw_details(page, report);
    }
    calibration_draw(page, report);
    usage_draw(page, report);
}

static void draw_charts(const Page *page, const ReportData *data)
{
    if (data->convergence != NULL && number_at(data->report, "games") > 0) {
        charts_draw_comparisons(page, json_object_get(data->report, "comparisons"));
        charts_draw_players(page, data->report);
        strengths_draw_trade_off(page, data->report, true);
        charts_draw_convergence(page, data->analysis, data->convergence, data->report);
    }
}

/* The caller owns the result. */
static char *write_title(const Page *page, const json_t *report)
{
    g_autofree char *games = phrase_count(page->language, "games", number_at(report, "games"));

    return phrase(page->language, number_at(report, "cost_usd") > 0 ? "title_with_cost" : "title",
                  "game", conditions_game_name(page, json_object_get(report, "conditions")),
                  "games", games, "cost", dollars_at(report, "cost_usd").text);
}

Document *report_draw(const ReportData *data, ReportStyle style, GError **error)
{
    const Store *store = data->analysis->store;
    const json_t *report = data->report;
    Page page = {NULL, store->game, style.language};
    g_autofree char *title = write_title(&page, report);
    g_autoptr(Document) document = document_new(title);

    page.document = document;
    if (style.format != REPORT_CSV) {
        document_paragraph(document, text_at(report, "summary"));
    }
    stopping_draw(&page, report);
    draw_status(&page, report);
    conditions_draw_version_changes(&page, json_object_get(report, "conditions"));
    if (report_is_brief(style)) {
        bool graded = style.for_grades && json_object_get(report, "grades") != NULL;

        /* Imported games are reviewed for their decisions, and not to rank their players. */
        if (graded && data->analysis->experiment == NULL) {
            adjusted_draw(&page, report);
        } else {
            brief_draw(&page, report, store->path);
        }
        if (graded) {
            grades_draw_briefly(&page, report, store->path);
        }
        return g_steal_pointer(&document);
    }
    draw_ranking(&page, report, style);
    draw_details(&page, report, style);
    document_fold(document, false);
    if (!highlights_draw(&page, store, report, style, error)) {
        return NULL;
    }
    document_fold(document, true);
    conditions_draw(&page, json_object_get(report, "conditions"));
    draw_charts(&page, data);
    return g_steal_pointer(&document);
}
