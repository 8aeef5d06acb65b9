/* Compares what the expert foresaw with what happened. */
#pragma once

#include "games/mahjong/expert/opinion.h"
#include "games/mahjong/expert/opponents.h"

enum { CALIBRATION_BINS = 8 };
enum {
    FORECAST_DEAL_IN,
    FORECAST_TENPAI,
    FORECAST_WAIT,
    FORECAST_WIN,
    FORECAST_POINTS,
    FORECAST_PLACEMENT,
    FORECASTS,
};

typedef struct {
    double count, foreseen, happened;
} CalibrationBin;

typedef struct {
    CalibrationBin bins[FORECASTS][CALIBRATION_BINS];
} Calibration;

/* Plays a started game with the expert in all four seats. */
void calibration_play(Calibration *calibration, const ExpertNetworks *networks,
                      MahjongState *state);

void calibration_add(Calibration *sum, const Calibration *part);
void calibration_print(const Calibration *calibration);
