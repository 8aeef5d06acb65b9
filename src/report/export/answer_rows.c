#include "report/export/answer_rows.h"

#include "games/wording.h"
#include "play/match.h"
#include "report/export/example.h"
#include "report/export/members.h"
#include "report/probe/page.h"

typedef struct {
    const Answers *answers;
    const Game *game;
    int index;
    const Position *position;
    const void *state;
    Choice choice;
    const Player *default_player;
    GHashTable *default_prompts; /* its own, by order seed, which the bots share */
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

static void put_prompt(GString *out, const OpenPosition *open, const Player *player,
                       uint64_t order_seed)
{
    const Record *record = position_record(open->position);
    int seat = open->choice.view.seat;
    g_autofree char *own = example_prompt(record, open->state, seat, player, order_seed);

    if (own == NULL && !g_hash_table_contains(open->default_prompts, &order_seed)) {
        g_hash_table_insert(
            open->default_prompts, g_memdup2(&order_seed, sizeof order_seed),
            example_prompt(record, open->state, seat, open->default_player, order_seed));
    }
    put_string(out, "prompt",
               own != NULL ? own : g_hash_table_lookup(open->default_prompts, &order_seed));
}

/* Without the row's closing brace. */
static void put_answer(GString *out, const OpenPosition *open, int player,
                       const ProbeAnswer *answer)
{
    const Experiment *experiment = open->answers->experiment;
    ScheduledGame scheduled = schedule_scheduled_game(open->answers->schedule, answer->id);
    uint64_t order_seed = match_answer_order_seed(experiment, &scheduled, open->choice.view.seat);

    put_number(out, "{\"position\":", open->index + 1);
    put_string(out, "player", experiment_player_name(experiment, player));
    put_whole(out, "order", scheduled.order + 1);
    put_whole(out, "repeat", scheduled.repeat + 1);
    put_number(out, ",\"answer\":", answer->id);
    put_value(out, "move", name_move(open, answer->action));
    put_flag(out, "forfeited", answer->forfeited);
    put_flag(out, "defaulted", answer->defaulted);
    put_flag(out, "handed_over", answer->handed_over);
    put_string(out, "reason", answer->reason);
    put_real(out, "confidence", answer->confidence);
    put_real(out, "cost_usd", answer->cost);
    put_real(out, "seconds", answer->options > 0 ? answer->seconds : NAN);
    put_value(out, "best", name_move(open, answer->best));
    put_real(out, "loss", answer->loss);
    put_flag(out, "exact", answer->exact);
    put_real(out, "standard_error", answer->standard_error);
    put_real(out, "placement_loss", answer->placement_loss);
    put_string(out, "kind", answer->kind);
    put_value(out, "feedback",
              example_feedback(open->game, &open->choice, answer->action,
                               answers_grade(open->answers, open->index, answer->action)));
    put_prompt(out, open, experiment->players->pdata[scheduled.players[0]], order_seed);
}

void answer_rows_write(const Answers *answers, int position, const Player *default_player,
                       GString *out)
{
    const Game *game = answers->experiment->game;
    g_autoptr(GHashTable) prompts =
        g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, g_free);
    OpenPosition open = {answers,
                         game,
                         position,
                         answers_position(answers, position),
                         .default_player = default_player,
                         .default_prompts = prompts};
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
