/* Reviews a run file under the user's eye: shows progress, and stops at Ctrl-C. */
#pragma once

#include "review/reviewer.h"

bool review_watched(const char *path, const ReviewOptions *options, GError **error);

/* The same for grading a probe's answers. */
bool grading_watched(const char *path, const ReviewOptions *options, GError **error);

/* From the values of --rollouts and --exact-from, which may be NULL. */
bool review_read_effort(const char *rollouts, const char *exact_from, ReviewOptions *options,
                        GError **error);
