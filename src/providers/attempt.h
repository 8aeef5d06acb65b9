/* What came of sending a request once. */
#pragma once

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

typedef void (*AttemptDone)(const Attempt *attempt, void *context);
