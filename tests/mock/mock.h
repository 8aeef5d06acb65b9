/* A loopback stand-in for every model service. It rejects what the real one rejects, and otherwise
 * picks legal options as a function of the question alone. It runs on a thread of its own.
 *
 * Give any HTTP service mock_url() as its base_url. A player with a made-up model is free unless
 * it has a `price` or a key; the mock bills at the prices in its settings, and half of them in the
 * flex tier. It streams when asked to. Under /api/v1 it is OpenRouter, which bills no error. */
#pragma once

#include <stdint.h>

#include "base/json.h"

typedef enum {
    MOCK_ANSWER,
    /* Retryable faults. */
    MOCK_STATUS_408,
    MOCK_STATUS_429, /* with Retry-After */
    MOCK_STATUS_500,
    MOCK_STATUS_502, /* an HTML page; billed */
    MOCK_STATUS_503,
    MOCK_STATUS_504, /* billed */
    MOCK_STATUS_529,
    MOCK_BUSY_402,     /* with Retry-After, as OpenRouter sends; elsewhere a 429 */
    MOCK_ERROR_IN_200, /* or the format's stop reason for a failure; billed */
    MOCK_GARBAGE_200,  /* not JSON, nor UTF-8; billed */
    MOCK_CUT,          /* the connection closes in mid-reply; billed */
    MOCK_HANG,         /* silence for hang_ms, then the connection closes; billed */
    /* Faults that waiting does not cure. */
    MOCK_NO_CREDIT, /* each of the format's ways to say so, in turn */
    MOCK_BAD_KEY,   /* the message echoes the key */
    MOCK_REDIRECT,
    /* Bad answers, all billed. A format that cannot give one gives an illegal move. */
    MOCK_ILLEGAL,
    MOCK_UNREADABLE,
    MOCK_REFUSED,
    MOCK_CUT_OFF,
} MockAct;

typedef struct {
    const char *id;
    const char *text;
    GPtrArray *options; /* of char *; empty for a yes/no */
    const char *choice; /* one of the options, unless a script puts a text that outlives the call */
    double confidence;  /* of the choice; probabilities follow from it */
    double yes;
} MockQuestion;

/* A valid request and what the mock is about to do with it. A script may change the latter. */
typedef struct {
    int number; /* from 0 */
    const char *model;
    const char *key; /* NULL if none was sent */
    const json_t *body;
    MockQuestion *questions;
    int question_count;

    MockAct act;
    const char *content; /* if set, a chat model's whole text */
    int status;          /* if set, with `raw`, the whole HTTP reply */
    const char *raw;
} MockCall;

/* Zero means off, or the default in brackets. Strings must outlive the mock. */
typedef struct {
    int port; /* [a free one] */
    int delay_ms;
    uint64_t seed;

    double fault_share; /* of calls: a retryable fault of a random kind */
    int hang_ms;        /* [1000] */
    int retry_after_ms; /* [10] */

    /* Shares of questions, so the same request always gets the same bad answer. */
    double illegal_share, unreadable_share, refused_share, cut_off_share;

    int output_tokens; /* that an answer takes; under a lower cap it is cut off [40] */
    double input_price, output_price; /* dollars per million tokens */

    const char *key;      /* the one key accepted [any, or none] */
    int credit_calls;     /* out of credit after so many billed calls */
    int rate_limit;       /* requests in each window, with the service's headers */
    int rate_window_ms;   /* [1000] */
    int new_version_call; /* from this call on, the model's version differs */

    const char *endpoints; /* the body at GET .../endpoints, as OpenRouter lists providers */

    void (*script)(MockCall *call, void *context); /* runs on the mock's thread */
    void *context;
} MockSettings;

typedef struct {
    int calls;                     /* every POST */
    int answered;                  /* replies that a player is given; cut-off ones are left out */
    int repeated;                  /* answers to a request that had been answered before */
    int faults;                    /* retryable ones */
    int rate_limited;              /* by rate_limit */
    int rejected;                  /* malformed requests, bad keys and calls without credit */
    int in_flight, peak_in_flight; /* calls being delayed */
    double dollars;
} MockCounters;

typedef struct Mock Mock;

/* Aborts if it cannot listen. */
Mock *mock_start(const MockSettings *settings);
void mock_stop(Mock *mock);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Mock, mock_stop)

/* "http://127.0.0.1:PORT". Paths are served with and without /v1. */
const char *mock_url(const Mock *mock);

/* New settings for later calls; the port and the counters stay. */
void mock_configure(Mock *mock, const MockSettings *settings);

/* Also served as JSON at GET /counters. */
MockCounters mock_counters(Mock *mock);
