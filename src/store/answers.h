/* A probe's answers, and the grades of the moves that they chose. */
#pragma once

#include "games/position.h"
#include "store/games.h"

/* `row` is a match that began at a position, and holds the one action chosen or none. */
bool store_add_answer(Store *store, const GameRow *row, GError **error);

typedef struct {
    int64_t id;           /* in the schedule */
    int position, player; /* as scheduled */
    int action;           /* NO_ACTION for a forfeit */

    /* The rest is NAN, zero or NULL unless a model was asked. */
    double confidence, seconds, cost;
    int options, place;
    bool defaulted;
    char *reason;
} StoredAnswer;

/* In order of id. The caller owns the array, and it owns its contents. */
GArray *store_read_answers(const Store *store, GError **error);

/* Visits what a file's schedule has finished: its games or, in a probe, its answers. Of an answer
 * the result has only the id, the table and the block. */
bool store_each_finished(const Store *store, ResultVisitor visit, void *context, GError **error);

/* How a move was graded. No figure may mix two of these. */
typedef struct {
    int judge_version;
    int rollouts, exact_from; /* as asked for; see ReviewSettings */
} GradingTerms;

typedef struct {
    int position; /* from 0 */
    Action action;
    Grade grade; /* without its turn, seat, phase and marks */
} MoveGrade;

/* `terms` becomes theirs, unless there are none. The caller owns the array, and it owns its
 * contents. */
GArray *store_read_move_grades(const Store *store, GradingTerms *terms, GError **error);

bool store_add_move_grade(Store *store, const MoveGrade *move, GradingTerms terms, GError **error);
bool store_clear_move_grades(Store *store, GError **error);

/* What came of imitating a player; see probe/imitation.h. */
typedef struct {
    double loss;      /* its mean on the player's positions */
    double rating;    /* from its games against the ladder */
    double placement; /* its mean against the recipe's field; NAN if there is none */
} Imitation;

/* False if the file holds none with this digest, or cannot be read. */
bool store_find_imitation(const Store *store, const char *digest, Imitation *imitation);
bool store_add_imitation(Store *store, const char *digest, Imitation imitation, GError **error);
