#include "model.h"

#include <math.h>

#include "base/error.h"
#include "critic.h"

float *model_new_floats(const Model *model)
{
    return g_aligned_alloc0(model->count, sizeof(float), 64);
}

void model_round(Model *model, int network, const Layer *layer, int first, int count)
{
    const float *weights = model->weights + model->starts[network] + layer->start;
    int16_t *rounded = model->rounded + model->starts[network];

    for (int input = 0; input < layer->inputs; input++) {
        for (int unit = first; unit < first + count; unit++) {
            float weight = weights[input * layer->width + unit] * NETWORK_WEIGHT_ONE;

            rounded[layer_weight_index(layer, input, unit)] =
                (int16_t)(weight + copysignf(0.5F, weight));
        }
    }
}

static void round_all(Model *model)
{
    for (int i = 0; i < TRAINED_NETWORKS * LAYERS; i++) {
        const Layer *layer = &model->networks[i / LAYERS].layers[i % LAYERS];

        model_round(model, i / LAYERS, layer, 0, layer->width);
    }
}

/* The axes start as the inputs themselves. */
static void start_axes(Model *model)
{
    for (int i = 0; i < TRAINED_NETWORKS * LAYERS; i++) {
        int size = model->networks[i / LAYERS].layers[i % LAYERS].inputs;

        g_assert(size <= MAX_LAYER_INPUTS);
        model->axes_starts[i / LAYERS][i % LAYERS] = model->axes_count;
        model->axes_count += size * size;
    }
    model->axes = g_aligned_alloc0(model->axes_count, sizeof(float), 64);
    model->covariances = g_aligned_alloc0(model->axes_count, sizeof(float), 64);
    for (int i = 0; i < TRAINED_NETWORKS * LAYERS; i++) {
        int size = model->networks[i / LAYERS].layers[i % LAYERS].inputs;

        for (int input = 0; input < size; input++) {
            model->axes[model->axes_starts[i / LAYERS][i % LAYERS] + input * size + input] = 1;
        }
    }
}

static void randomise(float *weights, const Layer layers[LAYERS], Rng *rng)
{
    /* About 100 inputs are set at once, and outputs start near zero. */
    const double spans[LAYERS] = {0.25, 0.25, sqrt(12.0 / layers[LAYER_SECOND].inputs), 0.05};

    for (int index = 0; index < LAYERS; index++) {
        for (int i = 0; i < layers[index].inputs * layers[index].width; i++) {
            weights[layers[index].start + i] = (float)((rng_real(rng) - 0.5) * spans[index]);
        }
    }
}

Model *model_new(uint64_t seed)
{
    Model *model = g_new0(Model, 1);
    Rng rng = rng_new(seed);

    model->count =
        expert_networks_new(NULL).weight_count + network_new(critic_shape, NULL).weight_count;
    model->rounded = g_aligned_alloc0(model->count, sizeof *model->rounded, 64);
    model->weights = model_new_floats(model);
    model->means = model_new_floats(model);
    model->squares = model_new_floats(model);
    model->expert = expert_networks_new(model->rounded);
    memcpy(model->networks, model->expert.of, sizeof model->expert.of);
    model->networks[NETWORK_CRITIC] =
        network_new(critic_shape, model->rounded + model->expert.weight_count);
    for (int i = 0; i < TRAINED_NETWORKS; i++) {
        model->starts[i] = model->networks[i].weights - model->rounded;
        randomise(model->weights + model->starts[i], model->networks[i].layers, &rng);
    }
    round_all(model);
    start_axes(model);
    return model;
}

void model_free(Model *model)
{
    g_aligned_free(model->rounded);
    g_aligned_free(model->weights);
    g_aligned_free(model->means);
    g_aligned_free(model->squares);
    g_aligned_free(model->axes);
    g_aligned_free(model->covariances);
    g_free(model);
}

enum { CHECKPOINT_PARTS = 5 };

typedef struct {
    struct {
        float *floats;
        size_t size;
    } parts[CHECKPOINT_PARTS]; /* after the count of steps */
    size_t size;
} Checkpoint;

static Checkpoint checkpoint_of(const Model *model)
{
    size_t weights = model->count * sizeof(float);
    size_t axes = model->axes_count * sizeof(float);

    return (Checkpoint){
        .parts = {{model->weights, weights},
                  {model->means, weights},
                  {model->squares, weights},
                  {model->axes, axes},
                  {model->covariances, axes}},
        .size = sizeof model->steps + 3 * weights + 2 * axes,
    };
}

bool model_load(Model *model, const char *path, GError **error)
{
    Checkpoint checkpoint = checkpoint_of(model);
    g_autofree char *bytes = NULL;
    size_t size;

    if (!g_file_get_contents(path, &bytes, &size, error)) {
        return false;
    }
    if (size != checkpoint.size) {
        return fail_input(error, "%s is not a checkpoint of these networks", path);
    }
    memcpy(&model->steps, bytes, sizeof model->steps);
    for (size_t i = 0, at = sizeof model->steps; i < CHECKPOINT_PARTS; i++) {
        memcpy(checkpoint.parts[i].floats, bytes + at, checkpoint.parts[i].size);
        at += checkpoint.parts[i].size;
    }
    round_all(model);
    return true;
}

bool model_save(const Model *model, const char *path, GError **error)
{
    Checkpoint checkpoint = checkpoint_of(model);
    g_autoptr(GString) bytes = g_string_new_len((const char *)&model->steps, sizeof model->steps);

    for (int i = 0; i < CHECKPOINT_PARTS; i++) {
        g_string_append_len(bytes, (const char *)checkpoint.parts[i].floats,
                            checkpoint.parts[i].size);
    }
    return g_file_set_contents(path, bytes->str, bytes->len, error);
}

bool model_export(const Model *model, const char *path, GError **error)
{
    return g_file_set_contents(path, (const char *)model->rounded,
                               model->expert.weight_count * sizeof *model->rounded, error);
}
