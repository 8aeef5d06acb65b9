#include "games/mahjong/expert/opinion.h"

#include "games/mahjong/expert/choose.h"
#include "games/mahjong/expert/placement.h"
#include "games/mahjong/expert/portable_math.h"
#include "games/mahjong/rules/score.h"

/* How far a move that is made by rule stands above or below the policy's best. */
enum { RULE_MARGIN = 20 };

/* Such hands are too rare in self-play for the networks to have learned their price. */
static bool shows_yakuman(const Melds *melds, int winning_kind)
{
    KindSet kinds = melds->kinds | kind_bit(winning_kind);

    return (kinds & KINDS_DRAGONS) == KINDS_DRAGONS || (kinds & KINDS_WINDS) == KINDS_WINDS;
}

/* What a ron by `winner` would cost. If that is more than was learned, the option pays the rest. */
static float price_ron(ExpertOption *option, const View *view, int winner, float chance,
                       float learned)
{
    const MahjongTable *table = view->public_part;
    int seat = view->seat;

    if (view->hands[winner] != NULL ||
        !shows_yakuman(&table->seats[winner].melds, tile_kind(option->discard))) {
        return learned;
    }

    int points = score_points(BASE_YAKUMAN, winner == table_dealer(table), false);
    float fall = placement_after_win(table, seat, winner, seat, points) -
                 placement_after_win(table, seat, winner, seat, (int)learned);
    option->points -= chance * ((float)points - learned);
    option->placement = MIN(option->placement + chance * fall, MAHJONG_SEATS);
    return (float)points;
}

static void add_danger(ExpertOption *option, const Analysis *analysis)
{
    const View *view = analysis->candidates.view;
    int kind = tile_kind(option->discard);
    float loss = 0;

    for (int i = 0; i < MAHJONG_SEATS - 1; i++) {
        const OpponentEstimate *opponent = &analysis->opponents[i];
        float chance = opponent->shanten[0] * opponent->rons[kind];

        loss += chance * price_ron(option, view, seat_after(view->seat, i + 1), chance,
                                   opponent->ron_points[kind]);
    }
    option->deal_in_chance = analysis_deal_in_chance(analysis, kind);
    option->deal_in_points = option->deal_in_chance > 0 ? loss / option->deal_in_chance : 0;
    option->hand_deal_in_chance = MAX(option->hand_deal_in_chance, option->deal_in_chance);
}

static ExpertOption describe_move(const Analysis *analysis, int index, const float *values)
{
    const View *view = analysis->candidates.view;
    const MoveCandidate *candidate = &analysis->candidates.items[index];
    float placement = placement_now(view->public_part, view->seat) +
                      VALUE_PLACEMENT_UNIT * values[VALUE_PLACEMENT];
    ExpertOption option = {
        .score = analysis->policy[index].outputs[0],
        .chance = analysis->chances[index],
        .points = VALUE_POINTS_UNIT * values[VALUE_POINTS],
        .placement = clamp_float(placement, 1, MAHJONG_SEATS),
        .win_chance = logistic(values[VALUE_WIN]),
        .win_points = MAX(VALUE_POINTS_UNIT * values[VALUE_WIN_POINTS], 1000),
        .hand_deal_in_chance = logistic(values[VALUE_DEAL_IN]),
        .discard = candidate->after.discard,
        .shanten = candidate->after.shanten,
        .accepted = candidate->after.accepted,
        .accepted_tiles = candidate->width,
        .calculated = analysis->calculated[index],
        .solo = analysis->solo[index],
    };

    if (option.discard != TILE_NONE) {
        add_danger(&option, analysis);
    }
    return option;
}

static ExpertOption describe_win(const View *view, bool tsumo)
{
    const MahjongTable *table = view->public_part;
    int points = expert_win_points(view, tsumo);

    return (ExpertOption){
        .points = (float)(points + table->honba * HONBA_POINTS + table->sticks * RIICHI_STICK),
        .placement = placement_after_win(table, view->seat, view->seat, table->turn, points),
        .win_chance = 1,
        .win_points = (float)points,
        .discard = TILE_NONE,
        .shanten = -1,
    };
}

static ExpertOption describe_abort(const View *view)
{
    const MahjongHand *hand = view->hands[view->seat];

    return (ExpertOption){
        .placement = placement_now(view->public_part, view->seat),
        .discard = TILE_NONE,
        .shanten = shanten_of(&hand->tiles, 0),
    };
}

void expert_consider_with(const ExpertNetworks *networks, const Choice *choice,
                          ExpertOpinion *opinion)
{
    Analysis analysis;
    Activations values[MAX_CANDIDATES];
    Action chosen;
    bool by_rule = expert_plain_choice(choice, &chosen);

    policy_analyse(&analysis, networks, choice, DEPTH_FULL);
    network_run(&networks->of[NETWORK_VALUE], analysis.table_inputs, analysis.move_inputs[0],
                SCORED_MOVE_INPUTS, analysis.candidates.count, values);
    chosen = by_rule ? chosen : expert_pick(&analysis);
    opinion->count = choice->legal_count;
    for (int i = 0; i < choice->legal_count; i++) {
        Action action = choice->legal[i];
        int index = candidates_find(&analysis.candidates, action);
        ExpertOption *option = &opinion->options[i];

        if (index >= 0) {
            *option = describe_move(&analysis, index, values[index].outputs);
        } else {
            *option = action_is_win(action) ? describe_win(&choice->view, action == ACTION_TSUMO)
                                            : describe_abort(&choice->view);
            option->score = analysis.policy[analysis.best].outputs[0] +
                            (float)(action == chosen ? RULE_MARGIN : -RULE_MARGIN);
        }
        option->action = action;
        option->chance = by_rule ? (float)(action == chosen) : option->chance;
        if (action == chosen) {
            opinion->chosen = i;
        }
    }
}
