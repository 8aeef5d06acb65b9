/* Takes positions from the games of a run file. */
#pragma once

#include "games/position_filter.h"
#include "probe/grade_filter.h"

typedef struct {
    const PositionFilter *filter;
    const GradeFilter *grades;
    uint64_t seed;
    int count;
    int game; /* 0 for all */
    int turn; /* of that game, in place of a count; may be 0 */
} PositionSample;

/* Appends at least one Position. A larger count gives the same ones first. */
bool positions_sample(const Store *store, const PositionSample *sample, GPtrArray *positions,
                      GError **error);
