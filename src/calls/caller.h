/* Gets the replies that waiting matches need, on the main context. Each call waits for its
 * account's limits and the budget, is reserved on disk, is sent, and has its outcome on disk before
 * anything uses it. The oldest games go first. */
#pragma once

#include "calls/caller_setup.h"

typedef struct Caller Caller;

typedef enum { HOLD_NONE, HOLD_RATE_LIMIT, HOLD_RESERVATIONS } Hold;

typedef struct {
    int waiting; /* for their turn or for another try */
    int in_flight;
    Hold hold; /* what keeps the waiting calls back, apart from concurrency */
} CallerLoad;

Caller *caller_new(const CallerSetup *setup);

/* No call may be in flight. */
void caller_free(Caller *caller);

/* Queues a call for each waiting seat. The match is borrowed until `answered`. */
void caller_ask(Caller *caller, Match *match);

/* Starts every call that may start. */
void caller_dispatch(Caller *caller);

/* Whether the budget cannot pay for the next call, or clearly not for the oldest open block. From
 * then on only free calls are sent, and the matches that wait for others are never `answered`. */
bool caller_is_out_of_money(const Caller *caller);

CallerLoad caller_load(const Caller *caller);

/* A service may reject one request for what it holds, as a content filter does. That game is set
 * aside so that the others can finish. This is why the first was, or NULL. */
const GError *caller_rejection(const Caller *caller);

/* Drops the waiting calls and starts no more; those in flight finish and are stored. */
void caller_stop(Caller *caller);

/* Gives up on those in flight too. They stay charged. */
void caller_abandon(Caller *caller);
