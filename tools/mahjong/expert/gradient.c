#include "gradient.h"

#include <string.h>

#include "vectors.h"

/* Lists the inputs that are not zero, without a branch that would often be mispredicted. */
INLINED int list_set(const int16_t *inputs, int count, uint16_t *list)
{
    size_t found = 0;

    for (int first = 0; first < count; first += 4) {
#pragma GCC unroll 4
        for (int i = first; i < first + 4; i++) {
            list[found] = i;
            found += inputs[i] != 0;
        }
    }
    return (int)found;
}

/* Adds to a layer's gradient and, if `back` is given, sets the slopes of the units before it. */
INLINED void back_through(const Layer *layer, int vectors, const float *weights, float *gradient,
                          const int16_t *inputs, const Floats *restrict slopes, float *back)
{
    uint16_t set[MAX_LAYER_INPUTS];
    int count = list_set(inputs, layer->inputs, set);

    for (int i = 0; i < count; i++) {
        size_t at = layer->start + (size_t)set[i] * layer->width;
        Floats *restrict sums = (Floats *)(gradient + at);
        float input = (float)inputs[set[i]] * (1.F / NETWORK_ONE);
        Floats total = {};

#pragma GCC unroll 16
        for (int j = 0; j < vectors; j++) {
            sums[j] += input * slopes[j];
            total += back != NULL ? ((const Floats *)(weights + at))[j] * slopes[j] : (Floats){};
        }
        if (back != NULL) {
            total += __builtin_shufflevector(total, total, 4, 5, 6, 7, 0, 1, 2, 3);
            total += __builtin_shufflevector(total, total, 2, 3, 0, 1, 6, 7, 4, 5);
            back[set[i]] = set[i] == 0 ? 0 : total[0] + total[1]; /* unit 0 is the constant */
        }
    }
}

/* The common widths get loops of a fixed length. */
INLINED void back_layer(const Layer *layer, const float *weights, float *gradient,
                        const int16_t *inputs, const Floats *slopes, float *back)
{
    switch (layer->width) {
    case 128:
        back_through(layer, 128 / LANES, weights, gradient, inputs, slopes, back);
        break;
    case 64:
        back_through(layer, 64 / LANES, weights, gradient, inputs, slopes, back);
        break;
    case 32:
        back_through(layer, 32 / LANES, weights, gradient, inputs, slopes, back);
        break;
    default:
        back_through(layer, layer->width / LANES, weights, gradient, inputs, slopes, back);
    }
}

CLONED static void add_rows(const Layer *layers, const float *weights, float *gradient,
                            const int16_t *shared, const RowSlopes *rows, int count)
{
    Floats common[NETWORK_MAX_FIRST / LANES] = {};

    for (const RowSlopes *row = rows; row < rows + count; row++) {
        Floats outputs[NETWORK_MAX_FIRST / LANES] = {};
        Floats second[NETWORK_MAX_FIRST / LANES] = {};
        Floats first[NETWORK_MAX_FIRST / LANES] = {};

        memcpy(outputs, row->slopes, sizeof row->slopes);
        back_layer(&layers[LAYER_OUTPUT], weights, gradient, row->activations->second, outputs,
                   (float *)second);
        back_layer(&layers[LAYER_SECOND], weights, gradient, row->activations->first, second,
                   (float *)first);
        back_layer(&layers[LAYER_ROW], weights, gradient, row->inputs, first, NULL);
        for (int i = 0; i < NETWORK_MAX_FIRST / LANES; i++) {
            common[i] += first[i];
        }
    }
    back_layer(&layers[LAYER_SHARED], weights, gradient, shared, common, NULL);
}

void gradient_add(float *gradient, const Model *model, int network, const int16_t *shared,
                  const RowSlopes *rows, int count)
{
    size_t start = model->starts[network];

    if (count > 0) {
        add_rows(model->networks[network].layers, model->weights + start, gradient + start, shared,
                 rows, count);
    }
}
