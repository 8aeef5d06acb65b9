/* A signature of how a player plays in this build: its moves and its questions in fixed games
 * against itself. It shows when a newer build's bots or prompts differ from those that began a run.
 */
#pragma once

#include "experiment/experiment.h"

/* Digests after 1, 2, 4, ... decisions, up to a fixed number. A stored one may have fewer or more,
 * and agrees if those that both have do. The caller owns the result. */
char *fingerprint_take(const Experiment *experiment, const Player *player);
