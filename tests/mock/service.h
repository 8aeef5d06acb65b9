/* Inside the mock: what it answers and what it bills, apart from sockets and time. */
#pragma once

#include "mock/mock.h"

typedef struct {
    MockSettings settings;
    MockCounters counters;
    GHashTable *answered; /* hashes of requests */
    int billed;
    gint64 window_end; /* monotonic */
    int window_calls;
} MockService;

typedef struct {
    const char *path;
    const char *body;
    const char *(*header)(void *context, const char *name);
    void *context;
} MockPost;

typedef struct {
    int status; /* 0: close the connection without a word */
    char *body;
    GPtrArray *headers; /* name, value, name, value, ... */
    int delay_ms;
    bool is_stream;
    bool cut; /* close the connection in the middle of the body */
} MockResponse;

/* Fills in `response`, whose `headers` is an empty array that frees its strings. */
void mock_service_respond(MockService *service, const MockPost *post, MockResponse *response);
