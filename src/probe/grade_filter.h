/* Picks decisions of a run by who made them and how they were graded, as in
 * "player=NAME, loss=1000+, mistake=KIND". */
#pragma once

#include "store/store.h"

typedef struct {
    int player;                   /* -1 for any */
    double least_loss, most_loss; /* NANs for any */
    bool mistakes_only;
    const char *kind; /* static; NULL for any */
} GradeFilter;

/* Reads such conditions, and returns the others for a PositionFilter; the caller owns that text.
 * `store` is NULL if the positions come from no run file, and such a condition is then an error. */
char *grade_filter_read(GradeFilter *filter, const char *conditions, const Store *store,
                        GError **error);

/* Removes the decisions that fail from `turns`, which position_filter_record() gave. */
bool grade_filter_apply(const GradeFilter *filter, const Store *store, int64_t id,
                        const StoredGame *game, GArray *turns, GError **error);
