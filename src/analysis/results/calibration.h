/* How well a model's confidence foretells that its move is right: graded as losing nothing. */
#pragma once

#include "stats/clusters.h"
#include "store/reviews.h"

enum { CALIBRATION_BINS = 5 };

typedef struct {
    double confidence; /* the mean */
    ClusterMean right, loss;
} CalibrationBin;

typedef struct {
    CalibrationBin whole;
    CalibrationBin bins[CALIBRATION_BINS]; /* of equal width, from no confidence up */
    double error; /* the mean gap between a bin's confidence and its share of right moves */
    double brier;
    double auc; /* the chance that a right move had more confidence than a wrong one, or NAN */
} Calibration;

/* Sorts the samples, of which there must be at least one. */
Calibration calibration_measure(const Game *game, GArray *samples);

/* Where a loss lies. */
Bounds loss_bounds(const Game *game);
