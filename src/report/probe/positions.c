/* Choices, reasons and grades side by side, for reading. */
#include <math.h>

#include "report/common/move_values.h"
#include "report/probe/position_rows.h"
#include "report/probe/report.h"
#include "report/probe/sections.h"

/* The formats made for reading show the most contested of any more than this. */
enum { MOST_POSITIONS_SHOWN = 10 };

static bool same_choice(const json_t *a, const json_t *b)
{
    return json_equal(json_object_get(a, "name"), json_object_get(b, "name")) &&
           json_equal(json_object_get(a, "move"), json_object_get(b, "move")) &&
           flag_at(a, "defaulted") == flag_at(b, "defaulted");
}

/* A row for each move of each player, with the reason and confidence that it first gave. */
static json_t *gather_choices(const Page *page, const json_t *position, bool counted)
{
    g_autoptr(json_t) given = json_copy(json_object_get(position, "answers"));
    json_t *played = json_object_get(position, "played");
    json_t *rows = json_array();

    if (json_is_object(played)) {
        g_autofree char *name =
            probe_phrase(page->language, "played_by", "name", text_at(played, "name"));

        played = json_copy(played);
        json_object_set_new(played, "name", json_string(name));
        json_array_append_new(given, played);
    }
    for (size_t i = 0; i < json_array_size(given); i++) {
        json_t *answer = json_array_get(given, i);
        size_t place = 0;

        while (place < json_array_size(rows) && !same_choice(json_array_get(rows, place), answer)) {
            place++;
        }
        if (place == json_array_size(rows)) {
            json_array_append_new(rows, json_copy(answer));
        }

        json_t *row = json_array_get(rows, place);
        if (counted) {
            json_object_set_new(
                row, "times", json_integer(json_integer_value(json_object_get(row, "times")) + 1));
        }
        if (number_at(row, "standard_error") > 0) {
            g_autofree char *loss =
                loss_text(number_at(row, "loss"), number_at(row, "standard_error"), page->language);

            json_object_set_new(row, "loss", json_string(loss));
            json_object_del(row, "standard_error");
        }
        if (flag_at(row, "defaulted") || text_at(row, "move") == NULL) {
            json_object_set_new(row, "remark",
                                json_string(probe_words(page->language, "terms", "invalid")));
        }
    }
    return rows;
}

static void tell_position(const Page *page, const Position *position)
{
    Choice choice;
    G_GNUC_UNUSED g_autofree void *state =
        position_open(position_record(position), REVEAL_NONE, &choice);
    g_autoptr(json_t) lines = position_lines(page->game, &choice, page->language);

    page_position(page, lines);
}

static void draw_moves(const Page *page, const json_t *position, const json_t *rows)
{
    g_autoptr(GPtrArray) played = g_ptr_array_new();

    for (size_t i = 0; i < json_array_size(rows); i++) {
        const char *move = text_at(json_array_get(rows, i), "move");

        if (move != NULL) {
            g_ptr_array_add(played, (char *)move);
        }
    }
    g_ptr_array_add(played, NULL);
    move_values_draw(page, "option_values", json_object_get(position, "option_values"),
                     (const char *const *)played->pdata);
}

static void draw_picture(const Page *page, const Answers *answers, int index)
{
    g_autofree char *svg =
        probe_position_picture(answers, index, PICTURE_MARKS_CHOSEN, page->language);
    g_autofree char *key = g_strdup_printf("position-%d", index + 1);

    document_picture(page->document, key, svg, probe_words(page->language, "charts", "position"));
}

/* Labels are stored in English. One that a person gave is left as it is. */
static char *translate_label(const char *label, Language language)
{
    g_auto(GStrv) parts = g_regex_split_simple(
        "^(?|(line) ([0-9]+)|(game|deal) ([0-9]+), turn ([0-9]+))$", label, 0, 0);

    return g_strv_length(parts) < 4 ? g_strdup(label)
                                    : template_fill(probe_words(language, "labels", parts[1]),
                                                    "number", parts[2], "turn", parts[3], NULL);
}

static void append_best_move(GString *text, const Page *page, const Answers *answers,
                             const json_t *position)
{
    const char *best = text_at(position, "best");
    const char *yardstick = judge_yardstick(page->game->judge, answers->terms.judge_version);
    bool valued = json_is_array(json_object_get(position, "option_values"));
    bool exact = flag_at(json_array_get(json_object_get(position, "answers"), 0), "exact");

    if (best != NULL) {
        phrase_append(text, page->language,
                      probe_phrase(page->language,
                                   yardstick ? (valued ? "estimated_move" : "yardstick_move")
                                   : exact   ? "exact_move"
                                             : "searched_move",
                                   "move", best, "name", yardstick ? yardstick : ""));
    }
}

