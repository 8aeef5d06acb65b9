/* Raises the token caps of models whose replies need it, so that the same cut-off is not bought
 * again. One long reply that never ends raises only its own question's cap. */
#pragma once

#include "calls/retry.h"
#include "experiment/experiment.h"

typedef struct TokenCaps TokenCaps;

/* Starts from what earlier sessions learnt: `longest_replies` is store_read_longest_replies(). */
TokenCaps *token_caps_new(const Experiment *experiment, const GArray *longest_replies);
void token_caps_free(TokenCaps *caps);

/* A finished reply that needed a raised cap raises that of the later questions too. */
void token_caps_learn(TokenCaps *caps, const Request *request, const Attempt *attempt);

/* Gives a request that is about to be reserved its cap, and so its worst cost. After a cut-off that
 * is four times the last one, or as much of that as `dollars` can pay for. */
void token_caps_fit(const TokenCaps *caps, Request *request, const Retries *retries,
                    double dollars);
