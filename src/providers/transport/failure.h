/* Tells faults that pass from those that waiting will not cure, by what each service is known to
 * send. */
#pragma once

#include "providers/service.h"
#include "providers/transport/exchange.h"

typedef struct {
    AttemptResult result;
    bool may_be_billed;
    double retry_after; /* seconds that the body asks for; 0 if it names none */
    char *cause;        /* ours; the caller frees it, like the next two */
    char *words;        /* the service's own, whole and not yet redacted; may be empty */
    char *cure;         /* may be NULL */
} Failure;

/* For an exchange that brought no reply from the model. `text` is its body as valid UTF-8 and
 * `body` that as JSON, or NULL. `flaw` is what is wrong with a body that came as a success. */
Failure failure_classify(const Model *model, const Exchange *exchange, const char *text,
                         const json_t *body, const char *flaw);
