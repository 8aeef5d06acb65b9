/* Finds what each player would ask in a game, by playing a few with bots in the models' seats and
 * making the requests of some of their decisions. Nothing is sent, and no program is started. */
#pragma once

#include "plan/usage.h"

typedef struct {
    SeatUsage players[EXPERIMENT_MOST_PLAYERS]; /* zeros for bots */
    double longest_game;                        /* in actions, over the mean */
    double reserved_per_call;                   /* the mean worst cost, in dollars */
} DryRun;

void dry_run_play(const Experiment *experiment, DryRun *dry_run);
