/* Plays each of several moves on to the end of the hand, on the same drawn states, with the quick
 * form of the expert in every seat. */
#pragma once

#include "games/mahjong/grades/hidden_hands.h"

/* What the viewer gains in points by the end of the hand, and its expected final placement then. */
enum { OUTCOME_POINTS, OUTCOME_PLACEMENT, OUTCOMES };

enum { MAX_PLAYED_MOVES = 8 };

/* The states are split in two halves, so that one can check a choice made on the other. */
typedef struct {
    int half; /* states in each */
    double means[2][MAX_PLAYED_MOVES][OUTCOMES];

    /* The variance, in one state, of a move's outcome less the first move's. */
    double variances[MAX_PLAYED_MOVES][OUTCOMES];
} MoveRollouts;

void move_rollouts_run(MoveRollouts *rollouts, const HiddenHands *hidden, const Action *moves,
                       int count, int half, Rng *rng);
