/* A worker thread's unit of work: matches to advance. Quick games go many at a time, so that
 * handing them over costs less than playing them. */
#pragma once

#include "play/match.h"
#include "store/games.h"

typedef struct {
    ScheduledGame scheduled;
    History *history; /* owned; may be NULL */
} NewGame;

/* Owns all of its contents; the caller may take any of the results. */
typedef struct {
    const Experiment *experiment;
    GArray *new_games; /* NewGame */
    Match *resumed;    /* may be NULL */

    GPtrArray *finished; /* GameRow */
    GPtrArray *waiting;  /* Match */
    GArray *decisions;   /* DecisionRow */
    GError *error;
    double seconds;
} Batch;

Batch *batch_new(const Experiment *experiment);
void batch_free(Batch *batch);

/* Starts no more new games once `*cancelled`, an atomic, is set. */
void batch_play(Batch *batch, const int *cancelled);
