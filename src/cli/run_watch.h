/* Plays a runner under the user's eye: shows its progress and passes on Ctrl-C. */
#pragma once

#include "run/runner.h"

bool run_watched(Runner *runner, GError **error);

/* The same without a word on progress, which would tell a person at the table who is deciding.
 * A run can be complete although a signal asked it to stop, so `signalled` says whether one did. */
bool run_watched_silently(Runner *runner, bool *signalled, GError **error);
