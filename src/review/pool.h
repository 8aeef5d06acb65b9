/* The threads that put games or positions before a judge. A job is read on the writer's thread,
 * judged on a worker, stored on the writer's thread again, and closed on the main context. */
#pragma once

#include "store/writer.h"

typedef struct ReviewPool ReviewPool;

typedef struct {
    int threads;
    int rollouts, exact_from; /* see ReviewSettings */
    bool skips_grades;
    bool skips_bots; /* grades only the other players */
    bool yields;     /* takes only idle cores */
} ReviewOptions;

/* What a kind of job does. `owner` is the one given to review_pool_new(). */
typedef struct {
    void *(*next)(void *owner); /* NULL while none is ready */
    WriteFunction read;         /* may be NULL */
    void (*judge)(void *job);
    WriteFunction write;

    /* Frees the job. It was not stored if there is an error, or if the pool was stopped first. */
    void (*close)(void *job, bool stored, const GError *error);
    int64_t (*backlog)(const void *owner); /* jobs that `next` has yet to give */
} ReviewSteps;

/* Borrows all three. */
ReviewPool *review_pool_new(Writer *writer, const ReviewOptions *options, const ReviewSteps *steps,
                            void *owner);

/* It must not be busy. */
void review_pool_free(ReviewPool *pool);

/* Starts what may start. The writer must have been started. */
void review_pool_proceed(ReviewPool *pool);

bool review_pool_is_busy(const ReviewPool *pool);

/* Jobs that are under way or have yet to start. */
int64_t review_pool_backlog(const ReviewPool *pool);

/* Starts no more. A job that fails does the same. */
void review_pool_stop(ReviewPool *pool);

/* Called as jobs are done. Returning false interrupts the work. */
typedef bool (*ReviewWatcher)(int64_t done, int64_t total, void *context);

/* For a pool that has the writer to itself: starts the writer, does every job that is ready, and
 * finishes the writer. An interruption fails with `advice` after the word "interrupted". */
bool review_pool_drain(ReviewPool *pool, ReviewWatcher watch, void *context, const char *advice,
                       GError **error);
