#include "report/mistakes/report.h"

#include <math.h>

#include "report/common/graded_decision.h"
#include "report/common/move_values.h"
#include "report/mistakes/findings.h"
#include "report/probe/page.h"
#include "report/run/review.h"

enum { USUAL_COUNT = 10, COUNT_IN_BRIEF = 3 };

static json_t *write_rate(const MistakeKind *kind)
{
    return json_from_number(kind->occasions > 0 ? (double)kind->mistakes / (double)kind->occasions
                                                : NAN);
}

static json_t *write_kind(const MistakeFindings *findings, int index, double all_loss)
{
    const Game *game = findings->store->game;
    const MistakeKind *kind = &findings->own->kinds[index];
    ClusterMean loss = mistake_findings_mean(findings, kind->loss);
    json_t *row =
        json_pack("{ss sI sI so so}", "kind", game->judge->kinds[index], "occasions",
                  (json_int_t)kind->occasions, "mistakes", (json_int_t)kind->mistakes, "rate",
                  write_rate(kind), "share", json_from_number(loss.value / all_loss));

    json_set_mean(row, "loss", loss);
    if (findings->rivals != NULL) {
        const MistakeKind *rivals = &findings->rivals->kinds[index];

        json_object_update_new(row, json_pack("{sI sI so}", "rival_occasions",
                                              (json_int_t)rivals->occasions, "rival_mistakes",
                                              (json_int_t)rivals->mistakes, "rival_rate",
                                              write_rate(rivals)));
        json_set_mean(row, "rival_loss", mistake_findings_mean(findings, rivals->loss));
    }
    return row;
}

/* Those that could occur, the costliest first. */
static json_t *write_kinds(const MistakeFindings *findings, double all_loss)
{
    json_t *rows = json_array();

    for (int i = 0; findings->store->game->judge->kinds[i] != NULL; i++) {
        g_autoptr(json_t) row = write_kind(findings, i, all_loss);
        size_t place = 0;

        while (number_at(json_array_get(rows, place), "loss") >= number_at(row, "loss")) {
            place++;
        }
        if (number_at(row, "occasions") > 0 || fabs(number_at(row, "loss")) > 0) {
            json_array_insert(rows, place, row);
        }
    }
    return rows;
}

static json_t *write_answer(const MistakeFindings *findings, int asking, ReportStyle style)
{
    const Answers *answers = findings->answers;
    const ProbeAnswer *answer = answer_of(answers, findings->player, asking);
    int position = asking / experiment_askings(answers->experiment);
    GradedDecision decision = {position_record(asking_position(answers, asking)),
                               (Action)answer->action,
                               answers_values(answers, position),
                               findings->store->players->pdata[findings->player],
                               answer->reason,
                               answer->defaulted || answer->forfeited,
                               NULL};
    json_t *row = graded_decision_write(&decision, style);

    json_object_update_new(row, json_pack("{si sI}", "position", position + 1, "turn",
                                          (json_int_t)decision.record->action_count + 1));
    return row;
}

static json_t *write_decisions(const MistakeFindings *findings, ReportStyle style)
{
    json_t *rows = json_array();

    for (guint i = 0; i < findings->own->mistakes->len; i++) {
        Mistake mistake = g_array_index(findings->own->mistakes, Mistake, i);

        json_array_append_new(
            rows, findings->answers != NULL
                      ? write_answer(findings, mistake.asking, style)
                      : worst_decision_write(findings->store, mistake.game, mistake.turn, style));
    }
    return rows;
}

static NumberStyle loss_style(const json_t *report)
{
    return (NumberStyle){.decimals = number_at(report, "loss") < 10 ? 2 : 1};
}

static json_t *write_summary(const Judge *judge, const json_t *report, Language language)
{
    const json_t *largest = json_array_get(json_object_get(report, "kinds"), 0);
    const char *name = text_at(report, "player");
    NumberText decisions = number_count(number_at(report, "decisions_graded"));
    g_autoptr(GString) text = g_string_new(NULL);

    if (number_at(report, "loss") > 0 && largest != NULL) {
        phrase_append(
            text, language,
            mistakes_phrase(
                language, "largest", "name", name, "share",
                number_text(number_at(largest, "share"), (NumberStyle){.kind = NUMBER_PERCENT})
                    .text,
                "kind", judge_label(judge, language, "kinds", text_at(largest, "kind"))));
    }
    phrase_append(text, language,
                  mistakes_phrase(language,
                                  isnan(number_at(report, "loss")) ? "none_graded"
                                  : number_at(report, "loss") == 0 ? "no_loss"
                                                                   : "total",
                                  "name", name, "decisions", decisions.text, "unit",
                                  judge_label(judge, language, "judge", "loss"), "loss",
                                  number_text(number_at(report, "loss"), loss_style(report)).text));
    if (fabs(number_at(report, "loss")) > 0 && !isnan(number_at(report, "rival_loss"))) {
        phrase_append(
            text, language,
            mistakes_phrase(language, "total_of_rival", "rival", text_at(report, "rival"), "loss",
                            number_text(number_at(report, "rival_loss"), loss_style(report)).text));
    }
    return json_string(text->str);
}

