/* The inputs beyond the basic ones: the calculator's values, the estimates of the opponents, and
 * what points mean for placement. */
#pragma once

#include "games/mahjong/expert/analysis.h"

/* Needs the analysis's candidates, opponents and solo values. */
void full_inputs_write(Analysis *analysis);
