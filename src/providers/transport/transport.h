/* Sends one attempt at a request, over HTTP or to a child process, and classifies what happened.
 * Retries, limits and money are the caller's. One thread uses a transport. */
#pragma once

#include "providers/request.h"

typedef enum {
    ATTEMPT_REPLIED,      /* the model's own reply, good or bad: a player reads it */
    ATTEMPT_CUT_OFF,      /* a reply that the token cap cut short */
    ATTEMPT_RATE_LIMITED, /* try again, more slowly */
    ATTEMPT_FAULT,        /* try again: time-out, 5xx, cut connection, an error inside a 200 */
    ATTEMPT_UNREACHABLE,  /* try again, but nothing was sent: no such host, or nobody listens */
    ATTEMPT_FATAL,        /* waiting will not help: bad key, no credit, a rejected request */
} AttemptResult;

typedef struct {
    int input; /* all of it, cached or not */
    int cached;
    int output; /* all of it, reasoning included */
    int reasoning;
} TokenCounts;

/* What a service says is left of one allowance. */
typedef struct {
    bool known;
    double remaining;
    double reset_seconds;
} Allowance;

/* Borrowed during the callback. No text here holds a key. */
typedef struct {
    AttemptResult result;
    int status;          /* HTTP or exit status; 0 if there was none */
    const char *reply;   /* the body, made valid UTF-8; may be empty */
    const char *problem; /* unless replied: the cause and, if fatal, the cure */
    const char *version; /* of the model that answered; may be NULL */
    TokenCounts tokens;
    double cost;        /* dollars known to be billed */
    bool cost_known;    /* if not, up to the request's worst cost may have been billed */
    double seconds;     /* service time, without our own queueing */
    double retry_after; /* seconds; 0 if the service named none */
    Allowance requests_left, tokens_left;
} Attempt;

typedef struct Transport Transport;
typedef void (*AttemptDone)(const Attempt *attempt, void *context);

/* Works on the default main context. */
Transport *transport_new(void);

/* Calls `done` once, from the main loop, never from inside this call. The request must live until
 * then. */
void transport_send(Transport *transport, const Request *request, AttemptDone done, void *context);

/* Abandons attempts in flight without calling back, and ends their child processes. Not from inside
 * a callback. */
void transport_free(Transport *transport);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Transport, transport_free)
