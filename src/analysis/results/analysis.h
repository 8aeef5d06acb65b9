/* All that a run file's games say, from one pass over their tallies. */
#pragma once

#include "analysis/results/finishes.h"
#include "analysis/results/rank_order.h"
#include "analysis/results/standings.h"
#include "analysis/verdicts/monitor.h"

/* Imported games may have thousands of players. The most active are ranked. */
enum { MOST_IMPORTED_RANKED = 30 };

typedef struct {
    const Store *store;
    const Experiment *experiment; /* the newest; NULL for imported games */
    Standings *standings;
    GArray *players;         /* int: those that play, in the run's order or else most games first */
    Monitor *monitor;        /* NULL for imported games */
    int64_t *games_by_table; /* likewise */

    /* PairEvidence. In a shard or among imported games nothing was planned, so they are
     * exploratory. */
    GPtrArray *compared_pairs;
    GPtrArray *unsorted_pairs; /* the same as they were before analysis_sort_by_rank(), or NULL */

    RankOrder *order;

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

/* Puts `players` and `ratings` in the order of rank, and `compared_pairs` too within each set. Call
 * it once at most. */
void analysis_sort_by_rank(Analysis *analysis);

/* Whether side b is to be named first: once sorted, that is the winner, or else the higher ranked.
 */
bool analysis_reverses(const Analysis *analysis, const PairEvidence *evidence);

void analysis_free(Analysis *analysis);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Analysis, analysis_free)

/* How the two players of any comparison finished against each other. Borrowed. */
const Meetings *analysis_meetings(const Analysis *analysis, Comparison pair);

/* Every table has all its games, or has stopped. */
bool analysis_complete(const Analysis *analysis);
