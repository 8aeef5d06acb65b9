/* The share of a player's measured luck that is best taken out of its results: the slope of result
 * against luck, fitted on earlier blocks. A short run has few of those, so each fit is drawn toward
 * a guess. docs/methods/verdicts.md has the measurements behind the numbers. */
#pragma once

#include "games/scoreboard.h"
#include "stats/slope.h"

/* One player's past at one table, in one metric. */
typedef struct {
    const Metric *metric; /* the raw one */
    int seats_held;
    bool among_bots, among_any_bots; /* see tables.h; the first fit went by the second */
    Slope games, blocks;
} LuckHistory;

/* From 0 to 1. `table` holds the games of all the table's players, and `version` is that of the
 * fit; see adjuster.h. */
double coefficient_fit(const LuckHistory *history, const Slope *table, int version);
