/* A probe is an experiment that asks for single decisions. It is scheduled as games are: each
 * player that is asked has a table to itself, and a block number is a position. */
#pragma once

#include "experiment/experiment.h"

/* The experiment's players as a probe. A router is not asked, since its parts' answers give its
 * own; a part without a name gets one. The caller owns the result, which shares the positions. */
Experiment *probe_from_experiment(const Experiment *experiment, const Probe *probe, GError **error);

/* Removes from a stored form the keys that only matter where games are played. */
void probe_drop_game_keys(json_t *stored);

/* For experiment_extend(): `joined` becomes the larger of the two in each respect, and borrows its
 * positions. Appends a line if the positions that both have differ, or if only one is a rating. */
void probe_join(const Probe *stored, const Probe *wanted, Probe *joined, GString *conflicts);

typedef struct {
    int first, then;
    double threshold;
} Routing;

/* False unless the player is a router of named players. */
bool experiment_routing(const Experiment *experiment, int player, Routing *routing);
