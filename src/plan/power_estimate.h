/* What an experiment's comparisons can show, before it is played. */
#pragma once

#include "analysis/verdicts/pair_evidence.h"
#include "plan/usage.h"

typedef struct {
    Comparison pair;
    double deviation;     /* of one block's difference in the primary metric */
    int64_t pilot_blocks; /* that it was measured on; 0 if it is assumed */
    Gain gain; /* from taking luck out; `deviation` allows for the likely one. All 1 if raw. */
} Noise;

typedef struct {
    const Experiment *experiment;
    Terms terms;
    GArray *noises; /* Noise, for each comparison */
} PowerEstimate;

/* Assumes that players vary as equal ones do, that sharing a deal removes nothing, and that taking
 * luck out gains what the scoreboard says. Borrows the experiment, whose `games` must be settled.
 */
PowerEstimate *power_estimate_new(const Experiment *experiment);
void power_estimate_free(PowerEstimate *power_estimate);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PowerEstimate, power_estimate_free)

/* Takes the noise of each pair that the pilot compared in the same way over enough blocks. */
bool power_estimate_learn(PowerEstimate *power_estimate, const Store *pilot, GError **error);

/* The smallest true gap that the experiment shows with POWER_WANTED; INFINITY if none. */
double power_estimate_smallest_gap(const PowerEstimate *power_estimate, const Noise *noise);

/* The chance that the experiment shows a true gap, and the games per table for POWER_WANTED. */
double power_estimate_power(const PowerEstimate *power_estimate, const Noise *noise, double gap);
int64_t power_estimate_games_needed(const PowerEstimate *power_estimate, const Noise *noise,
                                    double gap);

/* The games per table that every comparison needs, over the range of the gains. */
Range power_estimate_games_range(const PowerEstimate *power_estimate, double gap);
