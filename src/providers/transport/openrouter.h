/* OpenRouter passes each call on to one of several providers, whose prices and precision differ. A
 * player must be one thing, so it keeps to one of them. */
#pragma once

#include "providers/model.h"

/* Picks from OpenRouter's list of a model's endpoints the one that the model names, or else the
 * cheapest that takes its settings. Sets `provider`, and `price` unless the user gave one. Fails
 * with MAGURE_ERROR_INPUT. */
bool openrouter_choose(Model *model, const json_t *endpoints, GError **error);
