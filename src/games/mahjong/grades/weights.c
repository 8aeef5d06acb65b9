/* Printed by tools/mahjong/judge/fit.c. */
#include "games/mahjong/grades/estimates.h"

const EstimateWeights estimate_weights[SITUATIONS] = {
    /* from 495 decisions */
    {{{1.012F, 0.010F, 0.000F, 0.182F, 0.000F}, {0.059F, 0.962F, 0.000F, 0.102F, 0.000F}},
     110,
     1.02F,
     588,
     0.17F},
    /* from 910 decisions */
    {{{0.206F, 0.000F, 0.765F, 0.771F, 0.251F}, {0.002F, 0.207F, 0.650F, 0.588F, 0.242F}},
     400,
     1.22F,
     183,
     0.45F},
    /* from 2291 decisions */
    {{{0.135F, 0.021F, 0.800F, 0.693F, 0.711F}, {0.000F, 0.177F, 0.690F, 0.766F, 0.509F}},
     360,
     1.45F,
     124,
     0.56F},
    /* from 1680 decisions */
    {{{0.763F, 0.087F, 0.108F, 0.280F, 0.464F}, {0.000F, 0.880F, 0.067F, 0.142F, 0.352F}},
     130,
     1.02F,
     295,
     0.44F},
    /* from 1222 decisions */
    {{{0.781F, 0.005F, 0.129F, 0.036F, 0.000F}, {0.193F, 0.605F, 0.041F, 0.021F, 0.000F}},
     150,
     1.13F,
     263,
     0.29F},
    /* from 1991 decisions */
    {{{0.829F, 0.000F, 0.138F, 0.155F, 0.351F}, {0.000F, 0.910F, 0.066F, 0.081F, 0.388F}},
     390,
     1.11F,
     326,
     0.71F},
};
