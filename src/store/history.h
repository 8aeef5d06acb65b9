/* What earlier sessions of a run did in games that they left unfinished. */
#pragma once

#include "store/calls.h"

typedef struct {
    CallKey key;
    int attempts;
    int cut_off_at; /* the most tokens of a reply that was cut off */
    char hash[REQUEST_HASH_SIZE];
    char *reply; /* NULL if no attempt gave one to use */
    double seconds, cost;

    /* The reply was taken as invalid: the same request followed, or the decision's default move. */
    bool rejected;
} PastCall;

typedef struct {
    GBytes *actions;
    GArray *calls; /* PastCall, in order of key */
} History;

/* Game id (int64_t *) -> History. The caller owns the table, and it owns its contents. */
GHashTable *store_read_histories(const Store *store, GError **error);

/* NULL if the question was never asked. */
const PastCall *history_find(const History *history, const CallKey *key);

void history_free(History *history);
