#include "games/judge.h"

#include <math.h>

#include "games/wording.h"

const char *judge_yardstick(const Judge *judge, int version)
{
    return judge->yardsticks != NULL && version >= 1 && version <= judge->version
               ? judge->yardsticks[version - 1]
               : NULL;
}

void grade_clear(Grade *grade)
{
    g_clear_pointer(&grade->option_values, g_free);
}

GArray *grade_list_new(void)
{
    GArray *grades = g_array_new(FALSE, FALSE, sizeof(Grade));

    g_array_set_clear_func(grades, (GDestroyNotify)grade_clear);
    return grades;
}

const char *judge_label(const Judge *judge, Language language, const char *group, const char *key)
{
    const char *text = messages_find(messages_get(judge->labels), language, group, key);

    return text != NULL ? text : key;
}

static void value_choice(const Judge *judge, const Choice *choice, const ReviewSettings *settings,
                         Valuation *valuation)
{
    valuation->best = choice->legal[0];
    valuation->exact = false;
    valuation->count = choice->legal_count;
    for (int i = 0; i < choice->legal_count; i++) {
        valuation->moves[i] = (MoveValue){choice->legal[i], NAN, NAN, NAN};
        for (int figure = 0; figure < MAX_FIGURES; figure++) {
            valuation->moves[i].figures[figure] = NAN;
        }
    }
    judge->value_moves(choice, settings, valuation);
}

static void choice_of_state(const Record *record, const void *state, const ReviewSettings *settings,
                            Choice *choice)
{
    const Simulator *simulator = record->game->simulator;
    int seat = seat_set_first(simulator->to_act(state));

    choice_init(choice, simulator, state, seat, settings->seats[seat].reveal);
}

static void grade_choice(const Game *game, const Choice *choice, const ReviewSettings *settings,
                         size_t turn, const Action *moves, int count, Grade *grades)
{
    Valuation valuation;

    value_choice(game->judge, choice, settings, &valuation);
    for (int i = 0; i < count; i++) {
        const MoveValue *value = valuation_find(&valuation, moves[i]);

        grades[i] = (Grade){
            .turn = (int)turn + 1,
            .seat = choice->view.seat,
            .phase = wording_phase(game->wording, choice),
            .best = value->loss == 0 && value->kind == NULL ? moves[i] : valuation.best,
            .loss = value->loss,
            .standard_error = value->standard_error,
            .placement_loss = value->placement_loss,
            .kind = value->kind,
            .exact = valuation.exact,
            .occasions = value->occasions,
            .marks = value->marks,
            .version = game->judge->version,
            .option_values = valuation_write(game, &valuation, choice),
        };
    }
}

void judge_position(const Record *record, const ReviewSettings *settings, Valuation *valuation)
{
    g_autofree void *state = record_replay(record, record->action_count, NULL, NULL);
    Choice choice;

    choice_of_state(record, state, settings, &choice);
    value_choice(record->game->judge, &choice, settings, valuation);
}

void judge_moves(const Record *record, const ReviewSettings *settings, const Action *moves,
                 int count, Grade *grades)
{
    g_autofree void *state = record_replay(record, record->action_count, NULL, NULL);
    Choice choice;

    choice_of_state(record, state, settings, &choice);
    grade_choice(record->game, &choice, settings, record->action_count, moves, count, grades);
}

void judge_game(const Record *record, const ReviewSettings *settings, GArray *grades)
{
    for (g_auto(RecordCursor) at = record_cursor(record); record_cursor_has_action(&at);
         record_cursor_advance(&at)) {
        Choice choice;
        Grade grade;

        if ((settings->graded >> at.seat & 1) && record_cursor_is_decision(&at)) {
            choice_of_state(record, at.state, settings, &choice);
            grade_choice(record->game, &choice, settings, at.played, &at.action, 1, &grade);
            g_array_append_val(grades, grade);
        }
    }
}
