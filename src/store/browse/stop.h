/* Why nothing is writing to a run file, as far as the file shows. */
#pragma once

#include "store/store.h"

typedef enum {
    STOP_NONE,    /* it left no game unfinished */
    STOP_KILLED,  /* it never closed the file, or gave up calls in flight */
    STOP_SERVICE, /* its last calls failed */
    STOP_BUDGET,
    STOP_ASKED, /* paused or interrupted, or it had no need of its last games */
} StopCause;

typedef struct {
    StopCause cause;
    char *model, *problem; /* of STOP_SERVICE */
    double dollars;
} RunStop;

bool store_read_stop(const Store *store, RunStop *stop, GError **error);
void run_stop_clear(RunStop *stop);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(RunStop, run_stop_clear)
