/* What a service's response headers say about retrying and rate limits. */
#pragma once

#include <glib.h>

#include "providers/attempt.h"

typedef struct {
    bool has_retry_after;
    bool retry_after_is_exact; /* it was given in milliseconds */
    double retry_after;
    enum { RETRY_UNSAID, RETRY_YES, RETRY_NO } should_retry;
    Allowance requests, tokens, input_tokens, output_tokens;
    char request_id[64];
} Headers;

/* Seconds from a duration such as "43s", an RFC 3339 time or an HTTP date; else 0. */
double headers_read_wait(const char *text);

/* Takes in one line as it came, which need not be terminated. Start from zeros. */
void headers_add_line(Headers *headers, const char *line, size_t size);

/* The token limit that will bind first if calls go on like this one, in input tokens. */
Allowance headers_tokens_left(const Headers *headers, const TokenCounts *call);
