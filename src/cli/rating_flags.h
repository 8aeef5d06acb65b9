/* How `rate` and `plan` read a rating's flags. */
#pragma once

#include "cli/command.h"
#include "experiment/experiment.h"

typedef struct {
    char *count, *seed;
} RatingFlags;

// clang-format off
#define RATING_FLAG_ENTRIES(flags)                                                                 \
    {"count", 0, 0, G_OPTION_ARG_STRING, &(flags).count, "positions (default: 1000)", "N"},        \
    {"games", 0, G_OPTION_FLAG_HIDDEN, G_OPTION_ARG_STRING, &(flags).count, NULL, NULL},           \
    {"seed", 0, 0, G_OPTION_ARG_STRING, &(flags).seed,                                             \
     "draw a fresh set of positions, to tune on (default: the standard set)", "N"}
// clang-format on

void rating_flags_clear(RatingFlags *flags);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(RatingFlags, rating_flags_clear)

/* The experiment's players as a rating. The caller owns the result. */
Experiment *rating_from_flags(const Experiment *experiment, const RatingFlags *flags, int threads,
                              GError **error);
