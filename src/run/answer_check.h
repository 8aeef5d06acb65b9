/* Stops a run in which a player's first answers are nearly all invalid: that is a fault of the
 * set-up, which would burn the budget and then pass for weak play. Those answers are discarded, so
 * that after a cure the run gives what a fresh one would. */
#pragma once

#include "store/calls.h"

typedef struct AnswerCheck AnswerCheck;

/* Answers from earlier sessions count. Borrows the store's experiment. */
AnswerCheck *answer_check_new(const Store *store, GError **error);
void answer_check_free(AnswerCheck *answer_check);

void answer_check_add(AnswerCheck *answer_check, const DecisionRow *decision);

/* Fails with MAGURE_ERROR_STOPPED and the likely cure, from when one player has given too many. */
bool answer_check_passes(const AnswerCheck *answer_check, GError **error);

/* After it has failed: discards the answers of that player, and of any other that looks like
 * failing next. No writer may be using the store. */
bool answer_check_discard(const AnswerCheck *answer_check, Store *store, GError **error);

/* The players whose settings may change, since all that they shaped has been discarded. */
bool answer_check_find_curable(const Store *store, PlayerSet *curable, GError **error);
