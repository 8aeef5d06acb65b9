/* A small neural network in 16-bit fixed point, with the same outputs on any processor.
 *
 * It scores several rows at once, such as the options of one decision. Each row has inputs of its
 * own, and all have some in common, which are summed only once. Two rectified hidden layers follow.
 * Unit 0 of each is always 1 and serves as the next layer's bias. */
#pragma once

#include <stddef.h>
#include <stdint.h>

enum {
    NETWORK_ONE = 1024, /* as an input or a hidden unit */
    NETWORK_WEIGHT_BITS = 12,
    NETWORK_WEIGHT_ONE = 1 << NETWORK_WEIGHT_BITS,
    NETWORK_MAX_FIRST = 128,
    NETWORK_MAX_SECOND = 64,
    NETWORK_MAX_OUTPUTS = 48,
};

/* All are multiples of 16. */
typedef struct {
    int shared_inputs, row_inputs, first, second, outputs;
} NetworkShape;

enum { LAYER_SHARED, LAYER_ROW, LAYER_SECOND, LAYER_OUTPUT, LAYERS };

typedef struct {
    int inputs, width;
    int start; /* among the network's weights */
} Layer;

typedef struct {
    Layer layers[LAYERS];
    int weight_count;
    const int16_t *weights; /* borrowed */
    bool vectors;           /* whether to use AVX2; the outputs are the same */
} Network;

/* Of one row. The trainer needs the hidden units too. */
typedef struct {
    int16_t first[NETWORK_MAX_FIRST], second[NETWORK_MAX_SECOND];
    float outputs[NETWORK_MAX_OUTPUTS];
} Activations;

Network network_new(NetworkShape shape, const int16_t *weights);

/* The weights of two neighbouring inputs lie side by side, as one instruction multiplies both. */
static inline int layer_weight_index(const Layer *layer, int input, int unit)
{
    return layer->start + (input & ~1) * layer->width + 2 * unit + (input & 1);
}

/* Runs `count` rows, each `stride` inputs after the one before. */
void network_run(const Network *network, const int16_t *shared, const int16_t *rows, size_t stride,
                 int count, Activations *activations);
