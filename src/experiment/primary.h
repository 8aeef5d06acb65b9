/* What the verdicts rest on, and whether luck is measured. For this folder only. */
#pragma once

#include "experiment/experiment.h"
#include "experiment/source.h"

/* Checks `primary`, `margin` and `luck`. Where they or `pairing` are absent, gives the defaults
 * that suit the players at the tables. */
bool primary_settle(Source *source, Experiment *experiment, GError **error);

/* Defaults depend on the players, and must not change when more join: gives `wanted` what is stored
 * for whichever of these it left to them. */
void primary_keep(const Experiment *stored, Experiment *wanted);
