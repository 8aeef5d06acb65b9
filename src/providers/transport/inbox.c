#include "providers/transport/inbox.h"

#include "providers/wire/fields.h"

static struct {
    GMutex mutex;
    bool is_open;
    int asked;
    json_t *body; /* of the question that waits, or NULL */
    gint64 asked_at;
    AttemptDone done;
    void *context;

    /* An answer on its way to the main thread. */
    guint delivery;
    char *reply;
} inbox;

void inbox_open(void)
{
    inbox.is_open = true;
}

bool inbox_is_open(void)
{
    return inbox.is_open;
}

void inbox_ask(const Request *request, AttemptDone done, void *context)
{
    g_autoptr(GMutexLocker) lock = g_mutex_locker_new(&inbox.mutex);

    g_assert(inbox.body == NULL && inbox.reply == NULL);
    inbox.asked++;
    inbox.body = json_loads(request->body, 0, NULL);
    inbox.asked_at = g_get_monotonic_time();
    inbox.done = done;
    inbox.context = context;
}

void inbox_withdraw(void)
{
    g_autoptr(GMutexLocker) lock = g_mutex_locker_new(&inbox.mutex);

    g_clear_pointer(&inbox.body, json_decref);
    g_clear_pointer(&inbox.reply, g_free);
    g_clear_handle_id(&inbox.delivery, g_source_remove);
}

int inbox_waiting(void)
{
    g_autoptr(GMutexLocker) lock = g_mutex_locker_new(&inbox.mutex);

    return inbox.body != NULL ? inbox.asked : 0;
}

static gboolean deliver(G_GNUC_UNUSED void *data)
{
    g_mutex_lock(&inbox.mutex);
    g_autofree char *reply = g_steal_pointer(&inbox.reply);
    inbox.delivery = 0;
    g_mutex_unlock(&inbox.mutex);

    inbox.done(
        &(Attempt){.result = ATTEMPT_REPLIED,
                   .reply = reply,
                   .cost_known = true,
                   .seconds = (double)(g_get_monotonic_time() - inbox.asked_at) / G_USEC_PER_SEC},
        inbox.context);
    return G_SOURCE_REMOVE;
}

bool inbox_answer(int question, const char *reply)
{
    g_autoptr(GMutexLocker) lock = g_mutex_locker_new(&inbox.mutex);

    if (question != inbox.asked || !field_lists(inbox.body, "answers", reply)) {
        return false;
    }
    g_clear_pointer(&inbox.body, json_decref);
    inbox.reply = g_strdup(reply);
    inbox.delivery = g_idle_add_full(G_PRIORITY_HIGH, deliver, NULL, NULL);
    return true;
}
