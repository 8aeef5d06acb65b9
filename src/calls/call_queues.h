/* Calls that wait for their turn: a queue for each model, and a throttle for each account. A
 * paid model gets one call at a time until a reply shows that it costs no more than was reserved.
 */
#pragma once

#include "calls/throttle.h"

typedef struct CallQueues CallQueues;

/* The first member of whatever is queued. */
typedef struct {
    int64_t game; /* lower goes first */
    const Request *request;
    struct CallQueue *queue;
    Sending sending;
} QueuedCall;

CallQueues *call_queues_new(void);
void call_queues_free(CallQueues *queues);

void call_queues_push(CallQueues *queues, QueuedCall *queued);

/* The oldest queued call that its model's and account's limits allow now, among paid ones of games
 * up to `last_paid_game` and all free ones; or NULL. Lowers `*wake_at` to when a service's limit
 * lifts.
 */
QueuedCall *call_queues_peek(const CallQueues *queues, int64_t last_paid_game, gint64 now,
                             gint64 *wake_at);

/* Takes the call that call_queues_peek() gave, and counts it as in flight until it is
 * released. */
void call_queues_take(QueuedCall *queued, gint64 now);
void call_queues_release(QueuedCall *queued, const Attempt *attempt, gint64 now);

const Throttle *call_queues_account(const QueuedCall *queued);

/* Forgets every queued call, or only those that cost money. */
void call_queues_clear(CallQueues *queues, bool paid_only);
