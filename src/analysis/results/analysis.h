/* All that a run file's games say, from one pass over their tallies. */
#pragma once

#include "analysis/results/finishes.h"
#include "analysis/results/grades.h"
#include "analysis/verdicts/monitor.h"

typedef struct {
    const Store *store;
    const Experiment *experiment; /* the newest; NULL for imported games */
    Standings *standings;
    Grades *grades;
    GArray *players;         /* int: those that play, in the run's order or else most games first */
    Monitor *monitor;        /* NULL for imported games */
    int64_t *games_by_table; /* likewise */

    /* PairEvidence. In a shard or among imported games nothing was planned, so they are
     * exploratory. */
    GPtrArray *compared_pairs;

    Rating *ratings; /* for the first `rated` players */
    int rated;

    /* Among the first `leading` players, which are all of a run's; see analysis_meetings(). */
    Meetings *meetings;
    int leading;
    int *slots;
} Analysis;

/* Borrows the store. */
Analysis *analysis_new(const Store *store, GError **error);

/* The same, showing each game to `observer` in order of id, once the monitor has had it. Of the
 * analysis, only the store, the experiment and the monitor may be read by then. */
typedef void (*AnalysisObserver)(const Analysis *so_far, const GameResult *result, void *context);
Analysis *analysis_observe(const Store *store, AnalysisObserver observer, void *context,
                           GError **error);

void analysis_free(Analysis *analysis);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Analysis, analysis_free)

/* For the pair of any pair. Borrowed. */
const Meetings *analysis_meetings(const Analysis *analysis, Comparison pair);

/* Every table has all its games, or has stopped. */
bool analysis_complete(const Analysis *analysis);
