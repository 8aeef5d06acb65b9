/* How unequal a table of equal players looks. Games come in sets; each size is measured on the
 * first games of every set, so the sets of one size are independent. */
#pragma once

#include "games/scoreboard.h"
#include "store/store.h"

enum { ILLUSION_MOST_SIZES = 32 };

/* Sums of the scoreboard's metrics, by player. */
typedef struct {
    Fraction sums[MAX_SEATS][MAX_METRICS];
} SetTotals;

typedef struct {
    int games;
    GArray *gaps; /* double: the best player's primary metric against the worst's, in each set */
    double widest_gap;
    SetTotals widest; /* of the set that had it */
} IllusionSize;

typedef struct {
    const Experiment *experiment;
    const Metric *metric; /* the primary one */
    IllusionSize sizes[ILLUSION_MOST_SIZES];
    int size_count;
    int sets;
    int set_games;                     /* played for each set: the largest size, in whole blocks */
    WeightedSample by_seat[MAX_SEATS]; /* the primary metric, one value a block, over all games */

    SetTotals set;             /* under way */
    Fraction block[MAX_SEATS]; /* under way, by seat */
} Illusion;

/* Borrows an experiment of one table with a different player in each seat. Sizes are sorted, and
 * rounded up to whole blocks if a block's games share their deal. */
Illusion *illusion_new(const Experiment *experiment, const int *sizes, int size_count, int sets);
void illusion_free(Illusion *illusion);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Illusion, illusion_free)

/* Takes `sets` times `set_games` games, in order of id. */
void illusion_add(Illusion *illusion, const GameResult *result);

typedef struct {
    Sample gaps;
    double usual_limit; /* 95% of the sets had no wider gap */
} GapSummary;

GapSummary illusion_summarise(const IllusionSize *size);
