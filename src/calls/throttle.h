/* How fast one account may be called. It ramps up while replies come, and follows what the service
 * says. Times are GLib's monotonic microseconds. */
#pragma once

#include "providers/transport/transport.h"

typedef struct {
    double left;
    gint64 until; /* no limit is known after this */
} Credit;

typedef struct {
    double window; /* calls that may be in flight */
    int in_flight;
    double tokens_in_flight;
    int faults_in_a_row;
    int failed_trials; /* of the service, in this outage */
    gint64 paused_until;
    gint64 narrowed_at; /* 0 until the first sign of overload */
    gint64 replied_at;  /* 0 until the first reply */
    double first_reply_seconds;
    Credit requests, tokens;
} Throttle;

Throttle throttle_new(void);

/* Seconds to wait after so many failures, with jitter. */
double throttle_backoff(int failures);

/* When the service allows this request; perhaps in the past. */
gint64 throttle_ready_at(const Throttle *throttle, const Request *request);

bool throttle_has_room(const Throttle *throttle);

/* When a call was sent, and how many were then in flight, itself included. */
typedef struct {
    gint64 at;
    int in_flight;
} Sending;

Sending throttle_take(Throttle *throttle, const Request *request, gint64 now);

/* Ends what throttle_take() began. `attempt` is NULL if nothing came of it. */
void throttle_release(Throttle *throttle, const Request *request, const Attempt *attempt,
                      Sending sending, gint64 now);
