/* From a mean loss on a rating set to a forecast of real games. The curves were fitted on test
 * players by tools/rating, and come with how far they were seen to miss. */
#pragma once

#include "experiment/experiment.h"
#include "stats/clusters.h"

enum { CURVE_MOST_POINTS = 32 };

/* Straight lines between points, in order of loss. Beyond the ends the last line goes on. */
typedef struct {
    int count; /* 0 if the game has no such curve */
    struct {
        double loss, value;

        /* What an interval needs besides the luck of the positions, to hold players' real results.
         * It needs less once their habits are allowed for. */
        double miss, miss_with_habits;
    } points[CURVE_MOST_POINTS];
    Interval limits; /* of the value */
} LossCurve;

typedef struct {
    int version, judge_version;
    int rollouts, exact_from;  /* for positions that come without values; see ReviewSettings */
    double decisions_per_game; /* of one seat */
    double most_loss;          /* of an answer, times its position's weight */
    double margin;             /* the gap in mean loss that counts as equivalent */
    Interval tested_losses;    /* the test players' */
    LossCurve rating, placement;
} RatingScale;

/* NULL for a game that cannot be rated. Static. */
const RatingScale *rating_scale_find(const Game *game);

/* NULL unless the experiment is a rating on this build's set. */
const RatingScale *rating_scale_of(const Experiment *experiment);

double loss_curve_value(const LossCurve *curve, double loss);

/* The value, with an interval that holds both the loss's and the curve's miss. It has none, and so
 * NANs, where the loss has none. `habits` is what the player's habits add to the value, or NAN if
 * that is unknown. */
ClusterMean loss_curve_forecast(const LossCurve *curve, ClusterMean loss, double habits);

/* How far one player's value is above another's, with an interval that allows for the curve's miss
 * for both. Its loss is higher by `gap`, and its habits add `habits` more, which may be NAN.
 * `middle` lies between their losses. */
ClusterMean loss_curve_lead(const LossCurve *curve, double middle, ClusterMean gap, double habits);
