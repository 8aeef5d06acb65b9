/* The critic foresees a seat's gains by the end of the hand. It exists only in training, and sees
 * what the expert never does.
 *
 * Its first row sees the other hands. Its second also sees the next two rounds of draws, so its
 * forecast includes their luck. Neither depends on the move that is then taken, so subtracting
 * them removes noise without favouring any move. */
#pragma once

#include "games/mahjong/expert/analysis.h"

enum { CRITIC_SHARED_INPUTS = TABLE_INPUTS + MOVE_INPUTS + 64, CRITIC_ROW_INPUTS = 64 };
enum { CRITIC_BEFORE_LUCK, CRITIC_AFTER_LUCK, CRITIC_ROWS };

/* Gains are VALUE_PLACEMENT and VALUE_POINTS, in the value network's units. */
enum { GAINS = 2 };

/* One more output of the first row: the mean size of the surprise that follows the decision. */
enum { CRITIC_SURPRISE = CRITIC_ROWS * GAINS };

extern const NetworkShape critic_shape;

typedef struct {
    int16_t shared[CRITIC_SHARED_INPUTS];
    int16_t rows[CRITIC_ROWS][CRITIC_ROW_INPUTS];
    Activations activations[CRITIC_ROWS];
} Critique;

void critic_run(Critique *critique, const Network *critic, const MahjongState *state,
                const Analysis *analysis);

/* Each row has outputs of its own. */
static inline int critic_output(int row, int gain)
{
    return row * GAINS + gain;
}

static inline float critique_gain(const Critique *critique, int row, int gain)
{
    return critique->activations[row].outputs[critic_output(row, gain)];
}
