/* A probe while its answers come in. If it may stop early, they are graded at once, so that its
 * comparisons can say who has to go on. */
#pragma once

#include "probe/grader.h"
#include "probe/monitor.h"

typedef struct {
    Answers *answers;
    ProbeMonitor *monitor; /* this and the next are NULL under `stop: at-end` */
    Grader *grader;
    GraderListener listener;
} LiveProbe;

/* Borrows the store's revisions and the writer. The listener hears of grades once the monitor has
 * had them. */
LiveProbe *live_probe_new(const Store *store, Writer *writer, const ReviewOptions *options,
                          GraderListener listener, GError **error);
void live_probe_free(LiveProbe *probe);

void live_probe_add(LiveProbe *probe, const GameRow *answer);
