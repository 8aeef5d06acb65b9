/* What a probe adds to a run file: its positions, and a grade for each move that was chosen. Its
 * answers are rows of `games` with one action each, or none for a forfeit. */
#pragma once

#include "games/judge.h"
#include "games/position.h"
#include "store/store.h"

/* Adds those that the file lacks. */
bool store_add_positions(Store *store, const GPtrArray *positions, GError **error);

/* There must be `count`, and each must end at a decision. The caller owns the result. */
GPtrArray *store_read_positions(const Store *store, int count, GError **error);

typedef struct {
    int position; /* from 0 */
    Action action;
    Grade grade;
    int rollouts, exact_from; /* as asked for; see ReviewSettings */
} MoveGrade;

/* Keeps only the grades that were made with these settings and by this version of the judge. A
 * setting that is 0 is first set to that of the grades in the file. */
bool store_settle_move_grades(Store *store, int *rollouts, int *exact_from, GError **error);

/* A MoveGrade with just its position and action for each chosen move that has no grade, in order of
 * position. The caller owns the result. */
GArray *store_read_ungraded_moves(const Store *store, GError **error);

typedef struct {
    int64_t id;       /* in the schedule */
    int action, best; /* -1 for a forfeit, and without a grade */
    double loss, standard_error, placement_loss;
    const char *kind;    /* static */
    char *option_values; /* see Grade */
    bool exact;
    double confidence, seconds, cost;
    int options, place;
    bool defaulted;
    char *reason;
} StoredAnswer;

/* The caller owns the array, and it owns its contents. */
GArray *store_read_answers(const Store *store, GError **error);

/* Replaces an earlier grade of that move. */
bool store_add_move_grade(Store *store, const MoveGrade *grade, GError **error);
