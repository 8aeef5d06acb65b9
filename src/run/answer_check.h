/* Stops a run in which a player's first answers are nearly all invalid: that is a fault of the
 * set-up, which would burn the budget and then pass for weak play. */
#pragma once

#include "store/calls.h"

typedef struct AnswerCheck AnswerCheck;

/* Answers from earlier sessions count, short of stopping the run by themselves. Borrows
 * the store's experiment. */
AnswerCheck *answer_check_new(const Store *store, GError **error);
void answer_check_free(AnswerCheck *answer_check);

/* Fails with MAGURE_ERROR_STOPPED. */
bool answer_check_add(AnswerCheck *answer_check, const DecisionRow *decision, GError **error);
