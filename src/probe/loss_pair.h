/* Two players' losses on the positions that both met, under the stopping rule of stats/rule.h. So
 * the interval holds however often one looks, and however far the probe is extended. */
#pragma once

#include "probe/answers.h"
#include "stats/rule.h"

/* A player of a probe. */
typedef struct {
    const Answers *answers;
    int player;
} Answerer;

typedef struct {
    Answerer a, b;
    Watch watch;     /* of a's loss less b's, weighted as the positions are */
    Sample middle;   /* of the mean of the two */
    double margin;   /* the largest difference that counts as equivalent */
    int positions;   /* that it has been through, from the first on */
    int64_t answers; /* of each player, that are in the sample */

    /* The first verdict, and the positions that it took; 0 while there has been none. */
    Verdict first_verdict;
    int settled_after;
} LossPair;

/* Where the loss of one answer lies, times its position's weight. */
Bounds weighted_loss_bounds(const Experiment *experiment);

/* By position, whether it is the first of its deal. The rule needs independent values, so it takes
 * only those. Free with g_free(). */
bool *positions_first_of_deal(const Experiment *experiment);

/* The two probes must have the same positions as far as the pair is taken. */
LossPair loss_pair_start(Answerer a, Answerer b, const Rule *rule, int planned,
                         const bool *independent);

/* Takes the next position, unless an answer to it is missing or ungraded. */
bool loss_pair_advance(LossPair *pair, const bool *independent);

Verdict loss_pair_verdict(const LossPair *pair);

/* Whether the player has given every answer to the position, graded or not. */
bool answerer_has_met(Answerer who, int position);
