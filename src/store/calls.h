/* The rows that paid play leaves: calls, their outcomes, decisions and games in waiting. */
#pragma once

#include "providers/transport/transport.h"
#include "store/store.h"

/* Names one question, the same in every run of an experiment. */
typedef struct {
    int64_t game;
    int seat;
    int decision; /* counts the seat's own unforced decisions */
    int step;     /* counts the decision's replies */
} CallKey;

typedef struct {
    int64_t id;
    CallKey key;
    int attempt;
    int player;
    const char *model;
    const Request *request;
} CallRow;

/* A decision that took a call, as it is written and as it is read. Owns its explanation. */
typedef struct {
    CallKey key;
    int turn;
    int player;
    double seconds, cost;
    bool replayed; /* its last reply came from an earlier session */
    Explanation *explanation;
} DecisionRow;

static inline int explanation_invalid_answers(const Explanation *why)
{
    return why->illegal + why->unreadable + why->cut_off + why->refused;
}

bool store_add_call(Store *store, const CallRow *call, GError **error);

/* Takes back a call that was reserved and then not sent. */
bool store_remove_call(Store *store, int64_t call, GError **error);

/* `used` says that the player is given the reply. */
bool store_add_outcome(Store *store, int64_t call, const Attempt *attempt, bool used,
                       GError **error);

/* Replaces the row that a resumed game wrote before. Without an explanation it only marks that row
 * as having dealt in. */
bool store_add_decision(Store *store, const DecisionRow *decision, GError **error);
void decision_row_clear(DecisionRow *decision);

bool store_set_waiting(Store *store, int64_t game, const Action *actions, size_t count,
                       GError **error);
bool store_clear_waiting(Store *store, int64_t game, GError **error);
