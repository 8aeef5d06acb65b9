/* One timer visits all deadlines, since GLib looks at every timer on each turn of its loop. */
#include "providers/transport/deadline.h"

enum { TICK_MS = 100 };

/* The timer looks at the clock far more often, so a longer gap means that nothing was running. */
static const gint64 shortest_stop = G_TIME_SPAN_SECOND / 2;

static GQueue deadlines;
static guint timer;
static gint64 last_look, time_stopped;

gint64 deadline_now(void)
{
    gint64 now = g_get_monotonic_time();

    if (deadlines.length > 0 && now - last_look > shortest_stop) {
        time_stopped += now - last_look - TICK_MS * G_TIME_SPAN_MILLISECOND;
    }
    last_look = now;
    return now - time_stopped;
}

/* A deadline expires a tick after it is first seen to be late, which leaves time for reading. */
static gboolean tick(G_GNUC_UNUSED void *data)
{
    gint64 now = deadline_now();

    /* Callbacks set and clear deadlines, so no place in the list can be held across them. */
    for (guint left = deadlines.length; left > 0 && deadlines.length > 0; left--) {
        Deadline *deadline = deadlines.head->data;

        g_queue_push_tail_link(&deadlines, g_queue_pop_head_link(&deadlines));
        if (deadline->is_late) {
            deadline_clear(deadline);
            deadline->expire(deadline->context);
        }
    }
    for (const GList *link = deadlines.head; link != NULL; link = link->next) {
        Deadline *deadline = link->data;

        deadline->is_late = deadline->due <= now;
    }
    timer = deadlines.length > 0 ? timer : 0;
    return timer != 0;
}

void deadline_set(Deadline *deadline, double seconds, void (*expire)(void *context), void *context)
{
    deadline_clear(deadline);
    *deadline = (Deadline){.link.data = deadline,
                           .due = deadline_now() + (gint64)(seconds * G_USEC_PER_SEC),
                           .expire = expire,
                           .context = context};
    g_queue_push_tail_link(&deadlines, &deadline->link);
    if (timer == 0) {
        timer = g_timeout_add(TICK_MS, tick, NULL);
    }
}

void deadline_clear(Deadline *deadline)
{
    if (deadline->link.data != NULL) {
        g_queue_unlink(&deadlines, &deadline->link);
        deadline->link.data = NULL;
    }
}
