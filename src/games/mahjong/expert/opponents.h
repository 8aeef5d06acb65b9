/* What a seat can infer of another's concealed tiles from rivers, calls and riichi. */
#pragma once

#include "games/mahjong/bots/prospect.h"
#include "games/mahjong/expert/network.h"

enum { SHANTEN_GROUPS = 4 };

/* Every figure is a chance or a mean, given only the view. */
typedef struct {
    float shanten[SHANTEN_GROUPS]; /* of tenpai, 1, 2, and 3 or more; they add up to 1 */
    float waits[KINDS];            /* that it waits on the kind, if it is in tenpai */
    float rons[KINDS];             /* that it may also ron it, if it is in tenpai */
    float ron_points[KINDS];       /* of such a ron, without ura dora, honba and sticks */
    float held[KINDS];             /* the copies among its concealed tiles */
} OpponentEstimate;

/* The network has a row for each suit, with nine outputs of each sort, and one row for the hand. */
enum { OPPONENT_SHARED_INPUTS = 96, OPPONENT_ROW_INPUTS = 288, OPPONENT_ROWS = SUITS + 1 };
enum {
    OPPONENT_WAITS = 0,
    OPPONENT_RONS = 9,
    OPPONENT_POINTS = 18,
    OPPONENT_HELD = 27,
    OPPONENT_SHANTEN = 36,
    OPPONENT_POINTS_UNIT = 8000,
};

typedef struct {
    int16_t shared[OPPONENT_SHARED_INPUTS];
    int16_t rows[OPPONENT_ROWS][OPPONENT_ROW_INPUTS];
} OpponentInputs;

void opponent_inputs_write(const View *view, const Unseen *unseen, int seat,
                           OpponentInputs *inputs);

/* Of another seat than the view's. Exact if the view shows its hand. */
void opponent_estimate(const Network *network, const View *view, const Unseen *unseen, int seat,
                       OpponentEstimate *estimate);
