/* How many games and decisions a run has at each table. */
#pragma once

#include "calls/forecast.h"
#include "run/sequencer.h"

typedef struct {
    int64_t games;
    double decisions; /* that take a call, by the estimates */
} Workload;

/* For each table, its games in the sequencer's share with ids up to `last`. The caller frees the
 * result with g_free(). */
int64_t *workload_count_games(const Sequencer *sequencer, int64_t last);

/* Adds up `games`, from above. A table that has stopped counts only what it has stored. */
Workload workload_total(const Sequencer *sequencer, const int64_t *games,
                        const GameEstimate *estimates);
