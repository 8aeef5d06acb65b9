/* One session of a run: plays the games that the run file lacks. Matches advance on worker threads;
 * the default main context does only I/O and bookkeeping. */
#pragma once

#include "calls/caller.h"
#include "run/workload.h"

typedef struct Runner Runner;

typedef struct {
    int threads;
    Shard shard;
    double budget;                 /* dollars for this run file, over all its sessions */
    const GameEstimate *estimates; /* one for each table */
    int pause_after;               /* games, rounded up to whole blocks; 0 for no pause */
    const Wave *wave;              /* may be NULL */
    double patience;               /* seconds that a call may keep failing */
    bool anyway; /* no early stop for invalid answers, or for a block that costs too much */
    int rollouts, exact_from; /* for a probe's grades; see ReviewSettings */
} RunnerOptions;

/* Reads how far the run has got. The store must be open for writing, and is the runner's to use
 * until runner_play() returns. */
Runner *runner_new(Store *store, const RunnerOptions *options, GError **error);
void runner_free(Runner *runner);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Runner, runner_free)

/* Runs the main context until the run is complete. Otherwise it fails with the reason, after
 * storing every answer that was in flight. Call it once. */
bool runner_play(Runner *runner, GError **error);

/* Starts nothing more, and lets the calls in flight finish. */
void runner_interrupt(Runner *runner);

/* The same, but gives those calls up. */
void runner_abandon(Runner *runner);

typedef struct {
    const char *unit; /* what "games" are */
    int64_t games, unreviewed;
    int64_t decisions; /* that took a call, in this session */
    int64_t replayed;  /* from stored replies, which takes no time */
    int64_t scheduled; /* the share's games, be they needed or not */
    Workload due;      /* before a pause, at the tables that have not stopped */
    CallerLoad calls;
    double dollars, dollars_to_finish;
} RunnerProgress;

RunnerProgress runner_progress(const Runner *runner);

/* See monitor_standing(). */
char *runner_standing(const Runner *runner);
