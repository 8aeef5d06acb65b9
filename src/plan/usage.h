/* What playing takes from a model service, as ranges. */
#pragma once

#include "store/store.h"

typedef struct {
    double low, likely, high;
} Range;

static inline Range range_exactly(double value)
{
    return (Range){value, value, value};
}

static inline Range range_times(Range a, Range b)
{
    return (Range){a.low * b.low, a.likely * b.likely, a.high * b.high};
}

/* To two significant digits, for people: an estimate has no more. */
Range range_rounded(Range range);

typedef enum {
    USAGE_CALLS,
    USAGE_INPUT_TOKENS,
    USAGE_OUTPUT_TOKENS,
    USAGE_DOLLARS,   /* NAN if a price is unknown */
    USAGE_SECONDS,   /* that services spend on the calls, added up */
    USAGE_DECISIONS, /* that take a call */
    USAGE_KINDS,
} UsageKind;

typedef struct {
    Range of[USAGE_KINDS];
} Usage;

void usage_add(Usage *sum, const Usage *part, Range times);

/* What one request is assumed to take. */
Usage usage_of_request(const Request *request);

/* A player's usage in one seat of one game. */
typedef struct {
    Usage usage;
    int64_t seats; /* that it was measured on; 0 if it is assumed */
} SeatUsage;

/* Fills `measured`, by the store's player indexes, from the answered calls of finished games. A
 * range is the 95% interval of the mean. A player with under two such seats is left as zeros. */
bool usage_measure(const Store *store, SeatUsage measured[EXPERIMENT_MOST_PLAYERS], GError **error);

/* The index in `pilot` of the same player under the same rules, or -1. */
int usage_find_same_player(const Experiment *pilot, const Experiment *experiment, int player);
