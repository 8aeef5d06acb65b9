/* The command line of a command that takes an experiment: a file, or a game and its players, with
 * flags that replace the file's keys (--games, --seed, --budget, ... and each rule option). */
#pragma once

#include "cli/command.h"
#include "experiment/experiment.h"

/* For Command.arguments. */
#define EXPERIMENT_ARGUMENTS "EXPERIMENT.yaml | GAME PLAYER..."

/* Takes the place of command_parse(): parses the command's own `flags` along with the shared ones,
 * and reads the experiment. `*path` becomes the file's path, or NULL if there is no file; `path`
 * may be NULL. The caller owns both results. */
Experiment *experiment_flags_parse(const Command *command, char **arguments,
                                   const GOptionEntry *flags, char **path, GError **error);

/* The first half of that, for a command that makes its own experiment: returns from one to `most`
 * arguments, and adds the shared flags that were given to `overrides`. One of `flags` hides the
 * shared flag of the same name. */
GStrv experiment_flags_collect(const Command *command, char **arguments, const GOptionEntry *flags,
                               int most, json_t *overrides, GError **error);

/* The second half. */
Experiment *experiment_flags_read(const Command *command, char **operands, const json_t *overrides,
                                  GError **error);

/* Tells the user each host, key variable and program that the experiment's players reach. A file
 * may come from a stranger, so this goes before any of them is used. */
void experiment_announce(const Experiment *experiment);