char *probe_position_summary(const Page *page, const Answers *answers, int index)
{
    g_autoptr(json_t) position = probe_position_json(answers, index, page->language);
    const json_t *given = json_object_get(position, "answers");
    GString *text = g_string_new(NULL);
    int chosen = 0;

    if (text_at(position, "best") == NULL) {
        phrase_append(text, page->language, probe_phrase(page->language, "summary_nothing", NULL));
        return g_string_free(text, FALSE);
    }
    for (size_t i = 0; i < json_array_size(given); i++) {
        chosen +=
            g_strcmp0(text_at(json_array_get(given, i), "move"), text_at(position, "best")) == 0;
    }
    append_best_move(text, page, answers, position);
    phrase_append(text, page->language,
                  probe_phrase(page->language, "summary_chosen", "count", number_count(chosen).text,
                               "answers", number_count((double)json_array_size(given)).text));
    return g_string_free(text, FALSE);
}

static void draw_position(const Page *page, const Answers *answers, const json_t *position,
                          ReportFormat format)
{
    const Experiment *experiment = answers->experiment;
    Language language = page->language;
    double number = number_at(position, "position");
    g_autofree char *label = translate_label(text_at(position, "label"), language);
    g_autoptr(json_t) rows = gather_choices(page, position, experiment_askings(experiment) > 1);
    g_autoptr(GString) text = g_string_new(NULL);
    const Column columns[] = {
        {.key = "name"},
        {.key = "move"},
        {.key = "times"},
        probe_loss_column(page, "loss"),
        {.key = "confidence", .style = PROBE_FRACTION},
        {.key = "remark"},
        {.key = format != REPORT_TEXT ? "reason" : NULL},
        {0},
    };

    phrase_append(text, language,
                  probe_phrase(language, "position", "number", number_count(number).text, "label",
                               label, "phase",
                               words(language, "phases", text_at(position, "phase"))));
    append_best_move(text, page, answers, position);

    g_autofree char *key = g_strdup_printf("position-%.0f", number);
    document_subject(page->document, key, text->str);
    if (format != REPORT_HTML) {
        tell_position(page, experiment->probe.positions->pdata[(int)number - 1]);
    }
    draw_picture(page, answers, (int)number - 1);
    probe_table(page, "answers", rows, 1, columns);
    draw_moves(page, position, rows);
    for (size_t i = 0; format == REPORT_TEXT && i < json_array_size(rows); i++) {
        const json_t *row = json_array_get(rows, i);

        if (text_at(row, "reason") != NULL && text_at(row, "move") != NULL) {
            page_item(page, probe_phrase(language, "reason", "name", text_at(row, "name"), "move",
                                         text_at(row, "move"), "reason", text_at(row, "reason")));
        }
    }
}

typedef struct {
    int index;
    double spread;
} PositionSpread;

static int compare_spreads(const void *a, const void *b)
{
    double x = fmax(((const PositionSpread *)a)->spread, -1);
    double y = fmax(((const PositionSpread *)b)->spread, -1);

    return (x < y) - (x > y);
}

void probe_positions_draw(const Page *page, const Answers *answers, ReportFormat format)
{
    g_autoptr(GArray) shown = g_array_new(FALSE, FALSE, sizeof(PositionSpread));

    for (int i = 0; i < answers->experiment->games; i++) {
        if (answers_any_at(answers, i)) {
            g_array_append_vals(shown, &(PositionSpread){i, answers_spread(answers, i)}, 1);
        }
    }
    probe_heading(page, shown->len > MOST_POSITIONS_SHOWN ? "contested" : "positions");
    if (shown->len > MOST_POSITIONS_SHOWN) {
        probe_note(page, "contested");
        g_array_sort(shown, compare_spreads);
        g_array_set_size(shown, MOST_POSITIONS_SHOWN);
    }
    for (guint i = 0; i < shown->len; i++) {
        g_autoptr(json_t) position = probe_position_json(
            answers, g_array_index(shown, PositionSpread, i).index, page->language);

        draw_position(page, answers, position, format);
    }
    if (format != REPORT_HTML && shown->len > 0) {
        page_position_legend(page);
    }
}
