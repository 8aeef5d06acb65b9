#include "providers/transport/headers.h"

#include <curl/curl.h>
#include <math.h>
#include <string.h>

enum { LONGEST_LINE = 200, LONGEST_WAIT = 31 * 86400 };

static double bounded_wait(double seconds)
{
    return fmin(fmax(seconds, 0), LONGEST_WAIT);
}

static double seconds_until(double unix_time)
{
    return unix_time - (double)g_get_real_time() / G_USEC_PER_SEC;
}

/* "20", "1.5s", "6m0s" or "12ms"; NAN for anything else. */
static double read_duration(const char *text)
{
    double seconds = 0;

    do {
        char *unit;
        double number = g_ascii_strtod(text, &unit);
        size_t letters = strspn(unit, "hms");

        if (unit == text || !g_ascii_isdigit(*text)) {
            return NAN;
        }
        seconds += number * (letters == 2 ? 1e-3 : *unit == 'h' ? 3600 : *unit == 'm' ? 60 : 1);
        text = unit + letters;
    } while (*text != '\0');
    return seconds;
}

double headers_read_wait(const char *text)
{
    double seconds = read_duration(text);

    if (!isnan(seconds)) {
        return bounded_wait(seconds);
    }
    g_autoptr(GDateTime) time = g_date_time_new_from_iso8601(text, NULL);
    if (time == NULL) {
        return bounded_wait(seconds_until((double)curl_getdate(text, NULL)));
    }
    return bounded_wait(
        seconds_until((double)g_date_time_to_unix(time) + g_date_time_get_microsecond(time) / 1e6));
}

/* OpenAI writes remaining-requests, and Anthropic requests-remaining. */
static void read_allowance(Headers *headers, const char *name, const char *value)
{
    Allowance *allowance = strstr(name, "requests") != NULL        ? &headers->requests
                           : strstr(name, "input-tokens") != NULL  ? &headers->input_tokens
                           : strstr(name, "output-tokens") != NULL ? &headers->output_tokens
                                                                   : &headers->tokens;

    if (strstr(name, "day") != NULL ||
        (allowance == &headers->tokens && strstr(name, "tokens") == NULL)) {
        return;
    }
    if (strstr(name, "reset") != NULL) {
        allowance->reset_seconds = headers_read_wait(value);
    } else if (strstr(name, "remaining") != NULL && g_ascii_isdigit(*value)) {
        allowance->known = true;
        allowance->remaining = g_ascii_strtod(value, NULL);
    }
}

void headers_add_line(Headers *headers, const char *line, size_t size)
{
    char name[LONGEST_LINE + 1];
    const char *colon = memchr(line, ':', size);

    if (colon == NULL || size > LONGEST_LINE) {
        return;
    }
    size_t length = colon - line;
    memcpy(name, line, size);
    name[length] = name[size] = '\0';
    for (size_t i = 0; i < length; i++) {
        name[i] = g_ascii_tolower(name[i]);
    }
    const char *value = g_strstrip(name + length + 1);

    if (g_str_equal(name, "retry-after-ms")) {
        headers->has_retry_after = headers->retry_after_is_exact = true;
        headers->retry_after = bounded_wait(g_ascii_strtod(value, NULL) / 1000);
    } else if (g_str_equal(name, "retry-after") && !headers->retry_after_is_exact) {
        headers->has_retry_after = true;
        headers->retry_after = headers_read_wait(value);
    } else if (g_str_equal(name, "x-should-retry")) {
        headers->should_retry = g_str_equal(value, "true")    ? RETRY_YES
                                : g_str_equal(value, "false") ? RETRY_NO
                                                              : RETRY_UNSAID;
    } else if (g_str_has_suffix(name, "request-id") && strlen(value) < sizeof headers->request_id) {
        g_strlcpy(headers->request_id, value, sizeof headers->request_id);
    } else if (strstr(name, "ratelimit-") != NULL) {
        read_allowance(headers, name, value);
    }
}

Allowance headers_tokens_left(const Headers *headers, const TokenCounts *call)
{
    Allowance input = headers->input_tokens.known ? headers->input_tokens : headers->tokens;
    Allowance output = headers->output_tokens;

    if (!output.known || call->output == 0) {
        return input;
    }
    output.remaining *= (double)call->input / call->output;
    return input.known && input.remaining <= output.remaining ? input : output;
}
