/* Reading what calls.h writes, one game at a time. */
#pragma once

#include "store/calls.h"

/* DecisionRow, in order of turn. The caller owns the array, and it owns its contents. */
GArray *store_read_decisions(const Store *store, int64_t game, GError **error);

/* Adds what each seat's decisions cost to `dollars`. */
bool store_add_up_costs(const Store *store, int64_t game, double dollars[MAX_SEATS],
                        GError **error);

/* One attempt at a call. Any text that it lacks is NULL, and any number NAN. */
typedef struct {
    int step, attempt;
    char *model, *model_version;
    char *sent_at; /* ISO 8601 */
    char *result;  /* as in the view call_log */
    bool used;
    char *problem;
    double status, seconds, cost;
    double input_tokens, cached_tokens, output_tokens, reasoning_tokens;
    char *request, *reply;
} StoredCall;

/* A StoredCall for each attempt that a decision took, in order; the key's step is ignored. The
 * caller owns the array, and it owns its contents. */
GArray *store_read_calls(const Store *store, const CallKey *decision, GError **error);

/* 0 if there is none. */
bool store_read_last_call_id(const Store *store, int64_t *id, GError **error);

typedef struct {
    int player;
    const char *model; /* interned */
    int tokens;
} LongestReply;

/* The longest finished reply of each player's model that has also had one cut off. The caller owns
 * the result. */
GArray *store_read_longest_replies(const Store *store, GError **error);
