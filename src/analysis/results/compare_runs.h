/* Players of two runs, paired on the deals that the runs share. */
#pragma once

#include "analysis/results/analysis.h"

/* An array of PairEvidence, each of a new player (a) against an old one (b) that faced the same
 * opponents. Fails with MAGURE_ERROR_INPUT, naming the cause, if the runs share no deals or hold no
 * such pair. The caller owns the result. */
GPtrArray *compare_runs(const Analysis *old, const Analysis *new, GError **error);

/* The games of each run in one block of their comparison. Where one run has blocks of single games
 * and the other has not, whole rotations are paired. */
int compare_runs_block_size(const Analysis *old, const Analysis *new);
