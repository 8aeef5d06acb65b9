/* How much of a result was luck, for any game that has a LuckModel.
 *
 * By the performance-difference lemma, a stretch's expected result is its value before the deal,
 * were references to play the seats whose policy is unknown, plus, for each decision of such a
 * seat, the value of its action less the mean of those that the reference draws. Luck is the real
 * result less that sum, so its mean is zero whatever the references and however few the rollouts.
 */
#pragma once

#include "games/judge.h"

/* Appends a Luck for each stretch of the record, which must replay. Appends none if a seat sees
 * what is undealt, since rollouts deal that afresh. Thread-safe. */
void luck_measure(const Record *record, const ReviewSettings *settings, GArray *luck);
