#include "calls/throttle.h"

#include <math.h>

#include "providers/model.h"

enum { FIRST_WINDOW = 8, FAULTS_THAT_MEAN_AN_OUTAGE = 8 };

static const double first_wait = 0.1, longest_wait = 30;
static const double narrowing = 0.7;

/* Before any overload the window doubles each round trip; afterwards it gains this share. */
static const double cautious_growth = 0.05;

/* A failure that took this long may have waited in the server's own queue. */
static const double slow_share_of_timeout = 0.125;

/* See could_serve_more(). */
static const double safe_share_of_timeout = 0.5, unqueued_slowdown = 1.25;

double throttle_backoff(int failures)
{
    return MIN(ldexp(first_wait, MIN(failures - 1, 16)), longest_wait) *
           g_random_double_range(0.5, 1);
}

Throttle throttle_new(void)
{
    return (Throttle){.window = FIRST_WINDOW};
}

gint64 throttle_ready_at(const Throttle *throttle, const Request *request)
{
    gint64 ready = throttle->paused_until;

    if (throttle->requests.left < 1) {
        ready = MAX(ready, throttle->requests.until);
    }
    if (throttle->tokens.left < request->input_tokens) {
        ready = MAX(ready, throttle->tokens.until);
    }
    return ready;
}

/* A failed call may be billed, so in an outage only one at a time tries the service. */
static bool is_out(const Throttle *throttle)
{
    return throttle->faults_in_a_row >= FAULTS_THAT_MEAN_AN_OUTAGE;
}

bool throttle_has_room(const Throttle *throttle)
{
    return throttle->in_flight + 1 <= (is_out(throttle) ? 1 : throttle->window);
}

Sending throttle_take(Throttle *throttle, const Request *request, gint64 now)
{
    throttle->in_flight++;
    throttle->tokens_in_flight += request->input_tokens;
    throttle->requests.left--;
    throttle->tokens.left -= request->input_tokens;
    return (Sending){now, throttle->in_flight};
}

static gint64 seconds_after(gint64 now, double seconds)
{
    return now + (gint64)(CLAMP(seconds, 0, 7 * 86400) * G_USEC_PER_SEC);
}

static void pause_for(Throttle *throttle, double seconds, gint64 now)
{
    throttle->paused_until = MAX(throttle->paused_until, seconds_after(now, seconds));
}

/* The service may not have counted the calls still in flight. */
static void follow(Credit *credit, const Allowance *allowance, double in_flight, gint64 now)
{
    if (allowance->known) {
        *credit = (Credit){allowance->remaining - in_flight,
                           seconds_after(now, allowance->reset_seconds)};
    }
}

/* Calls sent before the last narrowing report the same overload again. */
static void narrow(Throttle *throttle, gint64 sent_at, gint64 now)
{
    if (sent_at >= throttle->narrowed_at) {
        throttle->window = MAX(1, throttle->window * narrowing);
        throttle->narrowed_at = now;
    }
}

/* A server that queues requests shows it only in replies that slow down as more are in flight, and
 * would end up timing out. A slow model alone is no reason to hold back. So the window grows if
 * even such a server would answer a full one in time, or if a crowd has not slowed the reply at
 * all. */
static bool could_serve_more(const Throttle *throttle, Sending sending, double seconds,
                             double timeout)
{
    double seconds_if_queued = seconds * (throttle->window + 1) / sending.in_flight;

    return seconds_if_queued <= safe_share_of_timeout * timeout ||
           (2 * sending.in_flight >= throttle->window &&
            seconds <= unqueued_slowdown * throttle->first_reply_seconds);
}

static void widen(Throttle *throttle)
{
    bool in_use = 2 * (throttle->in_flight + 1) >= throttle->window;

    if (in_use) {
        throttle->window += throttle->narrowed_at == 0 ? 1 : cautious_growth + 1 / throttle->window;
    }
}

void throttle_release(Throttle *throttle, const Request *request, const Attempt *attempt,
                      Sending sending, gint64 now)
{
    throttle->in_flight--;
    throttle->tokens_in_flight -= request->input_tokens;
    if (attempt == NULL) {
        return;
    }
    follow(&throttle->requests, &attempt->requests_left, throttle->in_flight, now);
    follow(&throttle->tokens, &attempt->tokens_left, throttle->tokens_in_flight, now);
    pause_for(throttle, attempt->retry_after, now);

    double timeout = model_timeout(request->model);
    bool slow = attempt->seconds > slow_share_of_timeout * timeout;
    if (attempt->result == ATTEMPT_REPLIED || attempt->result == ATTEMPT_CUT_OFF) {
        throttle->faults_in_a_row = throttle->failed_trials = 0;
        if (throttle->replied_at == 0) {
            throttle->first_reply_seconds = attempt->seconds;
        }
        throttle->replied_at = now;
        if (attempt->result == ATTEMPT_REPLIED &&
            could_serve_more(throttle, sending, attempt->seconds, timeout)) {
            widen(throttle);
        }
    } else if (!is_out(throttle)) {
        throttle->faults_in_a_row += attempt->result != ATTEMPT_RATE_LIMITED;
        if (is_out(throttle) || slow || attempt->result == ATTEMPT_RATE_LIMITED) {
            narrow(throttle, sending.at, now);
        }
    } else if (throttle->in_flight == 0) {
        pause_for(throttle, throttle_backoff(++throttle->failed_trials), now);
    }
}
