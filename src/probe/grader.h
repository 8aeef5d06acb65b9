/* Grades the moves that a probe's players chose. */
#pragma once

#include "probe/answers.h"
#include "review/pool.h"

typedef struct Grader Grader;

typedef struct {
    void *context;
    void (*graded)(void *context); /* may be NULL, as may the next */
    void (*failed)(const GError *error, void *context);
} GraderListener;

/* Adds the grades to `answers` as they are stored. An effort that `options` leaves at 0 follows the
 * grades that are there, and any other has all moves graded again. So has a new version of the
 * judge, unless the probe is complete. Borrows the answers and the writer. */
Grader *grader_new(Answers *answers, Writer *writer, const ReviewOptions *options,
                   GraderListener listener);
void grader_free(Grader *grader);

/* For a position that has gained an answer. */
void grader_add(Grader *grader, int position);

/* Borrowed. */
ReviewPool *grader_pool(const Grader *grader);

/* Grades all that a probe's file lacks. The watcher counts positions. What is done stays stored if
 * it is interrupted. */
bool grading_run(const char *path, const ReviewOptions *options, ReviewWatcher watch, void *context,
                 GError **error);
