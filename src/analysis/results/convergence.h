/* How the results moved as games came in, sampled ever more sparsely. */
#pragma once

#include "analysis/results/analysis.h"

typedef struct {
    int64_t games;
    double value;
    Interval interval; /* of a difference: the verdict's, as it stood */
} ConvergencePoint;

typedef struct Convergence Convergence;

Convergence *convergence_new(void);
void convergence_free(Convergence *convergence);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Convergence, convergence_free)

/* Takes what an AnalysisObserver is shown. */
void convergence_add(Convergence *convergence, const Analysis *so_far, const GameResult *result);

/* Borrowed arrays of ConvergencePoint that end with the latest games, or NULL where none was kept:
 * of the scoreboard's first metric for a player, and of the primary difference for a planned pair.
 */
const GArray *convergence_of_player(const Convergence *convergence, int player);
const GArray *convergence_of_pair_evidence(const Convergence *convergence, guint evidence);
