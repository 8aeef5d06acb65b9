/* What to do about an attempt that gave the player no reply. Faults are never moves: the call is
 * tried again or the run stops. */
#pragma once

#include "calls/throttle.h"

/* One call's failures in this session. Starts as zeros. */
typedef struct {
    int failures, cut_offs;
    gint64 failing_since;
} Retries;

/* Sets how many seconds to wait before the next attempt, or fails with MAGURE_ERROR_STOPPED and the
 * cure. `patience` is how many seconds a call may keep failing. */
bool retry_plan(Retries *retries, const Attempt *attempt, const Throttle *account, double patience,
                gint64 now, double *wait, GError **error);
