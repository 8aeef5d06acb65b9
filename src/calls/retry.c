#include "calls/retry.h"

#include "base/error.h"

enum { MOST_CUT_OFFS = 3, FEWEST_FAILURES = 3 };

/* A server that has never been reached is more likely a wrong address than an outage. */
static const double first_contact_patience = 2;

static double seconds_since(gint64 then, gint64 now)
{
    return (double)(now - then) / G_USEC_PER_SEC;
}

bool retry_plan(Retries *retries, const Attempt *attempt, const Throttle *account, double patience,
                gint64 now, double *wait, GError **error)
{
    *wait = 0;
    if (attempt->result == ATTEMPT_FATAL) {
        return fail_with(error, MAGURE_ERROR_STOPPED, "%s", attempt->problem);
    }
    if (attempt->result == ATTEMPT_CUT_OFF) {
        return ++retries->cut_offs < MOST_CUT_OFFS ||
               fail_with(error, MAGURE_ERROR_STOPPED,
                         "the token cap cut off %d replies to one question; raise the player's "
                         "max_tokens",
                         MOST_CUT_OFFS);
    }
    if (attempt->retry_after > patience) {
        return fail_with(
            error, MAGURE_ERROR_STOPPED,
            "the service asks for a wait of %.0f seconds, which is over --patience (%s)",
            attempt->retry_after, attempt->problem);
    }
    if (retries->failures++ == 0) {
        retries->failing_since = now;
    }
    /* Being turned away while other calls get through is not an outage. */
    if (attempt->result == ATTEMPT_RATE_LIMITED) {
        retries->failing_since = MAX(retries->failing_since, account->replied_at);
    }
    if (attempt->result == ATTEMPT_UNREACHABLE && account->replied_at == 0) {
        patience = MIN(patience, first_contact_patience);
    }

    double failing_for = seconds_since(retries->failing_since, now);
    if (retries->failures >= FEWEST_FAILURES && failing_for >= patience) {
        return fail_with(
            error, MAGURE_ERROR_STOPPED,
            "no reply after %d attempts in %.0f seconds; check the service or program (%s)",
            retries->failures, failing_for, attempt->problem);
    }
    *wait = throttle_backoff(retries->failures);
    return true;
}
