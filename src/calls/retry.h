/* What to do about an attempt that gave the player no reply. Faults are never moves: the call is
 * tried again or the run stops. */
#pragma once

#include "calls/throttle.h"

/* One call's failures in this session. */
typedef struct {
    int failures, cut_offs;
    int cut_off_at; /* the token cap of the latest cut-off, in any session */
    gint64 failing_since;
} Retries;

/* Sets how many seconds to wait before the next attempt, or fails with MAGURE_ERROR_STOPPED and the
 * cure. `patience` is how many seconds a call may keep failing. */
bool retry_plan(Retries *retries, const Request *request, const Attempt *attempt,
                const Throttle *account, double patience, gint64 now, double *wait, GError **error);

/* An allowance that is renewed only after `patience`, such as a daily one, must not be waited for
 * in silence. This forgets it, so that the service is asked and its refusal stops the run. */
void retry_drop_long_waits(Attempt *attempt, double patience);
