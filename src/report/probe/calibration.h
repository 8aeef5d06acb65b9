/* Each model's confidence against its grades, for a probe or a reviewed run. */
#pragma once

#include "analysis/results/calibration.h"
#include "report/common/page.h"

/* Adds a player to the report's "calibration", unless it has no samples. Sorts them. */
void calibration_write(const Game *game, const char *name, GArray *samples, json_t *report);

/* The same for every player of a run. */
bool calibration_write_run(const Store *store, json_t *report, GError **error);

void calibration_draw(const Page *page, const json_t *report);
