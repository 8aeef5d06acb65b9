/* The value of each move before any rollout: a weighted sum of what the expert has learned and of
 * exact single-player values. tools/mahjong/judge/fit.c fits the weights to rollouts. */
#pragma once

#include "games/mahjong/expert/expert.h"
#include "games/mahjong/grades/move_rollouts.h"

/* Each has weights of its own. */
typedef enum {
    SITUATION_TENPAI, /* the seat's turn, with no threat, and it can be in tenpai */
    SITUATION_NEAR,   /* the same at 1 shanten */
    SITUATION_FAR,    /* and further */
    SITUATION_THREAT, /* another seat is more likely in tenpai than not */
    SITUATION_CLAIM,
    SITUATION_LAST_HAND,
    SITUATIONS,
} Situation;

/* All are scaled to be of about the size of points. */
enum {
    TERM_LEARNED_POINTS,
    TERM_LEARNED_PLACEMENT,

    /* These are enough to order discards by the calculator. */
    TERM_SOLO_WORTH,
    TERM_OPEN_SOLO_WORTH, /* the same again for an open hand, whose calls the calculator leaves out
                           */
    TERM_RISK,
    TERMS,
};

/* Early in an east game, this many points move the expected placement by about one. */
enum { POINTS_PER_PLACEMENT = 10000 };

typedef struct {
    float of[OUTCOMES][TERMS]; /* placement in points, by POINTS_PER_PLACEMENT */

    /* The move with the highest sum is often the one that the sum overrates most, so that small
     * gaps to it are mostly error. See estimate_shrink(). */
    float doubt, scale;

    /* The estimated gap between two moves misses the true one by about the hypotenuse of these two,
     * the second being a share of the gap. */
    float error, error_share;
} EstimateWeights;

extern const EstimateWeights estimate_weights[SITUATIONS];

typedef struct {
    ExpertOption option;
    int same_as;     /* the move that stands for this one: itself, unless it has a twin tile */
    bool ends_hand;  /* a win or nine terminals, which has no terms */
    double solo_win; /* the calculator's chance to win; 0 if it reaches no move */
    double terms[TERMS];
    double outcome[OUTCOMES];
} MoveEstimate;

typedef struct {
    const View *view; /* borrowed */
    OpponentEstimate opponents[MAHJONG_SEATS - 1];
    Situation situation;
    bool threatened;
    int favourite; /* the expert's, among the moves that play on */
    int count;
    MoveEstimate moves[MAX_LEGAL_ACTIONS]; /* in the order of the legal list */
} Estimates;

void estimates_make(Estimates *estimates, const Choice *choice);

/* The gap to expect between a move and the best one, from the gap between their sums. Of a gap far
 * below `doubt` a fifth is believed, and of one far above it nearly all. Moves keep their order. */
double estimate_shrink(const EstimateWeights *weights, double gap);

/* What the move's own discard is expected to pay, in points. */
static inline double move_risk(const MoveEstimate *move)
{
    return (double)move->option.deal_in_chance * move->option.deal_in_points;
}

/* An outcome as a gain in points. */
static inline double outcome_in_points(int outcome, double value)
{
    return outcome == OUTCOME_POINTS ? value : -POINTS_PER_PLACEMENT * value;
}

/* The seat is building its hand, and little else matters. */
static inline bool situation_is_calm(Situation situation)
{
    return situation == SITUATION_NEAR || situation == SITUATION_FAR;
}

/* What the seat plays for: points, and in the last hand placement alone. */
static inline int situation_aim(Situation situation)
{
    return situation == SITUATION_LAST_HAND ? OUTCOME_PLACEMENT : OUTCOME_POINTS;
}
