/* Backpropagation. A slope is the direction in which an output should move. */
#pragma once

#include "model.h"

typedef struct {
    const int16_t *inputs;
    const Activations *activations;
    float slopes[NETWORK_MAX_OUTPUTS];
} RowSlopes;

/* Adds to `gradient`, which is laid out as the model's weights, for rows that ran together. */
void gradient_add(float *gradient, const Model *model, int network, const int16_t *shared,
                  const RowSlopes *rows, int count);
