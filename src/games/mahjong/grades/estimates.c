#include "games/mahjong/grades/estimates.h"

#include <math.h>

#include "games/mahjong/rules/action.h"

enum { CALCULATOR_CAPACITY = 1 << 15 };

/* A hand's shanten and its shape changes add up to at most this, for the sake of time. */
enum { MOST_STEPS = 2, FURTHEST_CALCULATED = 3 };

/* A move that the calculator does not reach gives up more than any that it does. */
static const float share_beyond_reach = 0.6F;

static void list_moves(Estimates *estimates, const Choice *choice)
{
    ExpertOpinion opinion;

    expert_consider(choice, &opinion);
    estimates->count = opinion.count;
    estimates->favourite = -1;
    for (int i = opinion.count - 1; i >= 0; i--) {
        const ExpertOption *option = &opinion.options[i];
        Action action = option->action;
        const Action *twin =
            action_is_discard(action) && !action_is_drawn(action)
                ? memchr(choice->legal, action + ACTION_DISCARD_DRAWN, opinion.count)
                : NULL;

        estimates->moves[i] = (MoveEstimate){
            *option,
            .same_as = twin != NULL ? (int)(twin - choice->legal) : i,
            .ends_hand = action_is_win(action) || action == ACTION_NINE_TERMINALS,
            .outcome = {[OUTCOME_POINTS] = option->points, [OUTCOME_PLACEMENT] = option->placement},
        };
        if (!estimates->moves[i].ends_hand &&
            (estimates->favourite < 0 ||
             option->score > opinion.options[estimates->favourite].score)) {
            estimates->favourite = i;
        }
    }
}

static int least_shanten(const Estimates *estimates)
{
    int least = INT8_MAX;

    for (int i = 0; i < estimates->count; i++) {
        const MoveEstimate *move = &estimates->moves[i];

        least = move->ends_hand ? least : MIN(least, move->option.shanten);
    }
    return least;
}

static Situation find_situation(const Estimates *estimates)
{
    const MahjongTable *table = estimates->view->public_part;

    if (table->round >= rules_last_round(&table->rules)) {
        return SITUATION_LAST_HAND;
    }
    if (table_has_offer(table)) {
        return SITUATION_CLAIM;
    }
    if (estimates->threatened) {
        return SITUATION_THREAT;
    }
    return least_shanten(estimates) <= FURTHEST_CALCULATED ? SITUATION_NEAR : SITUATION_FAR;
}

/* Where only the hand matters, the calculator looks further than the expert has time for. */
static void calculate_further(Estimates *estimates, int spare_steps)
{
    g_autoptr(Calculator) calculator = calculator_new(estimates->view, CALCULATOR_CAPACITY);
    int steps = MAX(MOST_STEPS + spare_steps, least_shanten(estimates));

    for (int i = 0; i < estimates->count; i++) {
        ExpertOption *option = &estimates->moves[i].option;
        int changes = action_is_riichi(option->action) ? 0 : steps - option->shanten;
        Prospect after;

        option->calculated = changes >= 0 && !estimates->moves[i].ends_hand;
        if (option->calculated) {
            prospect_after(&after, estimates->view, option->action);
            option->solo = calculator_value(calculator, &after, changes);
        }
    }
}

static SoloValue value_beyond_reach(const Estimates *estimates)
{
    SoloValue least = {};
    bool found = false;

    for (int i = 0; i < estimates->count; i++) {
        const ExpertOption *option = &estimates->moves[i].option;

        if (option->calculated && (!found || option->solo.worth < least.worth)) {
            least = option->solo;
            found = true;
        }
    }
    return (SoloValue){.win = share_beyond_reach * least.win,
                       .worth = share_beyond_reach * least.worth};
}

static void find_terms(Estimates *estimates)
{
    SoloValue beyond_reach = value_beyond_reach(estimates);

    for (int i = 0; i < estimates->count; i++) {
        MoveEstimate *move = &estimates->moves[i];
        const ExpertOption *option = &move->option;
        SoloValue solo = option->calculated ? option->solo : beyond_reach;
        double behind = estimates->moves[estimates->favourite].option.score - option->score;

        if (move->ends_hand) {
            continue;
        }
        move->solo_win = solo.win;
        move->terms[TERM_LEARNED_POINTS] = option->points;
        move->terms[TERM_LEARNED_PLACEMENT] =
            outcome_in_points(OUTCOME_PLACEMENT, option->placement);
        move->terms[TERM_POLICY] = -50 * behind;
        move->terms[TERM_POLICY_ROOT] = -100 * sqrt(1 + behind);
        move->terms[TERM_SOLO_WORTH] = solo.worth;
        move->terms[TERM_SOLO_WIN] = 5000 * solo.win;
        move->terms[TERM_RIICHI] = action_is_riichi(option->action) ? solo.worth : 0;
        move->terms[TERM_RISK] = -move_risk(move);
    }
}

/* The expert's own move keeps its learned value, and the terms give the others' gaps to it. */
static void combine_terms(Estimates *estimates)
{
    const EstimateWeights *weights = &estimate_weights[estimates->situation];
    const MoveEstimate favourite = estimates->moves[estimates->favourite];

    for (int i = 0; i < estimates->count; i++) {
        MoveEstimate *move = &estimates->moves[i];

        for (int of = 0; of < OUTCOMES && !move->ends_hand; of++) {
            double gap = 0;

            for (int term = 0; term < TERMS; term++) {
                gap += weights->of[of][term] * (move->terms[term] - favourite.terms[term]);
            }
            move->outcome[of] = favourite.outcome[of] + gap / outcome_in_points(of, 1);
        }
    }
}

void estimates_make(Estimates *estimates, const Choice *choice, int spare_steps)
{
    estimates->view = &choice->view;
    estimates->threatened = false;
    for (int i = 0; i < MAHJONG_SEATS - 1; i++) {
        expert_estimate_opponent(&choice->view, seat_after(choice->view.seat, i + 1),
                                 &estimates->opponents[i]);
        estimates->threatened |= estimates->opponents[i].shanten[0] > 0.5F;
    }
    list_moves(estimates, choice);
    estimates->situation = find_situation(estimates);
    if (estimates->situation == SITUATION_NEAR) {
        calculate_further(estimates, spare_steps);
    }
    find_terms(estimates);
    combine_terms(estimates);
}
