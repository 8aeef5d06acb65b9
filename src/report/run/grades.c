/* How good the decisions were, by player and phase. */
#include <math.h>

#include "report/common/graded_decision.h"
#include "report/common/move_values.h"
#include "report/run/review.h"

enum { DECISIONS_IN_BRIEF = 3, MOST_PLAYERS_BY_KIND = 8 };

static json_t *write_row(const Grades *grades, int player, guint phase)
{
    const GradedMetric *graded = grades->store->game->scoreboard->graded;
    const PhaseGrades *sums = &grades->players[player]->phases[phase];
    json_t *intervals = json_object();
    json_t *row =
        json_pack("{so ss sI}", "name", json_from_text(grades->store->players->pdata[player]),
                  "phase", grades->phases->pdata[phase], "decisions", (json_int_t)sums->decisions);

    for (int i = 0; graded[i].metric.name != NULL; i++) {
        const Metric *metric = &graded[i].metric;
        Figure figure = measure_figure(&sums->measures[i], metric);

        json_object_set_new(row, metric->name, json_from_number(figure.value));

        /* A loss that never varies has only the bounds to go by. */
        if (!isnan(figure.interval.low) && !(metric->bounds.soft && isnan(figure.standard_error))) {
            json_object_set_new(intervals, metric->name, json_from_interval(figure.interval));
        }
    }
    json_object_set_new(row, "intervals", intervals);
    return row;
}

static void write_kinds(const Grades *grades, int player, json_t *rows)
{
    const char *const *names = grades->store->game->judge->kinds;
    const KindGrades *kinds = grades->players[player]->kinds;
    double total = 0;

    for (int i = 0; names[i] != NULL; i++) {
        total += kinds[i].loss;
    }
    for (int i = 0; names[i] != NULL; i++) {
        if (kinds[i].decisions > 0) {
            json_array_append_new(
                rows,
                json_pack("{so ss sI sI so so}", "name",
                          json_from_text(grades->store->players->pdata[player]), "kind", names[i],
                          "decisions", (json_int_t)kinds[i].decisions, "mistakes",
                          (json_int_t)kinds[i].mistakes, "loss", json_from_number(kinds[i].loss),
                          "share", json_from_number(total > 0 ? kinds[i].loss / total : NAN)));
        }
    }
}

void grades_write(const Analysis *analysis, const Grades *grades, json_t *report)
{
    const Judge *judge = analysis->store->game->judge;

    if (grades->games == 0) {
        return;
    }

    json_t *players = json_array();
    json_t *phases = json_array();
    json_t *kinds = json_array();
    for (size_t place = 0; place < json_array_size(json_object_get(report, "players")); place++) {
        int player = g_array_index(analysis->players, int, place);

        for (guint phase = 0; grades->players[player] != NULL && phase < grades->phases->len;
             phase++) {
            if (grades->players[player]->phases[phase].decisions > 0) {
                json_array_append_new(phase == 0 ? players : phases,
                                      write_row(grades, player, phase));
            }
        }
        if (grades->players[player] != NULL) {
            write_kinds(grades, player, kinds);
        }
    }
    json_object_set_new(
        report, "grades",
        json_pack("{sI ss ss? so so si so}", "games", (json_int_t)grades->games, "unit",
                  judge->unit, "yardstick", judge_yardstick(judge, grades->version), "players",
                  players, "phases", phases, "judge_version", grades->version, "kinds", kinds));
}

static void draw_table(const Page *page, const char *key, const json_t *rows, bool by_phase,
                       bool with_marks)
{
    Column columns[MAX_GRADED_METRICS + 3] = {{.key = "name"},
                                              by_phase ? (Column){"phase", .terms = "phases"}
                                                       : (Column){.key = "decisions"}};
    const GradedMetric *graded = page->game->scoreboard->graded;

    for (int i = 0, column = 2; graded[i].metric.name != NULL; i++) {
        if (with_marks || graded[i].mark == NULL) {
            columns[column] = page_metric_column(page, &graded[i].metric);
            columns[column++].interval = true;
        }
    }
    page_table(page, key, rows, by_phase ? 2 : 1, columns);
}

/* A row for each kind, and a column for each of the first few players. */
static void draw_kinds(const Page *page, const json_t *grades)
{
    const Judge *judge = page->game->judge;
    const json_t *rows = json_object_get(grades, "kinds");
    const json_t *players = json_object_get(grades, "players");

    if (!any_nonzero(rows, "share")) {
        return;
    }
    page_note(page, "loss_by_kind");

    Grid *grid = document_grid(page->document, "loss_by_kind", 1);
    for (const char *const *kind = judge->kinds; *kind != NULL; kind++) {
        grid_row(grid);
        cell_set_term(grid_cell(grid, "kind", words(page->language, "columns", "mistake_kind")),
                      *kind, judge_label(judge, page->language, "kinds", *kind));
        for (size_t i = 0; i < MIN(json_array_size(players), MOST_PLAYERS_BY_KIND); i++) {
            const char *name = text_at(json_array_get(players, i), "name");
            g_autofree char *key = g_strconcat("share_of_", name, NULL);
            double share = 0;

            for (size_t j = 0; j < json_array_size(rows); j++) {
                const json_t *row = json_array_get(rows, j);

                if (g_str_equal(text_at(row, "name"), name) &&
                    g_str_equal(text_at(row, "kind"), *kind)) {
                    share = number_at(row, "share");
                }
            }
            cell_set_number(grid_cell(grid, key, name), share, (NumberStyle){NUMBER_PERCENT});
        }
    }
}

void grades_draw(const Page *page, const json_t *report)
{
    const json_t *grades = json_object_get(report, "grades");
    Language language = page->language;

    if (grades == NULL) {
        return;
    }
    page_heading(page, "grades");
    draw_table(page, "grades", json_object_get(grades, "players"), false, true);
    draw_table(page, "grades_by_phase", json_object_get(grades, "phases"), true, true);

    int version = (int)number_at(grades, "judge_version");
    g_autoptr(GString) text = g_string_new(judge_method(page->game->judge, version, language));
    phrase_append(text, language, g_strdup(page_label(page, "notes", "grades")));
    if (number_at(grades, "games") < number_at(report, "games")) {
        phrase_append(text, language,
                      phrase(language, "graded_in_part", "games",
                             number_count(number_at(grades, "games")).text));
    }
    if (version < page->game->judge->version) {
        phrase_append(text, language, g_strdup(words(language, "sentences", "old_grades")));
    }
    document_paragraph(page->document, text->str);
    draw_kinds(page, grades);
}

void grades_draw_briefly(const Page *page, const json_t *report, const char *path)
{
    const json_t *grades = json_object_get(report, "grades");
    int version = (int)number_at(grades, "judge_version");
    g_autofree char *closing = mistakes_phrase(page->language, "more_grades", "path", path);

    page_heading(page, "grades");
    draw_table(page, "grades", json_object_get(grades, "players"), false, false);
    document_paragraph(page->document, judge_method(page->game->judge, version, page->language));
    draw_kinds(page, grades);
    graded_decisions_draw(page, json_object_get(grades, "worst"), DECISIONS_IN_BRIEF, REPORT_TEXT);
    document_paragraph(page->document, closing);
}
