#include "games/mahjong/grades/estimates.h"

#include <math.h>

#include "games/mahjong/rules/action.h"

enum { CALCULATOR_CAPACITY = 1 << 15 };

/* A hand's shanten and its shape changes add up to at most this. One more would take a hundred
 * times as long. */
enum { MOST_STEPS = 3 };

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
            .ends_hand = action_ends_hand(action),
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

    int least = least_shanten(estimates);
    return least == 0 ? SITUATION_TENPAI : least == 1 ? SITUATION_NEAR : SITUATION_FAR;
}

/* The same discard with riichi, if there is one. The calculator counts riichi in every closed win,
 * so it would overrate staying quiet to change shape. */
static const ExpertOption *with_riichi(const Estimates *estimates, const ExpertOption *quiet)
{
    for (int i = 0; quiet->action < ACTION_RIICHI && i < estimates->count; i++) {
        if (estimates->moves[i].option.action == quiet->action + ACTION_RIICHI) {
            return &estimates->moves[i].option;
        }
    }
    return quiet;
}

/* Nearer tenpai the expert's own values allow a shape change or a step back. Further off it has no
 * time for that. */
static void calculate_further(Estimates *estimates)
{
    g_autoptr(Calculator) calculator = calculator_new(estimates->view, CALCULATOR_CAPACITY);

    for (int i = 0; i < estimates->count; i++) {
        ExpertOption *option = &estimates->moves[i].option;
        int changes = MOST_STEPS - option->shanten;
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
    const MahjongTable *table = estimates->view->public_part;
    bool open = table->seats[estimates->view->seat].melds.open;
    SoloValue beyond_reach = value_beyond_reach(estimates);

    for (int i = 0; i < estimates->count; i++) {
        MoveEstimate *move = &estimates->moves[i];
        const ExpertOption *option = &move->option;
        const ExpertOption *valued = with_riichi(estimates, option);
        SoloValue solo = valued->calculated ? valued->solo : beyond_reach;

        if (move->ends_hand) {
            continue;
        }
        move->solo_win = solo.win;
        move->terms[TERM_LEARNED_POINTS] = option->points;
        move->terms[TERM_LEARNED_PLACEMENT] =
            outcome_in_points(OUTCOME_PLACEMENT, option->placement);
        move->terms[TERM_SOLO_WORTH] = solo.worth;
        move->terms[TERM_OPEN_SOLO_WORTH] = open ? solo.worth : 0;
        move->terms[TERM_RISK] = -move_risk(move);
    }
}

double estimate_shrink(const EstimateWeights *weights, double gap)
{
    double size = fabs(gap);

    return size > 0 ? weights->scale * gap * (size + weights->doubt / 5) / (size + weights->doubt)
                    : 0;
}

static double sum_terms(const Estimates *estimates, int move, int of)
{
    double sum = 0;

    for (int term = 0; term < TERMS; term++) {
        sum += estimate_weights[estimates->situation].of[of][term] *
               estimates->moves[move].terms[term];
    }
    return sum;
}

static int highest_sum(const Estimates *estimates)
{
    int aim = situation_aim(estimates->situation);
    int best = estimates->favourite;

    for (int i = 0; i < estimates->count; i++) {
        if (!estimates->moves[i].ends_hand &&
            sum_terms(estimates, i, aim) > sum_terms(estimates, best, aim)) {
            best = i;
        }
    }
    return best;
}

/* The expert's own move keeps its learned value, and the terms give the others' gaps to it. */
static void combine_terms(Estimates *estimates)
{
    const EstimateWeights *weights = &estimate_weights[estimates->situation];
    int best = highest_sum(estimates);

    for (int of = 0; of < OUTCOMES; of++) {
        double top = sum_terms(estimates, best, of);
        double level = estimates->moves[estimates->favourite].outcome[of];
        double lead =
            estimate_shrink(weights, top - sum_terms(estimates, estimates->favourite, of));

        for (int i = 0; i < estimates->count; i++) {
            double gap = estimate_shrink(weights, top - sum_terms(estimates, i, of));

            if (!estimates->moves[i].ends_hand) {
                estimates->moves[i].outcome[of] = level + (lead - gap) / outcome_in_points(of, 1);
            }
        }
    }
}

void estimates_make(Estimates *estimates, const Choice *choice)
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
    if (estimates->situation == SITUATION_FAR) {
        calculate_further(estimates);
    }
    find_terms(estimates);
    combine_terms(estimates);
}
