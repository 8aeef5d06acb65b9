/* The expert's networks. A weights file is their 16-bit weights, little-endian, in this order. */
#pragma once

#include "games/mahjong/expert/network.h"

enum {
    NETWORK_OPPONENT, /* see opponents.h */
    NETWORK_POLICY,   /* scores moves; see policy.h */
    NETWORK_VALUE,    /* foresees how the hand ends after each move */
    NETWORK_QUICK,    /* copies the policy from the basic inputs */
    NETWORKS,
};

extern const NetworkShape expert_shapes[NETWORKS];

typedef struct {
    Network of[NETWORKS];
    size_t weight_count;
} ExpertNetworks;

/* Borrows the weights. With NULL it only counts them. */
ExpertNetworks expert_networks_new(const int16_t *weights);

/* With the built-in weights. Static. */
const ExpertNetworks *expert_networks(void);
