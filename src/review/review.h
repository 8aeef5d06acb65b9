/* Reviews a run file's games after they were played. */
#pragma once

#include "review/reviewer.h"

/* Takes the games that have no review, or one made with other settings than those that `options`
 * sets. What is done stays stored if it is interrupted. `*left` becomes the number of games that
 * must wait for earlier ones to be played. */
bool review_run(const char *path, const ReviewOptions *options, ReviewWatcher watch, void *context,
                int64_t *left, GError **error);
