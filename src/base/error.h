/* The one error domain. A code is the exit status that the error leads to. */
#pragma once

#include <glib.h>

#define MAGURE_ERROR (magure_error_quark())
GQuark magure_error_quark(void);

typedef enum {
    MAGURE_ERROR_FAILED = 1,
    MAGURE_ERROR_INPUT = 2,
    MAGURE_ERROR_STOPPED = 3, /* resumable: budget, quota, outage */
    MAGURE_ERROR_GATE = 4,    /* a comparison failed --fail-on */
    MAGURE_ERROR_INTERRUPTED = 130,
} MagureError;

/* These set the error and are false, so a check reads `return fail_input(error, ...)`. They are
 * macros because the static analyser does not look into variadic functions. */
#define fail_with(error, code, ...) failed((g_set_error(error, MAGURE_ERROR, code, __VA_ARGS__), 0))
#define fail_input(error, ...) fail_with(error, MAGURE_ERROR_INPUT, __VA_ARGS__)

static inline bool failed(G_GNUC_UNUSED int ignored)
{
    return false;
}
