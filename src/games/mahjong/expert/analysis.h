/* All that the expert works out for one decision. The trainer shares it; others use expert.h. */
#pragma once

#include "games/mahjong/expert/basic_inputs.h"
#include "games/mahjong/expert/calculator.h"
#include "games/mahjong/expert/opponents.h"

/* Each list of inputs starts with the one before it. */
enum {
    TABLE_INPUTS = BASIC_TABLE_INPUTS + 64,
    MOVE_INPUTS = BASIC_MOVE_INPUTS + 64,
    SCORED_MOVE_INPUTS = MOVE_INPUTS + 16, /* with the policy's opinion, for the value network */
};

/* The value network's outputs. The first two are gains by the end of the hand. */
enum { VALUE_PLACEMENT, VALUE_POINTS, VALUE_WIN, VALUE_WIN_POINTS, VALUE_DEAL_IN };
constexpr float VALUE_PLACEMENT_UNIT = -0.5F;
constexpr float VALUE_POINTS_UNIT = 8000;

/* How far the calculator looks. Most of training is shallow, which is several times as fast. */
typedef enum { DEPTH_SHALLOW, DEPTH_FULL } AnalysisDepth;

typedef struct {
    Candidates candidates;
    AnalysisDepth depth;
    OpponentEstimate opponents[MAHJONG_SEATS - 1]; /* in turn order after the seat */
    bool calculated[MAX_CANDIDATES];               /* whether it has a value in `solo` */
    SoloValue solo[MAX_CANDIDATES];

    /* The rest is filled in by policy_analyse(). */
    int16_t table_inputs[TABLE_INPUTS];
    int16_t move_inputs[MAX_CANDIDATES][SCORED_MOVE_INPUTS];
    Activations policy[MAX_CANDIDATES]; /* output 0 is the score */
    float chances[MAX_CANDIDATES];      /* the softmax of the scores */
    int best;
} Analysis;

/* Fills in the candidates, the opponents and the calculator's values. Borrows the choice. */
void analysis_gather(Analysis *analysis, const Network *opponent_network, const Choice *choice,
                     AnalysisDepth depth);

/* The chance that a discard of this kind is won by anyone. */
float analysis_deal_in_chance(const Analysis *analysis, int kind);
