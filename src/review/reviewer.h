/* Puts finished games before the game's judge and stores what it finds. It works from the main
 * context, with threads of its own. */
#pragma once

#include "store/writer.h"

typedef struct Reviewer Reviewer;

typedef struct {
    int threads;
    int rollouts, exact_from; /* see ReviewSettings */
    bool skips_grades;
    bool yields; /* takes only idle cores */
} ReviewOptions;

typedef struct {
    void *context;
    void (*reviewed)(const GameResult *result, void *context); /* stored, and with its luck */
    void (*failed)(const GError *error, void *context);
} ReviewListener;

/* Borrows the writer, and the store's game and experiment. */
Reviewer *reviewer_new(const Store *store, Writer *writer, const ReviewOptions *options,
                       ReviewListener listener);

/* It must not be busy. */
void reviewer_free(Reviewer *reviewer);

/* For every finished game, once it has been given to the writer. One that is `due` is reviewed when
 * the earlier games that its references are fitted on have been added too. */
void reviewer_add(Reviewer *reviewer, const GameResult *result, bool due);

/* Starts what may start. The writer must have been started. */
void reviewer_proceed(Reviewer *reviewer);

bool reviewer_is_busy(const Reviewer *reviewer);

/* Games that are due and not yet reviewed. */
int64_t reviewer_backlog(const Reviewer *reviewer);

/* Starts no more. */
void reviewer_stop(Reviewer *reviewer);
