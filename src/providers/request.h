/* One call to a model, ready to send. Making one does no I/O and needs no key. */
#pragma once

#include "providers/query.h"

enum { REQUEST_HASH_SIZE = 33 };

typedef struct {
    const Model *model; /* borrowed */
    char *body;         /* exactly what is sent; never holds a key */

    /* An engine is sent this instead (see base/dialect.h), and `body` keeps only its last lines. */
    char *script;
    int seat;

    /* Hexadecimal. Covers the question and the model's settings that alter play, but not how it is
     * delivered, so a stored answer stays good when the cap, streaming or caching change. */
    char hash[REQUEST_HASH_SIZE];

    int cap;           /* on output tokens; 0 unless the model writes text */
    double worst_cost; /* dollars that one attempt cannot exceed */
    int input_tokens;  /* a likely figure, for rate limits and plans */
    int output_tokens; /* likewise, thinking included */
} Request;

Request *request_new(const Model *model, const Query *query);

/* For a model from model_new_command() or model_new_human(). */
Request *request_new_line(const Model *model, const json_t *line);

/* For a model from model_new_engine(). A NULL script makes a request that fails when sent. */
Request *request_new_script(const Model *model, int seat, const char *script);

/* What the request tells the model, for a person to read, as a list of [title, text]: its settings
 * and then each long text, such as "system" and "user". The caller owns the result. */
json_t *request_sections(const Request *request);

/* The same as one text. */
char *request_describe(const Request *request);

/* Gives a request that has a cap another one, with the body and worst cost that follow. */
void request_set_cap(Request *request, int cap);

/* Seconds that an attempt may take: the model's timeout, or more if a raised cap needs it. */
double request_timeout(const Request *request);

void request_free(Request *request);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Request, request_free)
