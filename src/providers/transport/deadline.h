/* Timeouts that count only the time in which this process was running. After it has been stopped,
 * as on a sleeping laptop, the replies that arrived meanwhile are read before anything times out.
 * For the default main context. */
#pragma once

#include <glib.h>

/* Starts as zeros, and must stay where it is while it is set. */
typedef struct {
    GList link;
    gint64 due;
    bool is_late;
    void (*expire)(void *context);
    void *context;
} Deadline;

/* Monotonic microseconds, without the stops that happened while a deadline was set. */
gint64 deadline_now(void);

/* Calls `expire` once, from the main loop. Replaces an earlier setting. */
void deadline_set(Deadline *deadline, double seconds, void (*expire)(void *context), void *context);
void deadline_clear(Deadline *deadline);
