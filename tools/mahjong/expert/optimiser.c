#include "optimiser.h"

#include <math.h>

#include "games/mahjong/expert/portable_math.h"
#include "vectors.h"

/* A part of a step is this many units of one layer. */
enum { UNITS = 2 * LANES };
typedef Floats Strip[MAX_LAYER_INPUTS][2];

/* The most that 16 bits hold. */
static const float largest_weight = 7.99F;

/* to[i] = the sum over k of matrix[i * across + k * along] * from[k], for a square matrix. */
INLINED void multiply(const float *matrix, int size, int across, int along, Strip from, Strip to)
{
    enum { ROWS = 4 };

    for (int i = 0; i < size; i += ROWS) {
        Floats sums[ROWS][2] = {};

        for (int k = 0; k < size; k++) {
#pragma GCC unroll 4
            for (int row = 0; row < ROWS; row++) {
                float factor = matrix[(i + row) * across + k * along];

                sums[row][0] += factor * from[k][0];
                sums[row][1] += factor * from[k][1];
            }
        }
        memcpy(to[i], sums, sizeof sums);
    }
}

INLINED void add_to_covariance(float *covariance, int size, Strip gradient)
{
    Floats units[UNITS][MAX_LAYER_INPUTS / LANES];

    for (int i = 0; i < size; i++) {
        for (int unit = 0; unit < UNITS; unit++) {
            units[unit][i / LANES][i % LANES] = gradient[i][unit / LANES][unit % LANES];
        }
    }
    for (int i = 0; i < size; i++) {
        Floats *row = (Floats *)(covariance + i * size);

        for (int j = 0; j < size / LANES; j++) {
            Floats sum = 0.996F * row[j];

#pragma GCC unroll 16
            for (int unit = 0; unit < UNITS; unit++) {
                sum += gradient[i][unit / LANES][unit % LANES] * units[unit][j];
            }
            row[j] = sum;
        }
    }
}

CLONED static void step_units(Model *model, int network, int index, int unit,
                              float *const *gradients, int count, float rate)
{
    const Layer *layer = &model->networks[network].layers[index];
    const float *axes = model->axes + model->axes_starts[network][index];
    size_t start = model->starts[network] + layer->start + unit;
    float steps = (float)MIN(model->steps, 10000);
    float unbias = sqrtf(1 - powf(0.99F, steps)) / (1 - powf(0.9F, steps));
    Strip plain = {};
    Strip turned;

    for (int thread = 0; thread < count; thread++) {
        for (int i = 0; i < layer->inputs; i++) {
            Floats *part = (Floats *)(gradients[thread] + start + i * layer->width);

            plain[i][0] += part[0];
            plain[i][1] += part[1];
            part[0] = part[1] = (Floats){};
        }
    }
    /* The units take turns, so that only one thread writes to the covariance. */
    if (model->steps % (layer->width / UNITS) == unit / UNITS) {
        add_to_covariance(model->covariances + model->axes_starts[network][index], layer->inputs,
                          plain);
    }
    multiply(axes, layer->inputs, layer->inputs, 1, plain, turned);
    for (int i = 0; i < layer->inputs; i++) {
        float *restrict means = model->means + start + i * layer->width;
        float *restrict squares = model->squares + start + i * layer->width;
        float *restrict slopes = (float *)turned[i];

        for (int j = 0; j < UNITS; j++) {
            means[j] += 0.1F * (slopes[j] - means[j]);
            squares[j] += 0.01F * (slopes[j] * slopes[j] - squares[j]);
            slopes[j] = rate * unbias * means[j] / (sqrtf(squares[j]) + 1e-3F);
        }
    }
    multiply(axes, layer->inputs, 1, layer->inputs, turned, plain);
    for (int i = 0; i < layer->inputs; i++) {
        float *weights = model->weights + start + i * layer->width;

        for (int j = 0; j < UNITS; j++) {
            weights[j] =
                clamp_float(weights[j] + ((float *)plain[i])[j], -largest_weight, largest_weight);
        }
    }
    model_round(model, network, layer, unit, UNITS);
}

int optimiser_step_parts(const Model *model)
{
    int parts = 0;

    for (int i = 0; i < TRAINED_NETWORKS * LAYERS; i++) {
        parts += model->networks[i / LAYERS].layers[i % LAYERS].width / UNITS;
    }
    return parts;
}

void optimiser_step(Model *model, int part, float *const *gradients, int count, float rate)
{
    /* Layer by layer, so that the small ones come last and even out the threads' loads. */
    for (int i = 0; part >= 0; i++) {
        int network = TRAINED_NETWORKS - 1 - i % TRAINED_NETWORKS;
        int index = i / TRAINED_NETWORKS;
        int parts = model->networks[network].layers[index].width / UNITS;

        if (part < parts) {
            step_units(model, network, index, part * UNITS, gradients, count, rate);
        }
        part -= parts;
    }
}

INLINED float dot(const float *a, const float *b, int size)
{
    float sum = 0;

    for (int i = 0; i < size; i++) {
        sum += a[i] * b[i];
    }
    return sum;
}

/* One round of subspace iteration: multiply by the covariance, then make orthonormal again. */
CLONED static void turn_axes(float *axes, const float *covariance, int size)
{
    float trace = 1e-20F;

    for (int i = 0; i < size; i++) {
        trace += covariance[i * size + i];
    }
    for (float *axis = axes; axis < axes + size * size; axis += size) {
        float next[MAX_LAYER_INPUTS];

        /* The small multiple of itself keeps the axis of an input that is never set. */
        for (int i = 0; i < size; i++) {
            next[i] = dot(covariance + i * size, axis, size) / trace + 1e-6F * axis[i];
        }
        for (int pass = 0; pass < 2; pass++) {
            for (const float *earlier = axes; earlier < axis; earlier += size) {
                float overlap = dot(earlier, next, size);

                for (int i = 0; i < size; i++) {
                    next[i] -= overlap * earlier[i];
                }
            }
        }

        float length = sqrtf(dot(next, next, size) + 1e-36F);
        for (int i = 0; i < size; i++) {
            axis[i] = next[i] / length;
        }
    }
}

void optimiser_turn_axes(Model *model, int part)
{
    size_t start = model->axes_starts[part / LAYERS][part % LAYERS];

    if ((model->steps + 3 * part) % (model->steps < 300 ? 10 : 64) == 0) {
        turn_axes(model->axes + start, model->covariances + start,
                  model->networks[part / LAYERS].layers[part % LAYERS].inputs);
    }
}
