/* What came back over HTTP or from a child process, before anybody makes sense of it. */
#pragma once

#include "providers/transport/headers.h"

enum { EXCHANGE_MOST_BYTES = 4 << 20 };

typedef enum {
    EXCHANGE_COMPLETE,
    EXCHANGE_BROKEN,     /* after the request went out */
    EXCHANGE_UNSENT,     /* for a cause that may pass */
    EXCHANGE_IMPOSSIBLE, /* unsent, for a cause that will not */
} ExchangeEnd;

/* Borrowed during the callback. */
typedef struct {
    ExchangeEnd end;
    int status;
    const GString *body;
    const char *trouble; /* why it is not complete, or a child's standard error; may be NULL */
    double seconds;
    Headers headers;
} Exchange;

typedef void (*ExchangeDone)(const Exchange *exchange, void *context);
