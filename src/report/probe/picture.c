/* A position as a picture, with the losses of the moves chosen there. */
#include <math.h>

#include "games/picture.h"
#include "report/common/move_values.h"
#include "report/probe/report.h"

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
