#include "calls/call_queues.h"

#include "providers/model.h"

typedef struct CallQueue {
    const Model *model;
    Throttle *account;
    int in_flight;
    GSequence *queue;
    bool proven; /* a reply has come, and cost no more than was reserved */
} CallQueue;

struct CallQueues {
    GPtrArray *queues;
    GHashTable *accounts; /* name -> Throttle */
};

static void call_queue_free(void *queue)
{
    g_sequence_free(((CallQueue *)queue)->queue);
    g_free(queue);
}

CallQueues *call_queues_new(void)
{
    CallQueues *queues = g_new(CallQueues, 1);

    queues->queues = g_ptr_array_new_with_free_func(call_queue_free);
    queues->accounts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    return queues;
}

void call_queues_free(CallQueues *queues)
{
    g_ptr_array_unref(queues->queues);
    g_hash_table_unref(queues->accounts);
    g_free(queues);
}

static CallQueue *find_call_queue(CallQueues *queues, const Model *model)
{
    for (guint i = 0; i < queues->queues->len; i++) {
        if (((CallQueue *)queues->queues->pdata[i])->model == model) {
            return queues->queues->pdata[i];
        }
    }

    CallQueue *queue = g_new(CallQueue, 1);
    *queue = (CallQueue){.model = model,
                         .account = g_hash_table_lookup(queues->accounts, model_account(model)),
                         .queue = g_sequence_new(NULL)};
    if (queue->account == NULL) {
        queue->account = g_new(Throttle, 1);
        *queue->account = throttle_new();
        g_hash_table_insert(queues->accounts, g_strdup(model_account(model)), queue->account);
    }
    g_ptr_array_add(queues->queues, queue);
    return queue;
}

static int compare_age(const void *a, const void *b, G_GNUC_UNUSED void *context)
{
    int64_t first = ((const QueuedCall *)a)->game;
    int64_t second = ((const QueuedCall *)b)->game;

    return (first > second) - (first < second);
}

void call_queues_push(CallQueues *queues, QueuedCall *queued)
{
    queued->queue = find_call_queue(queues, queued->request->model);
    g_sequence_insert_sorted(queued->queue->queue, queued, compare_age, NULL);
}

static QueuedCall *first_in(const CallQueue *queue)
{
    return g_sequence_get(g_sequence_get_begin_iter(queue->queue));
}

QueuedCall *call_queues_peek(const CallQueues *queues, int64_t last_paid_game, gint64 now,
                             gint64 *wake_at)
{
    QueuedCall *oldest = NULL;

    for (guint i = 0; i < queues->queues->len; i++) {
        const CallQueue *queue = queues->queues->pdata[i];
        int most = model_concurrency(queue->model);

        if (g_sequence_is_empty(queue->queue) || (most > 0 && queue->in_flight >= most) ||
            !throttle_has_room(queue->account)) {
            continue;
        }

        QueuedCall *head = first_in(queue);
        if (head->request->worst_cost > 0 && !queue->proven && queue->in_flight > 0) {
            continue;
        }

        gint64 ready_at = throttle_ready_at(queue->account, head->request);
        if (ready_at > now) {
            *wake_at = MIN(*wake_at, ready_at);
        } else if ((head->request->worst_cost == 0 || head->game <= last_paid_game) &&
                   (oldest == NULL || head->game < oldest->game)) {
            oldest = head;
        }
    }
    return oldest;
}

void call_queues_take(QueuedCall *queued, gint64 now)
{
    g_sequence_remove(g_sequence_get_begin_iter(queued->queue->queue));
    queued->queue->in_flight++;
    queued->sending = throttle_take(queued->queue->account, queued->request, now);
}

void call_queues_release(QueuedCall *queued, const Attempt *attempt, gint64 now)
{
    queued->queue->in_flight--;
    if (attempt != NULL &&
        (attempt->result == ATTEMPT_REPLIED || attempt->result == ATTEMPT_CUT_OFF)) {
        queued->queue->proven = attempt->cost <= queued->request->worst_cost;
    }
    throttle_release(queued->queue->account, queued->request, attempt, queued->sending, now);
}

const Throttle *call_queues_account(const QueuedCall *queued)
{
    return queued->queue->account;
}

void call_queues_clear(CallQueues *queues, bool paid_only)
{
    for (guint i = 0; i < queues->queues->len; i++) {
        const CallQueue *queue = queues->queues->pdata[i];

        while (!g_sequence_is_empty(queue->queue) &&
               (!paid_only || first_in(queue)->request->worst_cost > 0)) {
            g_sequence_remove(g_sequence_get_begin_iter(queue->queue));
        }
    }
}
