/* Keeps a session's games moving: starts them, plays them in batches on worker threads, hands their
 * questions to the caller, and stores what finishes. runner.c makes and frees its parts. */
#pragma once

#include "calls/caller.h"
#include "probe/live.h"
#include "review/reviewer.h"
#include "run/admission.h"
#include "run/answer_check.h"

typedef struct {
    const Experiment *experiment;
    const GameEstimate *estimates; /* one for each table */
    int threads;
    int64_t ruleset;
    bool calls_models;

    Forecast *forecast;
    Sequencer *sequencer;
    Admission *admission;
    AnswerCheck *answer_check;
    Writer *writer;
    Caller *caller;
    Reviewer *reviewer;  /* NULL unless the run measures luck */
    LiveProbe *probe;    /* NULL unless it is one */
    ReviewPool *reviews; /* the one's or the other's, if it judges as it goes */

    GThreadPool *workers;
    GHashTable *waiting;  /* matches that have asked */
    GPtrArray *paused;    /* matches at tables that have stopped, perhaps only for now */
    int playing, storing; /* batches */
    int batch_size;
    int64_t decisions, replayed;

    int stopping; /* read by the workers */
    bool done, interrupted, answers_spoiled;
    GError *reason;
} PlayLoop;

/* Runs the main context until nothing is under way and nothing more can start. */
void play_loop_run(PlayLoop *loop);

/* The rest are callbacks for the loop's parts, and take the loop as their context. */

/* Starts nothing more. Only the first reason is kept; it is NULL when the run is done. */
void play_loop_stop(const GError *reason, void *context);

/* Call this after anything that may let more work start. */
void play_loop_proceed(void *context);

void play_loop_add_finished(const GameResult *result, void *context);
void play_loop_add_reviewed(const GameResult *result, void *context);

/* For a match whose seats all have their replies. */
void play_loop_resume(Match *match, void *context);
