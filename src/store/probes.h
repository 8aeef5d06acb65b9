/* What a probe adds to a run file: its positions, and a grade for each move that was chosen. Its
 * answers are rows of `games` with one action each, or none for a forfeit. */
#pragma once

#include "games/position.h"
#include "store/store.h"

/* Adds those that the file lacks. */
bool store_add_positions(Store *store, const GPtrArray *positions, GError **error);

/* There must be `count`, and each must end at a decision. The caller owns the result. */
GPtrArray *store_read_positions(const Store *store, int count, GError **error);

typedef struct {
    int position; /* from 0 */
    Action action, best;
    double loss; /* NAN if it cannot be told */
    bool exact;
    int rollouts, exact_from; /* as asked for; see ReviewSettings */
} MoveGrade;

/* Replaces an earlier grade of that move. */
bool store_add_move_grade(Store *store, const MoveGrade *grade, GError **error);
