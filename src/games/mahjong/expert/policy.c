#include "games/mahjong/expert/policy.h"

#include "games/mahjong/expert/full_inputs.h"
#include "games/mahjong/expert/input_writer.h"

int best_row(const Activations *rows, int count)
{
    int best = 0;

    for (int i = 1; i < count; i++) {
        best = rows[i].outputs[0] > rows[best].outputs[0] ? i : best;
    }
    return best;
}

static void write_opinions(Analysis *analysis)
{
    for (int i = 0; i < analysis->candidates.count; i++) {
        InputWriter writer =
            input_writer(analysis->move_inputs[i] + MOVE_INPUTS, SCORED_MOVE_INPUTS - MOVE_INPUTS);
        float behind = analysis->policy[analysis->best].outputs[0] - analysis->policy[i].outputs[0];

        put_real(&writer, behind / 8);
        put_real(&writer, MIN(behind, 4) / 4);
        input_writer_finish(&writer);
    }
}

void policy_analyse(Analysis *analysis, const ExpertNetworks *networks, const Choice *choice,
                    AnalysisDepth depth)
{
    const Candidates *candidates = &analysis->candidates;

    analysis_gather(analysis, &networks->of[NETWORK_OPPONENT], choice, depth);
    basic_inputs_write(candidates, analysis->table_inputs, analysis->move_inputs[0],
                       SCORED_MOVE_INPUTS);
    full_inputs_write(analysis);
    network_run(&networks->of[NETWORK_POLICY], analysis->table_inputs, analysis->move_inputs[0],
                SCORED_MOVE_INPUTS, candidates->count, analysis->policy);
    analysis->best = best_row(analysis->policy, candidates->count);
    for (int i = 0; i < candidates->count; i++) {
        analysis->chances[i] = analysis->policy[i].outputs[0];
    }
    softmax(analysis->chances, candidates->count);
    write_opinions(analysis);
}
