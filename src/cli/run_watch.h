/* Plays a runner under the user's eye: shows its progress and passes on Ctrl-C. */
#pragma once

#include "run/runner.h"

bool run_watched(Runner *runner, GError **error);
