#include "games/mahjong/expert/analysis.h"

enum { FURTHEST_CALCULATED = 2, CALCULATOR_CAPACITY = 4096 };

/* A chi or pon is worth as much as the best discard after it. */
static void calculate_call(Analysis *analysis, Calculator *calculator, int index)
{
    MoveCandidate *call = &analysis->candidates.items[index];
    MoveCandidate other = *call;
    int shanten = call->after.shanten;

    for (KindSet kinds = candidate_discards(call); kinds != 0; kinds &= kinds - 1) {
        candidate_change_discard(&other, &analysis->candidates.unseen, kinds_first(kinds));
        if (other.after.shanten <= shanten) {
            SoloValue value = calculator_value(calculator, &other.after, 0);

            if (value.worth > analysis->solo[index].worth) {
                analysis->solo[index] = value;
                *call = other;
            }
        }
    }
}

/* Near tenpai a hand gets one spare step, for a shape change or for going back in shanten. */
static void calculate(Analysis *analysis)
{
    const Candidates *candidates = &analysis->candidates;
    const MahjongTable *table = candidates->view->public_part;
    g_autoptr(Calculator) calculator = NULL;
    int least = INT8_MAX;

    for (int i = 0; i < candidates->count; i++) {
        least = MIN(least, candidates->items[i].after.shanten);
    }

    bool claim = table_has_offer(table);
    int spare = !claim && least <= (analysis->depth == DEPTH_FULL ? 1 : 0);
    for (int i = 0; i < candidates->count; i++) {
        const MoveCandidate *candidate = &candidates->items[i];
        int changes = claim ? 0 : spare - (candidate->after.shanten - least);

        analysis->solo[i] = (SoloValue){};
        analysis->calculated[i] = changes >= 0 && candidate->after.shanten <= FURTHEST_CALCULATED;
        if (!analysis->calculated[i]) {
            continue;
        }
        if (calculator == NULL) {
            calculator = calculator_new(candidates->view, CALCULATOR_CAPACITY);
        }
        analysis->solo[i] = calculator_value(calculator, &candidate->after,
                                             action_is_riichi(candidate->action) ? 0 : changes);
        if (candidate_is_call(candidate)) {
            calculate_call(analysis, calculator, i);
        }
    }
}

void analysis_gather(Analysis *analysis, const Network *opponent_network, const Choice *choice,
                     AnalysisDepth depth)
{
    const View *view = &choice->view;

    analysis->depth = depth;
    candidates_list(&analysis->candidates, choice, KINDS_ALL);
    calculate(analysis);
    for (int i = 0; i < MAHJONG_SEATS - 1; i++) {
        opponent_estimate(opponent_network, view, &analysis->candidates.unseen,
                          seat_after(view->seat, i + 1), &analysis->opponents[i]);
    }
}

float analysis_deal_in_chance(const Analysis *analysis, int kind)
{
    float passes = 1;

    for (int i = 0; i < MAHJONG_SEATS - 1; i++) {
        passes *= 1 - analysis->opponents[i].shanten[0] * analysis->opponents[i].rons[kind];
    }
    return 1 - passes;
}
