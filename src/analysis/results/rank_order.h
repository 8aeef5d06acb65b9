/* The players in order of one strength, which rests on the same metric and games as the verdicts.
 */
#pragma once

#include "analysis/verdicts/block.h"
#include "stats/strengths.h"

enum { ZERO_AT_MEAN = -1, ZERO_AT_UNRANKED = -2 };

typedef struct {
    int player;
    Strength strength; /* its anchor is a player, the mean, or the players that are not ranked */
} RankedPlayer;

typedef struct {
    const Store *store;
    const Metric *metric;
    bool elo;        /* otherwise a strength is a lead in the metric, with higher for better */
    GArray *results; /* TableResult; until it is finished */
    GArray
        *players; /* RankedPlayer: group by group, the best first, and last those without games */
} RankOrder;

/* Borrows the store. */
RankOrder *rank_order_new(const Store *store);
void rank_order_free(RankOrder *order);

/* Takes a whole block that the adjuster has had. */
void rank_order_add(RankOrder *order, const Block *block);

/* Ranks these players, and takes all the others together as one opponent. */
void rank_order_finish(RankOrder *order, const int *players, int count);

/* From 0; the number of ranked players for one that is not among them. */
int rank_order_place(const RankOrder *order, int player);
