/* Printed by tools/mahjong/judge/fit.c. */
#include "games/mahjong/grades/estimates.h"

const EstimateWeights estimate_weights[SITUATIONS] = {
    {{{0.3F, 0, 0.3F, 0, 0.5F}, {0, 0.3F, 0.3F, 0, 0.5F}}, 80, 0.3F},
    {{{0.3F, 0, 0.5F}, {0, 0.3F, 0.5F}}, 80, 0.3F},
    {{{0.6F, 0, 0.5F}, {0, 0.6F, 0.5F}}, 150, 0.3F},
    {{{0.6F, 0, 0.5F}, {0, 0.6F, 0.5F}}, 150, 0.3F},
    {{{0.6F, 0, 0.5F}, {0, 0.6F, 0.5F}}, 150, 0.3F},
};
