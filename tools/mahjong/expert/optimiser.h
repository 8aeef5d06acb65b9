/* Moves the weights along the gradient.
 *
 * A layer's inputs are strongly correlated, which slows plain Adam down. So Adam runs along the
 * principal axes of each layer's past gradients instead (SOAP, on the side of the inputs only).
 * Both jobs come in numbered parts that may run on different threads at once. */
#pragma once

#include "model.h"

int optimiser_step_parts(const Model *model);

/* One step along the sum of `count` gradients, which it zeros. Raise `steps` first. */
void optimiser_step(Model *model, int part, float *const *gradients, int count, float rate);

enum { OPTIMISER_AXES_PARTS = TRAINED_NETWORKS * LAYERS };

/* Call it between steps: now and then it brings one layer's axes up to date. It changes no weight,
 * so other threads may play meanwhile. */
void optimiser_turn_axes(Model *model, int part);
