/* The value of every move: its estimate, corrected by rollouts where moves are close. */
#pragma once

#include "games/mahjong/grades/estimates.h"

/* Indexed as the estimates' moves. Twins have no entries of their own. */
typedef struct {
    int best;
    double outcomes[MAX_LEGAL_ACTIONS][OUTCOMES];
    double errors[MAX_LEGAL_ACTIONS]; /* the standard error of the gap to the best, in points */
} Values;

/* `rollouts` is the most to spend on all the moves together, or 0 for the usual number, which is
 * larger for a position that a person `typed`. */
void values_find(Values *values, const Estimates *estimates, int rollouts, bool typed);
