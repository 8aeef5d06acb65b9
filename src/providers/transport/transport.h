/* Sends one attempt at a request, over HTTP, to a child process or to a person, and classifies
 * what happened. Retries, limits and money are the caller's. One thread uses a transport. */
#pragma once

#include "providers/attempt.h"
#include "providers/request.h"

typedef struct Transport Transport;

/* Works on the default main context. Raises the process's limit on open files. */
Transport *transport_new(void);

/* How many attempts that limit allows in flight. */
int transport_capacity(const Transport *transport);

/* Calls `done` once, from the main loop, never from inside this call. The request must live until
 * then. */
void transport_send(Transport *transport, const Request *request, AttemptDone done, void *context);

/* Abandons attempts in flight without calling back, and ends their child processes. Not from inside
 * a callback. */
void transport_free(Transport *transport);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Transport, transport_free)
