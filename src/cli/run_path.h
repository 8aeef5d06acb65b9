/* The run file's name when --out gives none. The same command always finds the same file. */
#pragma once

#include "run/shard.h"
#include "store/store.h"

/* Whether `wanted` continues the file's experiment, and has all of its players. */
bool run_file_suits(const Store *store, const Experiment *wanted);

/* `source` is the experiment's file, or NULL. The caller owns the result. */
char *run_default_path(const Experiment *experiment, const char *source, Shard shard);

/* The same for a probe of that experiment, or for a rating. */
char *probe_default_path(const Experiment *experiment, const char *source);

/* The first, second or a later of the files that are named after the game and its players. */
char *run_numbered_path(const Experiment *experiment, int number);
