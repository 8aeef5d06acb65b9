/* The networks being trained: the expert's, then the critic.
 *
 * They play with their weights rounded to fixed point, through the product's own code, and the
 * gradient moves floating-point copies. So the released weights play exactly as they trained. */
#pragma once

#include <glib.h>

#include "games/mahjong/expert/networks.h"

enum { NETWORK_CRITIC = NETWORKS, TRAINED_NETWORKS };
enum { MAX_LAYER_INPUTS = 384 };

/* Each array of floats holds network after network, layer after layer, input after input. */
typedef struct {
    ExpertNetworks expert;
    Network networks[TRAINED_NETWORKS];
    size_t starts[TRAINED_NETWORKS], count;
    int16_t *rounded;
    float *weights;

    /* The optimiser's. The last two hold a square matrix for each layer, a row for each input. */
    int64_t steps;
    float *means, *squares;
    float *axes, *covariances;
    size_t axes_starts[TRAINED_NETWORKS][LAYERS], axes_count;
} Model;

/* With random weights. */
Model *model_new(uint64_t seed);
void model_free(Model *model);

/* A checkpoint is for this trainer on this kind of machine. */
bool model_load(Model *model, const char *path, GError **error);
bool model_save(const Model *model, const char *path, GError **error);

/* Writes the expert's weights file. */
bool model_export(const Model *model, const char *path, GError **error);

/* Zeros, one for each weight. Free with g_aligned_free(). */
float *model_new_floats(const Model *model);

/* Brings the rounded weights of `count` units of a layer up to date, from unit `first` on. */
void model_round(Model *model, int network, const Layer *layer, int first, int count);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Model, model_free)