static json_t *write_report(const MistakeFindings *findings, ReportStyle style)
{
    const Store *store = findings->store;
    const Judge *judge = store->game->judge;
    ClusterMean loss = mistake_findings_mean(findings, findings->own->loss);
    json_t *report = json_pack(
        "{ss so so? sn ss ss? sI}", "game", store->game->name, "player",
        json_from_text(store->players->pdata[findings->player]), "rival",
        findings->rival >= 0 ? json_from_text(store->players->pdata[findings->rival]) : NULL,
        "summary", "unit", judge->unit, "yardstick", judge_yardstick(judge, judge->version),
        "decisions_graded", (json_int_t)loss.count);

    json_set_mean(report, "loss", loss);
    if (findings->rivals != NULL) {
        json_set_mean(report, "rival_loss",
                      mistake_findings_mean(findings, findings->rivals->loss));
    }
    json_object_set_new(report, "kinds", write_kinds(findings, loss.value));
    json_object_set_new(report, "decisions", write_decisions(findings, style));
    json_object_set_new(report, "summary", write_summary(judge, report, style.language));
    return report;
}

static Cell *column(const Page *page, Grid *grid, const char *key)
{
    return grid_cell(
        grid, key,
        mistakes_word(page->language, g_str_equal(key, "loss") ? "loss_a_decision" : key));
}

static void draw_kinds(const Page *page, const json_t *report, ReportFormat format)
{
    static const NumberStyle percent = {.kind = NUMBER_PERCENT};
    g_autoptr(GString) note = g_string_new(mistakes_word(page->language, "kinds_note"));
    size_t i;
    const json_t *row;

    document_heading(page->document, "kinds", mistakes_word(page->language, "kinds"));

    Grid *grid = document_grid(page->document, "kinds", 1);
    json_array_foreach (json_object_get(report, "kinds"), i, row) {
        Interval interval = interval_at(json_object_get(row, "intervals"), "loss");

        grid_row(grid);
        cell_set_term(
            grid_cell(grid, "kind", words(page->language, "columns", "mistake_kind")),
            text_at(row, "kind"),
            judge_label(page->game->judge, page->language, "kinds", text_at(row, "kind")));
        cell_set_number(column(page, grid, "share"), number_at(row, "share"), percent);
        cell_set_estimate(column(page, grid, "loss"), number_at(row, "loss"), interval.low,
                          interval.high, loss_style(report));
        cell_set_number(column(page, grid, "rival_loss"), number_at(row, "rival_loss"),
                        loss_style(report));
        cell_set_number(column(page, grid, "rate"), number_at(row, "rate"), percent);
        cell_add_counts(column(page, grid, "rate"), number_at(row, "mistakes"),
                        number_at(row, "occasions"), page->language);
        cell_set_number(column(page, grid, "rival_rate"), number_at(row, "rival_rate"), percent);
        if (format != REPORT_TEXT) { /* a terminal has no room */
            cell_add_counts(column(page, grid, "rival_rate"), number_at(row, "rival_mistakes"),
                            number_at(row, "rival_occasions"), page->language);
        }
    }
    if (text_at(report, "rival") != NULL) {
        phrase_append(
            note, page->language,
            mistakes_phrase(page->language, "rival_note", "rival", text_at(report, "rival")));
    }
    phrase_append(
        note, page->language,
        g_strdup(judge_method(page->game->judge, page->game->judge->version, page->language)));
    if (grid->rows > 0) {
        document_paragraph(page->document, note->str);
    }
}

/* The caller owns the result. */
static char *shell_word(const char *text)
{
    return g_regex_match_simple("^[\\w./=,-]+$", text, 0, 0) ? g_strdup(text) : g_shell_quote(text);
}

static void draw_next_steps(const Page *page, const Store *store, const json_t *report,
                            bool abridged)
{
    const json_t *largest = json_array_get(json_object_get(report, "kinds"), 0);
    const char *kind = number_at(largest, "mistakes") > 0 ? text_at(largest, "kind") : NULL;

    if (abridged) {
        document_paragraph(page->document, mistakes_word(page->language, "more"));
    }
    if (kind != NULL && !store_is_probe(store)) {
        g_autofree char *conditions =
            g_strdup_printf("player=%s,mistake=%s", text_at(report, "player"), kind);
        g_autofree char *where = shell_word(conditions);
        g_autofree char *path = shell_word(store->path);

        page_paragraph(page, mistakes_phrase(page->language, "probe", "game", store->game->name,
                                             "path", path, "where", where));
    }
}

bool mistakes_print(const Store *store, MistakesQuery query, ReportStyle style, GError **error)
{
    g_autoptr(MistakeFindings) findings =
        mistake_findings_read(store, query.player, query.rival, error);

    if (findings == NULL) {
        return false;
    }
    mistake_profile_keep_worst(findings->own, query.count > 0 ? query.count : USUAL_COUNT);

    g_autoptr(json_t) report = write_report(findings, style);
    g_autofree char *title =
        mistakes_phrase(style.language, "title", "game",
                        scoreboard_label(store->game->scoreboard, style.language, "game", "name"),
                        "name", text_at(report, "player"));
    g_autoptr(Document) document = document_new(title);
    Page page = {document, store->game, style.language};
    json_t *decisions = json_object_get(report, "decisions");
    bool abridged = report_is_brief(style) && style.figures == NULL && query.count == 0 &&
                    json_array_size(decisions) > COUNT_IN_BRIEF;

    document_paragraph(document, text_at(report, "summary"));
    draw_kinds(&page, report, style.format);
    graded_decisions_draw(&page, decisions, abridged ? COUNT_IN_BRIEF : SIZE_MAX, style.format);
    if (style.format == REPORT_TEXT) {
        draw_next_steps(&page, store, report, abridged);
    }
    return report_print_parts(document, report, style, error);
}
