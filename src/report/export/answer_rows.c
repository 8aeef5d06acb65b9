#include "report/export/answer_rows.h"

#include "base/json_text.h"
#include "games/wording.h"
#include "play/match.h"
#include "report/export/example.h"
#include "report/probe/page.h"

typedef struct {
    const Answers *answers;
    const Game *game;
    int index;
    const Position *position;
    const void *state;
    Choice choice;
    const Player *default_player;
} OpenPosition;

static json_t *name_move(const OpenPosition *open, int action)
{
    return probe_move_name(open->game, &open->choice, action, LANGUAGE_ENGLISH);
}

/* The members that all answers to the position share. */
static json_t *write_position(const OpenPosition *open)
{
    const Wording *wording = open->game->wording;
    const Grade *values = answers_values(open->answers, open->index);
    Action offered[MAX_LEGAL_ACTIONS];
    int count = wording_offered(wording, &open->choice, offered);
    json_t *options = json_array();
    Valuation valuation;

    for (int i = 0; i < count; i++) {
        json_array_append_new(options, name_move(open, offered[i]));
    }
    return json_pack(
        "{ss sf si ss so so so so?}", "label", open->position->label, "weight",
        open->position->weight, "seat", open->choice.view.seat, "phase",
        wording_phase(wording, &open->choice), "options", options, "played",
        name_move(open, open->position->played), "state",
        wording_state(wording, &open->choice, true), "option_values",
        values != NULL && valuation_read(open->game, values, &open->choice, &valuation)
            ? valuation_to_json(open->game, &valuation, &open->choice, LANGUAGE_ENGLISH)
            : NULL);
}

/* Without the row's closing brace. */
static void put_answer(GString *out, const OpenPosition *open, int player,
                       const ProbeAnswer *answer)
{
    const Experiment *experiment = open->answers->experiment;
    ScheduledGame scheduled = schedule_scheduled_game(open->answers->schedule, answer->id);
    uint64_t order_seed = match_answer_order_seed(experiment, &scheduled, open->choice.view.seat);
    g_autoptr(json_t) row =
        json_pack("{si ss si si sI so sb sb sb ss? so so so}", "position", open->index + 1,
                  "player", experiment_player_name(experiment, player), "order",
                  scheduled.order + 1, "repeat", scheduled.repeat + 1, "answer",
                  (json_int_t)answer->id, "move", name_move(open, answer->action), "forfeited",
                  answer->forfeited, "defaulted", answer->defaulted, "handed_over",
                  answer->handed_over, "reason", answer->reason, "confidence",
                  json_from_number(answer->confidence), "cost_usd", json_from_number(answer->cost),
                  "seconds", answer->options > 0 ? json_from_number(answer->seconds) : json_null());

    json_object_update_new(
        row,
        json_pack("{so so sb so so ss? so}", "best", name_move(open, answer->best), "loss",
                  json_from_number(answer->loss), "exact", answer->exact, "standard_error",
                  json_from_number(answer->standard_error), "placement_loss",
                  json_from_number(answer->placement_loss), "kind", answer->kind, "feedback",
                  example_feedback(open->game, &open->choice, answer->action,
                                   answers_grade(open->answers, open->index, answer->action))));

    g_autofree char *members = json_to_line(row);
    g_autoptr(json_t) prompt = example_prompt(
        position_record(open->position), open->state, open->choice.view.seat,
        experiment->players->pdata[scheduled.players[0]], open->default_player, order_seed);

    g_string_append_len(out, members, (gssize)strlen(members) - 1);
    put(out, ",\"prompt\":");
    put_text(out, json_string_value(prompt));
}

void answer_rows_write(const Answers *answers, int position, GString *out)
{
    const Game *game = answers->experiment->game;
    g_autoptr(Player) default_player = example_default_player(game);
    OpenPosition open = {answers, game, position, answers_position(answers, position),
                         .default_player = default_player};
    g_autofree void *state =
        position_open(position_record(open.position), REVEAL_NONE, &open.choice);
    g_autoptr(json_t) shared = write_position(&open);
    g_autofree char *shared_text = json_to_line(shared);
    int askings = experiment_askings(answers->experiment);

    open.state = state;
    for (int player = 0; player < answers->players; player++) {
        for (int asking = position * askings; asking < (position + 1) * askings; asking++) {
            const ProbeAnswer *answer = answer_of(answers, player, asking);

            if (answer != NULL) {
                put_answer(out, &open, player, answer);
                put(out, ",");
                put(out, shared_text + 1);
                put(out, "\n");
            }
        }
    }
}
