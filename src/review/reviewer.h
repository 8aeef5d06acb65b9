/* Puts finished games before the game's judge and stores what it finds. It works from the main
 * context, with a pool of threads. If a listener waits for the luck, each game's luck is measured
 * and stored first, and the game is graded when a thread has no luck to measure. */
#pragma once

#include "review/pool.h"

typedef struct Reviewer Reviewer;

typedef struct {
    void *context;
    void (*reviewed)(const GameResult *result, void *context); /* stored, and with its luck */
    void (*failed)(const GError *error, void *context);
} ReviewListener;

/* The listener's functions may be NULL. Borrows the writer, and the store's game and experiment. */
Reviewer *reviewer_new(const Store *store, Writer *writer, const ReviewOptions *options,
                       ReviewListener listener);

/* It must not be busy. */
void reviewer_free(Reviewer *reviewer);

/* For every finished game, once it has been given to the writer. One that is `due` is reviewed when
 * the earlier games that its references are fitted on have been added too. */
void reviewer_add(Reviewer *reviewer, const GameResult *result, bool due);

/* From now on it only grades the games whose luck is stored. */
void reviewer_stop_measuring_luck(Reviewer *reviewer);

/* Borrowed. Its backlog is the games that are due and not yet reviewed. */
ReviewPool *reviewer_pool(const Reviewer *reviewer);
