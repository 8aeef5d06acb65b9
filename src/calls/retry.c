#include "calls/retry.h"

#include "base/error.h"
#include "providers/model.h"

enum { MOST_CUT_OFFS = 3, FEWEST_FAILURES = 3 };

/* A server that has never been reached is more likely a wrong address than an outage. */
static const double first_contact_patience = 2;

/* The flex tier turns calls away, free of charge, for as long as it is full. */
static const double flex_patience_factor = 10;

static double seconds_since(gint64 then, gint64 now)
{
    return (double)(now - then) / G_USEC_PER_SEC;
}

bool retry_plan(Retries *retries, const Request *request, const Attempt *attempt,
                const Throttle *account, double patience, gint64 now, double *wait, GError **error)
{
    *wait = 0;
    if (attempt->result == ATTEMPT_FATAL) {
        return fail_with(error, MAGURE_ERROR_STOPPED, "%s", attempt->problem);
    }
    if (attempt->result == ATTEMPT_CUT_OFF) {
        retries->cut_off_at = request->cap;
        return ++retries->cut_offs < MOST_CUT_OFFS ||
               fail_with(error, MAGURE_ERROR_STOPPED,
                         "the token cap cut off %d replies to one question, the last at %d tokens; "
                         "raise the player's max_tokens, or count such replies as invalid with "
                         "on_cut_off: invalid",
                         MOST_CUT_OFFS, request->cap);
    }
    if (model_is_flex(request->model) &&
        (attempt->result == ATTEMPT_RATE_LIMITED || attempt->status == 503)) {
        patience *= flex_patience_factor;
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

static void drop_long_wait(Attempt *attempt, Allowance *allowance, double patience)
{
    if (!allowance->known || allowance->reset_seconds <= patience) {
        return;
    }
    if (attempt->result == ATTEMPT_RATE_LIMITED && attempt->retry_after == 0 &&
        allowance->remaining < 1) {
        attempt->retry_after = allowance->reset_seconds;
    }
    allowance->known = false;
}

void retry_drop_long_waits(Attempt *attempt, double patience)
{
    drop_long_wait(attempt, &attempt->requests_left, patience);
    drop_long_wait(attempt, &attempt->tokens_left, patience);
}
