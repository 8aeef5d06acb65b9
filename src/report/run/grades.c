/* How good the decisions were, by player and phase. */
#include <math.h>

#include "report/run/review.h"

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

        /* A loss that never varies, as the yardstick's own, has only the bounds to go by. */
        if (!isnan(figure.interval.low) && !(metric->bounds.soft && isnan(figure.standard_error))) {
            json_object_set_new(intervals, metric->name, json_from_interval(figure.interval));
        }
    }
    json_object_set_new(row, "intervals", intervals);
    return row;
}

void grades_write(const Analysis *analysis, json_t *report)
{
    const Grades *grades = analysis->grades;
    const Judge *judge = analysis->store->game->judge;

    if (grades->games == 0) {
        return;
    }

    json_t *players = json_array();
    json_t *phases = json_array();
    for (size_t place = 0; place < json_array_size(json_object_get(report, "players")); place++) {
        int player = g_array_index(analysis->players, int, place);

        for (guint phase = 0; grades->players[player] != NULL && phase < grades->phases->len;
             phase++) {
            if (grades->players[player]->phases[phase].decisions > 0) {
                json_array_append_new(phase == 0 ? players : phases,
                                      write_row(grades, player, phase));
            }
        }
    }
    json_object_set_new(report, "grades",
                        json_pack("{sI ss ss? so so}", "games", (json_int_t)grades->games, "unit",
                                  judge->unit, "yardstick", judge->yardstick, "players", players,
                                  "phases", phases));
}

static void draw_table(const Page *page, const char *key, const json_t *rows, bool by_phase)
{
    Column columns[MAX_GRADED_METRICS + 3] = {{.key = "name"},
                                              by_phase ? (Column){"phase", .terms = "phases"}
                                                       : (Column){.key = "decisions"}};
    const GradedMetric *graded = page->game->scoreboard->graded;

    for (int i = 0; graded[i].metric.name != NULL; i++) {
        columns[2 + i] = page_metric_column(page, &graded[i].metric);
        columns[2 + i].interval = true;
    }
    page_table(page, key, rows, by_phase ? 2 : 1, columns);
}

void grades_draw(const Page *page, const json_t *report)
{
    const json_t *grades = json_object_get(report, "grades");
    const char *yardstick = text_at(grades, "yardstick");
    Language language = page->language;

    if (grades == NULL) {
        return;
    }
    page_heading(page, "grades");
    draw_table(page, "grades", json_object_get(grades, "players"), false);
    draw_table(page, "grades_by_phase", json_object_get(grades, "phases"), true);

    g_autoptr(GString) text = g_string_new(NULL);
    if (yardstick != NULL) {
        phrase_append(text, language, phrase(language, "grades_yardstick", "name", yardstick));
    }
    phrase_append(text, language, g_strdup(page_label(page, "notes", "grades")));
    if (number_at(grades, "games") < number_at(report, "games")) {
        phrase_append(text, language,
                      phrase(language, "graded_in_part", "games",
                             number_count(number_at(grades, "games")).text));
    }
    document_paragraph(page->document, text->str);
}
