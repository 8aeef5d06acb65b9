/* Thousands of POSTs at once on the default main context. Each is sent at most once, and redirects
 * are not followed. */
#pragma once

#include "providers/transport/exchange.h"
#include "providers/wire/stream.h"

typedef struct Http Http;

typedef struct {
    const char *url;
    const char *const *headers; /* whole lines; NULL-terminated */
    const char *body;           /* must live until the callback; NULL makes it a GET */
    double timeout;
    bool bypass_proxy;
    const StreamFormat *stream; /* joins a reply that comes as events; may be NULL */
} HttpPost;

Http *http_new(void);

/* Calls `done` once, from the main loop. */
void http_post(Http *http, const HttpPost *post, ExchangeDone done, void *context);

/* Abandons posts in flight without calling back. Not from inside a callback. */
void http_free(Http *http);
