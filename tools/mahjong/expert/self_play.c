#include "self_play.h"

#include "games/mahjong/bots/bots.h"
#include "games/mahjong/bots/weights.h"
#include "games/mahjong/expert/choose.h"
#include "games/mahjong/expert/placement.h"
#include "games/mahjong/rules/event.h"
#include "games/record.h"
#include "lessons.h"

extern const Game mahjong_game;

/* The share of moves made at random, so that the value network also meets bad ones. */
static const float exploration = 0.01F;

static void start_game(Learner *learner)
{
    static const char *const presets[] = {"east", "east", "east",        "east",
                                          "east", "east", "tenhou-east", "tenhou-south"};
    const char *preset = presets[rng_below(&learner->rng, G_N_ELEMENTS(presets))];
    g_autofree MahjongRules *rules = game_new_rules(&mahjong_game, preset, NULL);

    mahjong_simulator.start(&learner->state, rules, &(Start){.seed = rng_next(&learner->rng)},
                            NULL);
}

static Gains gains_between(const MahjongTable *before, const MahjongTable *after, int seat)
{
    int leftover = (table_placement(after, seat) == 1) * after->leftover_sticks * RIICHI_STICK;
    Gains gains;

    gains.of[VALUE_PLACEMENT] =
        (placement_now(after, seat) - placement_now(before, seat)) / VALUE_PLACEMENT_UNIT;
    gains.of[VALUE_POINTS] =
        (float)(after->scores[seat] - leftover - before->scores[seat]) / VALUE_POINTS_UNIT;
    return gains;
}

static bool try_deal_in(const MahjongState *state, int seat, Action action,
                        const MahjongTable *dealt, Gains *gains)
{
    KindSet waits = 0;
    bool won = false;

    for (int steps = 1; steps < MAHJONG_SEATS; steps++) {
        waits |= state->hands[seat_after(seat, steps)].waits;
    }
    if (!action_is_discard(action) || !kinds_have(waits, tile_kind(action_tile(action)))) {
        return false;
    }

    MahjongState trial = *state;
    mahjong_simulator.apply(&trial, seat, action, NULL);
    while (trial.table.phase == PHASE_CLAIM && trial.table.turn == seat) {
        int other = seat_set_first(trial.to_act);
        Choice choice;

        choice_init(&choice, &mahjong_simulator, &trial, other, REVEAL_NONE);
        won |= choice_win(&choice) == ACTION_RON;
        mahjong_simulator.apply(&trial, other, choice_win(&choice), NULL);
    }
    *gains = gains_between(dealt, &trial.table, seat);
    return won;
}

/* The move of `cautious`, but the calculator's discard for a closed hand that is in no danger. */
static int teacher_move(const Analysis *analysis, const Choice *choice)
{
    const Candidates *candidates = &analysis->candidates;
    int move = candidates_find(candidates, cautious_choose(cautious_weights, choice));
    float danger = 0;

    if (move < 0) {
        return analysis->best;
    }
    for (int i = 0; i < MAHJONG_SEATS - 1; i++) {
        danger += analysis->opponents[i].shanten[0];
    }

    const MoveCandidate *first = &candidates->items[move];
    bool free = danger < 0.4F && analysis->calculated[move] && !first->after.melds.open &&
                first->action < ACTION_RIICHI;
    for (int i = 0; free && i < candidates->count; i++) {
        if (candidates->items[i].action < ACTION_RIICHI &&
            analysis->solo[i].worth > 1.01F * analysis->solo[move].worth) {
            move = i;
        }
    }
    return move;
}

static void draw_move(Decision *decision, Rng *rng)
{
    const float *chances = decision->analysis.chances;
    int count = decision->analysis.candidates.count;
    float rest = (float)rng_real(rng);
    float chance = 1;

    for (int i = 0; i < count && rest >= 0; i++) {
        chance = (1 - exploration) * chances[i] + exploration / (float)count;
        rest -= chance;
        decision->taken = i;
    }
    decision->likelihood = chances[decision->taken] / chance;
}

static Action decide(Learner *learner, const Choice *choice, AnalysisDepth depth,
                     const MahjongTable *dealt)
{
    const MahjongState *state = &learner->state;
    Decision *decision = &learner->hand.decisions[learner->hand.count++];
    Analysis *analysis = &decision->analysis;
    const MoveCandidate *items = analysis->candidates.items;

    policy_analyse(analysis, &learner->model->expert, choice, depth);
    critic_run(&decision->critique, &learner->model->networks[NETWORK_CRITIC], state, analysis);
    decision->seat = choice->view.seat;
    decision->claim = table_has_offer(&state->table);
    decision->so_far = gains_between(dealt, &state->table, decision->seat);
    for (int i = 0; i < analysis->candidates.count; i++) {
        decision->deals_in[i] =
            try_deal_in(state, decision->seat, items[i].action, dealt, &decision->dealt_in[i]);
    }
    if (learner->method.copying) {
        decision->taken = teacher_move(analysis, choice);
        decision->likelihood = 1;
    } else {
        draw_move(decision, &learner->rng);
    }
    teach_opponent_network(learner, analysis);

    const MoveCandidate *taken = &items[decision->taken];
    learner->progress.riichi += action_is_riichi(taken->action);
    learner->progress.calls += candidate_is_call(taken) && taken->after.melds.count == 1;
    return taken->action;
}

static void note_win(void *context, const void *any_event)
{
    PlayedHand *hand = context;
    const MahjongEvent *event = any_event;

    if (event->type == EVENT_WIN) {
        hand->win_points[event->seat] = event->win->points;
        hand->dealt_in |= (SeatSet)!event->win->hand.tsumo << event->win->from;
    }
}

void self_play_hand(Learner *learner)
{
    MahjongState *state = &learner->state;
    PlayedHand *hand = &learner->hand;
    bool full = rng_real(&learner->rng) < learner->method.full_depth;

    if (state->to_act == 0) {
        start_game(learner);
    }

    const MahjongTable dealt = state->table;
    hand->count = 0;
    hand->dealt_in = 0;
    memset(hand->win_points, 0, sizeof hand->win_points);
    while (state->table.hands_played == dealt.hands_played) {
        int seat = seat_set_first(state->to_act);
        Choice choice;
        Action action;

        choice_init(&choice, &mahjong_simulator, state, seat, REVEAL_NONE);
        if (!expert_plain_choice(&choice, &action)) {
            action = decide(learner, &choice, full ? DEPTH_FULL : DEPTH_SHALLOW, &dealt);
        }
        mahjong_simulator.apply(state, seat, action, &(Sink){note_win, hand});
    }
    for (int seat = 0; seat < MAHJONG_SEATS; seat++) {
        hand->gains[seat] = gains_between(&dealt, &state->table, seat);
        learner->progress.wins += hand->win_points[seat] > 0;
        learner->progress.deal_ins += hand->dealt_in >> seat & 1;
    }
    learner->progress.hands++;
}
