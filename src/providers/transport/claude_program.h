/* How the `claude` program is started for a request. */
#pragma once

#include "providers/request.h"
#include "providers/transport/child.h"

/* Fails with MAGURE_ERROR_INPUT if the program is not installed. */
bool claude_program_check(GError **error);

/* `key` may be NULL, and then the program uses its own login. */
Child *claude_program_start(const Request *request, const char *key, ExchangeDone done,
                            void *context);
