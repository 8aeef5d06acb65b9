#include "games/mahjong/expert/networks.h"

#include "base/assets.h"
#include "games/mahjong/expert/analysis.h"

const NetworkShape expert_shapes[NETWORKS] = {
    [NETWORK_OPPONENT] = {OPPONENT_SHARED_INPUTS, OPPONENT_ROW_INPUTS, 64, 64, 48},
    [NETWORK_POLICY] = {TABLE_INPUTS, MOVE_INPUTS, 128, 32, 16},
    [NETWORK_VALUE] = {TABLE_INPUTS, SCORED_MOVE_INPUTS, 128, 32, 16},
    [NETWORK_QUICK] = {BASIC_TABLE_INPUTS, BASIC_MOVE_INPUTS, 64, 16, 16},
};

ExpertNetworks expert_networks_new(const int16_t *weights)
{
    ExpertNetworks networks = {};

    for (int i = 0; i < NETWORKS; i++) {
        networks.of[i] =
            network_new(expert_shapes[i], weights != NULL ? weights + networks.weight_count : NULL);
        networks.weight_count += networks.of[i].weight_count;
    }
    return networks;
}

static void *load_networks(G_GNUC_UNUSED void *unused)
{
    static ExpertNetworks networks;
    size_t size;
    const char *bytes = asset_get("games/mahjong/expert/weights.bin", &size);

    /* A copy, because an asset is not aligned to the cache's lines. */
    networks = expert_networks_new(memcpy(g_aligned_alloc(size, 1, 64), bytes, size));
    g_assert(size == networks.weight_count * sizeof(int16_t));
    return &networks;
}

const ExpertNetworks *expert_networks(void)
{
    static GOnce once = G_ONCE_INIT;

    return g_once(&once, load_networks, NULL);
}
