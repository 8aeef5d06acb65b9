/* Tries the stopping rule on the test players' real games and answers, drawn again with
 * replacement. */
#pragma once

#include "probe/rating_scale.h"

typedef struct Trials Trials;

/* From the rows of `rating_tool games` and `rating_tool losses`, which it borrows. */
Trials *trials_new(const RatingScale *scale, const json_t *games, const json_t *losses);
void trials_free(Trials *trials);

int trials_count_experiments(void);

/* Runs one of the experiments, and says what it found. Thread-safe; the caller owns the result. */
char *trials_run(const Trials *trials, int experiment);
