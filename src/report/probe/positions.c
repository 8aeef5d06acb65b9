/* Choices, reasons and grades side by side. */
#include <math.h>

#include "games/picture.h"
#include "games/wording.h"
#include "report/common/move_values.h"
#include "report/probe/report.h"
#include "report/probe/sections.h"

/* The formats made for reading show the most contested of any more than this. */
enum { MOST_POSITIONS_SHOWN = 10 };

static json_t *write_answer(const Answers *answers, int player, int asking, const Choice *choice,
                            Language language)
{
    const Experiment *experiment = answers->experiment;
    const Probe *probe = &experiment->probe;
    const ProbeAnswer *answer = answer_of(answers, player, asking);
    json_t *row = json_pack(
        "{ss si si so so sb so so ss?}", "name", experiment_player_name(experiment, player),
        "order", asking / probe->repeats % probe->orders + 1, "repeat", asking % probe->repeats + 1,
        "move", probe_move_name(experiment->game, choice, answer->action, language), "loss",
        json_from_number(answer->loss), "exact", answer->exact, "standard_error",
        json_from_number(answer->standard_error), "placement_loss",
        json_from_number(answer->placement_loss), "kind", answer->kind);

    if (answer->options > 0) {
        json_object_update_new(
            row, json_pack("{so ss? so sb sb so so}", "confidence",
                           json_from_number(answer->confidence), "reason", answer->reason, "place",
                           answer->place > 0 ? json_integer(answer->place) : json_null(),
                           "defaulted", answer->defaulted, "handed_over", answer->handed_over,
                           "seconds", json_from_number(answer->seconds), "cost_usd",
                           json_from_number(answer->cost)));
    }
    return row;
}

static json_t *write_played(const Answers *answers, int index, const Choice *choice,
                            Language language)
{
    const Position *position = answers_position(answers, index);
    const Grade *grade = answers_grade(answers, index, position->played);

    if (position->played == NO_ACTION) {
        return NULL;
    }
    return json_pack("{ss so so so ss?}", "name", position->played_by, "move",
                     probe_move_name(answers->experiment->game, choice, position->played, language),
                     "loss", json_from_number(grade != NULL ? grade->loss : NAN), "standard_error",
                     json_from_number(grade != NULL ? grade->standard_error : NAN), "kind",
                     grade != NULL ? grade->kind : NULL);
}

typedef struct {
    int index;
    bool answered;
    double spread; /* from the best answer's loss to the worst's; NAN if none has a grade */
} PositionSpread;

static PositionSpread measure_position(const Answers *answers, int index)
{
    bool answered = false;
    int askings = experiment_askings(answers->experiment);
    Interval losses = {NAN, NAN};

    for (int i = 0; i < askings * answers->players; i++) {
        const ProbeAnswer *answer = answer_of(answers, i / askings, index * askings + i % askings);

        if (answer != NULL) {
            answered = true;
            losses = interval_span(losses, (Interval){answer->loss, answer->loss});
        }
    }
    return (PositionSpread){index, answered, losses.high - losses.low};
}

json_t *probe_position_json(const Answers *answers, int index, Language language)
{
    const Game *game = answers->experiment->game;
    const Position *position = answers->experiment->probe.positions->pdata[index];
    int askings = experiment_askings(answers->experiment);
    Choice choice;
    G_GNUC_UNUSED g_autofree void *state =
        position_open(position_record(position), REVEAL_NONE, &choice);
    json_t *rows = json_array();
    int best = NO_ACTION;
    const Grade *values = answers_values(answers, index);
    Valuation valuation;

    for (int player = 0; player < answers->players; player++) {
        for (int asking = index * askings; asking < (index + 1) * askings; asking++) {
            const ProbeAnswer *answer = answer_of(answers, player, asking);

            if (answer != NULL) {
                json_array_append_new(rows,
                                      write_answer(answers, player, asking, &choice, language));
                best = best == NO_ACTION ? answer->best : best;
            }
        }
    }
    return json_pack(
        "{si ss ss ss so so so so so? sf so?}", "position", index + 1, "label", position->label,
        "phase", wording_phase(game->wording, &choice), "kind",
        wording_kind_name(game->wording, &choice), "state",
        wording_state(game->wording, &choice, true), "best",
        probe_move_name(game, &choice, best, language), "spread",
        json_from_number(measure_position(answers, index).spread), "answers", rows, "option_values",
        values != NULL && valuation_read(game, values, &choice, &valuation)
            ? valuation_to_json(game, &valuation, &choice, language)
            : NULL,
        "weight", position->weight, "played", write_played(answers, index, &choice, language));
}

