/* Runs drawn from the blocks of one reviewed run, whose means are then the truth. They go through
 * the monitor as real games do, so each run fits its own coefficients. */
#pragma once

#include "analysis/verdicts/monitor.h"

typedef struct {
    Store *store;
    GArray *games; /* GameResult */
} ReviewedPool;

/* Of a run with one table. Its luck is centred, so raw and adjusted results have the same truth. */
ReviewedPool *reviewed_pool_read(const char *path);
void reviewed_pool_free(ReviewedPool *pool);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ReviewedPool, reviewed_pool_free)

/* Adds each block's mirror image, which makes the players exactly equal in placement. */
void reviewed_pool_mirror(ReviewedPool *pool);

/* Shifts the luck of a pool of one player against a field, so that their adjusted placements differ
 * by `gap`. Only `correct` and `mean_games` then mean anything. */
void reviewed_pool_set_gap(ReviewedPool *pool, double gap);

typedef struct {
    const char *metric;
    int planned_games, played_games;
    int runs;
    bool exploratory;  /* the metric is not the primary one, and is read once at the end */
    bool single_games; /* `pairing: games`: each comes from another of the pool's blocks */
    bool twins; /* the first player is compared with a copy of itself, at a table of its own */
} PoolTrial;

/* Shares of runs, apart from the last two. */
typedef struct {
    double missed;        /* some interval left out the truth */
    double correct;       /* the first pair's last interval lies on the truth's side of zero */
    double mean_games;    /* until `stop: decided` would have ended the run */
    double squared_error; /* of the first pair's last difference, on average */
} TrialRates;

TrialRates reviewed_pool_try(const ReviewedPool *pool, PoolTrial trial);
