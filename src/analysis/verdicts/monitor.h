/* The verdicts of a run as its games come in. The runner and the report both use this, so they
 * agree.
 *
 * The plan is a function of the revisions alone. The first fixes the primary metric, the margin,
 * its comparisons and their looks; more games change none of that; comparisons that a later
 * revision adds form a set of their own.
 *
 * A comparison keeps the version of the verdict rules that its revision has. Which games count, and
 * when the run is over, follow the newest revision's, under which the latest games were played. */
#pragma once

#include "analysis/verdicts/stopping.h"

typedef struct Monitor Monitor;

/* Borrows the revisions (Experiment, oldest first; at least one). */
Monitor *monitor_new(const GPtrArray *revisions);
void monitor_free(Monitor *monitor);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Monitor, monitor_free)

/* Takes each table's games in order of id. Any but the table's next one is ignored, so that
 * verdicts rest on the unbroken start of each table's games. So is one that lacks its review, if
 * they rest on luck. */
void monitor_add(Monitor *monitor, const GameResult *result);

/* Under the first rules all tables went in one order, and verdicts end at the first gap in it. Such
 * a run is only read, never played, so its reader asks this before it adds a game. */
bool monitor_waits_for_earlier(const Monitor *monitor, const GameResult *result);

/* Whether there are comparisons, and a block has come after which each had its verdict. */
bool monitor_decided(const Monitor *monitor);

/* Under the first rules, `stop: decided` then ended the whole run for good. */
bool monitor_has_ended(const Monitor *monitor);

/* Borrowed. */
Stopping *monitor_stopping(const Monitor *monitor);

/* Whether the table has played all its games, or needs no more for now. */
bool monitor_table_is_done(const Monitor *monitor, int table);

/* A few words in English for the progress line, not yet made safe for a terminal; empty before the
 * first block. The caller owns the result. */
char *monitor_standing(const Monitor *monitor);

/* Borrowed: a PairEvidence for each of the newest revision's comparisons, in their order. */
const GPtrArray *monitor_pairs(const Monitor *monitor);

/* The games in the whole blocks taken, and in the whole schedule. */
int64_t monitor_games_counted(const Monitor *monitor);
int64_t monitor_games_scheduled(const Monitor *monitor);
