/* Grades the moves that a probe's players chose. */
#pragma once

#include "review/review.h"

/* Takes the moves that have no grade, or one made with other settings than those that `options`
 * sets; what it leaves at 0 follows the grades that are there. The watcher counts positions. What
 * is done stays stored if it is interrupted. */
bool grading_run(const char *path, const ReviewOptions *options, ReviewWatcher watch, void *context,
                 GError **error);
