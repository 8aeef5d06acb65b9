/* An experiment's settings as reports show them. People publish reports, so nothing here gives
 * away where things are on their machine. */
#pragma once

#include "experiment/experiment.h"

/* experiment_to_json() without secrets or folders; see player_redact(). The caller
 * owns the result. */
json_t *settings_for_publishing(const Experiment *experiment);

/* Appends a setting on one line, leaving out what says nothing of the play. */
void settings_describe(GString *out, const json_t *value);

/* Such as "method: basic -> computed", with the settings of a router's parts too; empty if none
 * differs. The caller owns the result. */
char *settings_describe_changes(const Experiment *before, const char *old_name,
                                const Experiment *after, const char *new_name);
