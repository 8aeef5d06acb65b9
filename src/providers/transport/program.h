/* Inside providers/: the user's own program, asked like a model. See model_new_command(). */
#pragma once

#include "providers/request.h"
#include "providers/service.h"
#include "providers/transport/child.h"

/* Fails with MAGURE_ERROR_INPUT if there is no such program. */
bool program_check_ready(const Program *program, GError **error);

Child *program_start(const Request *request, ExchangeDone done, void *context);

/* Any bytes from the program, fit to store; see redact_complaint(). The caller owns the result. */
char *program_redact_complaint(const Program *program, const char *text);

/* Why the exchange broke, or the exit status and the program's last words. The caller owns it. */
char *program_describe_end(const Program *program, const Exchange *exchange);

/* Calls `done` with the attempt that the exchange amounts to. */
void program_report(const Request *request, const Exchange *exchange, AttemptDone done,
                    void *context);
