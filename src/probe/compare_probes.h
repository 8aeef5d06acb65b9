/* Players of two probes, paired on the positions that the probes share. */
#pragma once

#include "probe/loss_pair.h"

/* For two files of which at least one is a probe's. */
bool check_both_are_probes(const Store *old, const Store *new, GError **error);

/* An array of LossPair, each of a new player (a) against an old one (b), taken as far as both have
 * graded answers. Fails with MAGURE_ERROR_INPUT, naming the cause, if the probes' losses cannot be
 * compared. The caller owns the result, which borrows the answers. */
GArray *compare_probes(const Answers *old, const Answers *new, GError **error);
