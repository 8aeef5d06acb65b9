/* The figures that a frame shows on its moves: a model's probabilities, or a judge's scores. */
#include "games/wording.h"
#include "report/common/move_values.h"
#include "report/replay/commentary.h"

static void add_mark(Marks *marks, Action action, const char *text, double weight)
{
    if (marks->count < MAX_LEGAL_ACTIONS) {
        Mark *mark = &marks->items[marks->count++];

        *mark = (Mark){action, .weight = weight};
        g_strlcpy(mark->text, text, sizeof mark->text);
    }
}

static void mark_probabilities(const json_t *details, const Frame *frame, Marks *marks)
{
    const json_t *probabilities = json_object_get(details, "probabilities");
    const json_t *option;
    size_t index;

    json_array_foreach (json_object_get(details, "options"), index, option) {
        const json_t *probability = json_array_get(probabilities, index);
        double share = CLAMP(json_number_value(probability), 0, 1);
        int action =
            json_is_string(option) && json_is_number(probability)
                ? wording_read_move(frame->game->wording, frame->choice, json_string_value(option))
                : MOVE_UNREADABLE;

        if (action >= 0) {
            add_mark(marks, action, number_text(share, (NumberStyle){.kind = NUMBER_PERCENT}).text,
                     share);
        }
    }
}

/* The move's score against the best one. */
static void mark_loss(Marks *marks, Action action, double loss, double standard_error, bool exact)
{
    NumberStyle style = {.decimals = !exact && fabs(loss) < 10, .plus = true};
    bool as_good = loss_is_within_noise(loss, standard_error);

    if (isfinite(loss)) {
        add_mark(marks, action,
                 loss == 0 ? "0"
                 : as_good ? "≈"
                           : number_text(-loss_rounded(loss, standard_error), style).text,
                 as_good);
    }
}

static void mark_valuation(const Frame *frame, const Valuation *valuation, Marks *marks)
{
    Action moves[MAX_LEGAL_ACTIONS];
    int count = wording_offered(frame->game->wording, frame->choice, moves);

    for (int i = 0; i < count; i++) {
        const MoveValue *value = valuation_find(valuation, moves[i]);

        if (value != NULL) {
            mark_loss(marks, moves[i], value->loss, value->standard_error, valuation->exact);
        }
    }
}

bool commentary_mark_values(const Commentary *commentary, const Frame *frame, Marks *marks)
{
    const Grade *grade = commentary_grade(commentary, frame);
    Valuation valuation;

    marks->count = 0;
    if (grade != NULL && valuation_read(frame->game, grade, frame->choice, &valuation)) {
        mark_valuation(frame, &valuation, marks);
    }
    return marks->count > 0;
}

void commentary_mark(const Commentary *commentary, const Frame *frame, Marks *marks)
{
    const DecisionRow *decision = commentary_decision(commentary, frame);
    const Grade *grade = commentary_grade(commentary, frame);

    marks->count = 0;
    if (decision != NULL) {
        mark_probabilities(decision->explanation->details, frame, marks);
    }
    if (marks->count > 0 || commentary_mark_values(commentary, frame, marks)) {
        return;
    }
    /* An old grade knows only two moves, and is too rough to draw unless a solver made it. */
    if (grade != NULL && grade->best != frame->move &&
        judge_yardstick(frame->game->judge, grade->version) == NULL) {
        add_mark(marks, grade->best, "0", 1);
        mark_loss(marks, frame->move, grade->loss, grade->standard_error, grade->exact);
    }
}

void commentary_judge(const Commentary *commentary, const Frame *frame, Marks *marks)
{
    Record before = commentary->game->record;
    Action moves[MAX_LEGAL_ACTIONS];
    Valuation valuation;

    if (commentary_mark_values(commentary, frame, marks) || frame->choice == NULL ||
        wording_offered(frame->game->wording, frame->choice, moves) < 2) {
        return;
    }
    before.action_count = frame->turn - 1;

    /* The judge values the first seat that is to act, which "end" may not be showing. */
    g_autofree void *state = record_replay(&before, before.action_count, NULL, NULL);
    if (seat_set_first(frame->game->simulator->to_act(state)) == frame->choice->view.seat) {
        judge_position(&before, &(ReviewSettings){.alone = true}, &valuation);
        mark_valuation(frame, &valuation, marks);
    }
}