static void draw_every_answer(const Page *page, const Answers *answers)
{
    static const char *const inherited[] = {"position", "label", "phase", "best"};
    const Column columns[] = {
        {.key = "position"},   {.key = "name"},   {.key = "order"},
        {.key = "repeat"},     {.key = "label"},  {.key = "phase"},
        {.key = "best"},       {.key = "move"},   probe_loss_column(page, "loss"),
        {.key = "confidence"}, {.key = "place"},  {.key = "seconds"},
        {.key = "cost_usd"},   {.key = "reason"}, {0},
    };
    g_autoptr(json_t) rows = json_array();

    for (int i = 0; i < answers->experiment->games; i++) {
        g_autoptr(json_t) position = probe_position_json(answers, i, page->language);
        const json_t *given = json_object_get(position, "answers");

        for (size_t j = 0; j < json_array_size(given); j++) {
            json_t *row = json_copy(json_array_get(given, j));

            for (size_t k = 0; k < G_N_ELEMENTS(inherited); k++) {
                json_object_set(row, inherited[k], json_object_get(position, inherited[k]));
            }
            json_array_append_new(rows, row);
        }
    }
    probe_table(page, "answers", rows, 4, columns);
}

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

static void add_mark(Marks *marks, int action, double loss, double standard_error)
{
    if (!isnan(loss) && marks->count < MAX_LEGAL_ACTIONS && marks_find(marks, action) == NULL) {
        Mark *mark = &marks->items[marks->count++];

        *mark = (Mark){.action = action, .weight = loss <= 0 ? 1 : 0.3};
        g_strlcpy(mark->text, loss_number(loss, standard_error).text, sizeof mark->text);
    }
}

char *probe_position_picture(const Answers *answers, int position, PictureMarks which,
                             Language language)
{
    const Game *game = answers->experiment->game;
    const Position *asked = answers_position(answers, position);
    const Record *record = position_record(asked);
    const Grade *values = answers_values(answers, position);
    int askings = experiment_askings(answers->experiment);
    Choice choice;
    G_GNUC_UNUSED g_autofree void *state = position_open(record, REVEAL_NONE, &choice);
    Viewpoint viewpoint = {choice.view.seat, REVEAL_NONE, language, {"", "", "", ""}};
    Frame frame = {game,
                   &viewpoint,
                   choice.view,
                   .choice = &choice,
                   .move = NO_MOVE,
                   .turn = (int)record->action_count + 1};
    Valuation valuation;
    bool valued = values != NULL && valuation_read(game, values, &choice, &valuation);
    const MoveValue *played =
        valued && asked->played != NO_ACTION
            ? valuation_find_named(game, &valuation, &choice, (Action)asked->played)
            : NULL;
    Marks marks = {};

    for (int i = 0; i < askings * answers->players; i++) {
        const ProbeAnswer *answer =
            answer_of(answers, i / askings, position * askings + i % askings);

        if (answer != NULL) {
            add_mark(&marks, answer->action, answer->loss, answer->standard_error);
        }
    }
    if (played != NULL) {
        add_mark(&marks, asked->played, played->loss, played->standard_error);
    }
    for (int i = 0; which == PICTURE_MARKS_ALL && valued && i < valuation.count; i++) {
        const MoveValue *value = &valuation.moves[i];

        add_mark(&marks, value->move, value->loss, value->standard_error);
    }
    return picture_still(&frame, which == PICTURE_MARKS_NONE ? NULL : &marks);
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

static int compare_spreads(const void *a, const void *b)
{
    double x = fmax(((const PositionSpread *)a)->spread, -1);
    double y = fmax(((const PositionSpread *)b)->spread, -1);

    return (x < y) - (x > y);
}

void probe_positions_draw(const Page *page, const Answers *answers, ReportFormat format)
{
    g_autoptr(GArray) shown = g_array_new(FALSE, FALSE, sizeof(PositionSpread));

    if (format == REPORT_CSV) {
        draw_every_answer(page, answers);
        return;
    }
    for (int i = 0; i < answers->experiment->games; i++) {
        PositionSpread position = measure_position(answers, i);

        if (position.answered) {
            g_array_append_val(shown, position);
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
