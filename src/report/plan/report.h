/* An experiment's price and reach, for people and for programs. The caller owns each result. */
#pragma once

#include "plan/designs.h"
#include "plan/power_estimate.h"
#include "report/common/output.h"

typedef struct {
    const Estimate *estimate;
    const PowerEstimate *power_estimate;
    double gap;            /* the one to find the games for; NAN if none was asked about */
    const Design *designs; /* DESIGNS of them, or NULL */
    double designs_gap;
    const Usage *rating; /* beside the designs: of rating the models instead, if the game can */

    /* What the experiment adds to the pilot's run, at so many games a table; or NULL. */
    const Estimate *remaining;
    int64_t remaining_games;
} Plan;

/* Names in data, by kind of usage and by kind of design. */
extern const char *const plan_usage_keys[USAGE_KINDS];
extern const char *const plan_design_keys[DESIGNS];

const Noise *plan_noise_at(const Plan *plan, guint index);

/* For every comparison; 0 if no gap was asked about. */
int64_t plan_games_needed(const Plan *plan);

json_t *plan_to_json(const Plan *plan);
Document *plan_to_document(const Plan *plan, ReportStyle style);
