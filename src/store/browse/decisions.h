/* Every decision of a run that took a call or has a grade, filtered and sorted. */
#pragma once

#include "store/store.h"

typedef enum {
    ORDER_BY_LOSS,
    ORDER_BY_TURN,
    ORDER_BY_CONFIDENCE,
    ORDER_BY_SECONDS,
    ORDER_BY_COST,
} DecisionOrder;

typedef enum { ONLY_ANY, ONLY_MISTAKES, ONLY_INVALID, ONLY_HANDED_OVER } DecisionSubset;

typedef struct {
    int player; /* -1 for any */
    DecisionSubset subset;
    const char *kind;    /* of mistake; NULL for any */
    DecisionOrder order; /* the largest first; turns from the start */
    bool reversed;
    int64_t skip;
    int most;
} DecisionQuery;

/* Any number that it lacks is NAN. */
typedef struct {
    int64_t game;
    int player;
    bool graded;
    Grade grade; /* has a turn and a seat in any case */
    double confidence, seconds, cost;
    int invalid_answers;
    bool handed_over;
    char *reason; /* may be NULL */
} ListedDecision;

/* One pass over the run, which is all that filtering and sorting then need. It takes about 50 bytes
 * a decision. Grades of the run's commonest judge count, and no others. The caller owns it. */
GArray *store_index_decisions(const Store *store, GError **error);

/* ListedDecision; `*total` counts those that fit, shown or not. The index may be older than the
 * store. The caller owns the array, and it owns its contents. */
GArray *store_list_decisions(const Store *store, const GArray *index, const DecisionQuery *query,
                             int64_t *total, GError **error);
