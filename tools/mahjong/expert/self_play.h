/* Plays one hand with the networks in training in all four seats, and keeps every decision. */
#pragma once

#include "critic.h"
#include "model.h"

/* Each draw or call leads to at most one discard and three claims. */
enum { MAX_DECISIONS = MAHJONG_SEATS * (MAX_DISCARDS + MAX_KANS) };

/* Gains counted from the start of the hand, in the value network's units. */
typedef struct {
    float of[GAINS];
} Gains;

typedef struct {
    int seat;
    bool claim;
    Analysis analysis; /* its view is no longer valid */
    Critique critique;
    Gains so_far; /* by riichi sticks */
    int taken;
    float likelihood; /* of that move for the policy, over that for the explorer */

    /* The hidden hands tell which of all the discards would deal in, and what would follow. */
    bool deals_in[MAX_CANDIDATES];
    Gains dealt_in[MAX_CANDIDATES];
} Decision;

typedef struct {
    int count;
    Decision decisions[MAX_DECISIONS];
    Gains gains[MAHJONG_SEATS];
    int32_t win_points[MAHJONG_SEATS]; /* without honba and sticks; 0 unless it won */
    SeatSet dealt_in;
} PlayedHand;

typedef struct {
    bool copying;      /* `cautious` and the calculator choose the moves */
    double full_depth; /* the share of hands played at DEPTH_FULL */
    double entropy;    /* the reward for keeping the policy undecided */
} Method;

/* Sums since they were last printed. */
typedef struct {
    double hands, decisions, entropy, advantages, quick_agreements, quick_lessons;
    double wins, deal_ins, riichi, calls;
} Progress;

/* One thread's own. */
typedef struct {
    const Model *model;
    Method method;
    Rng rng;
    float *gradient;
    Progress progress;
    MahjongState state; /* zeros at first */
    PlayedHand hand;
} Learner;

/* Goes on with the learner's game, or starts another. */
void self_play_hand(Learner *learner);
