/* Printed by tools/mahjong/judge/fit.c. */
#include "games/mahjong/grades/estimates.h"

const EstimateWeights estimate_weights[SITUATIONS] = {
    /* from 631 decisions */
    {{{1.032F, 0.000F, 0.000F, 0.221F, 0.000F}, {0.051F, 0.966F, 0.000F, 0.219F, 0.000F}},
     509,
     0.31F},
    /* from 1135 decisions */
    {{{0.209F, 0.000F, 0.742F, 0.804F, 0.248F}, {0.002F, 0.210F, 0.634F, 0.627F, 0.206F}},
     213,
     0.55F},
    /* from 2835 decisions */
    {{{0.154F, 0.002F, 0.793F, 0.650F, 0.685F}, {0.000F, 0.177F, 0.680F, 0.743F, 0.703F}},
     116,
     0.53F},
    /* from 2075 decisions */
    {{{0.765F, 0.074F, 0.117F, 0.239F, 0.477F}, {0.000F, 0.873F, 0.070F, 0.113F, 0.365F}},
     272,
     0.42F},
    /* from 1514 decisions */
    {{{0.820F, 0.000F, 0.109F, 0.043F, 0.000F}, {0.215F, 0.593F, 0.040F, 0.052F, 0.000F}},
     229,
     0.10F},
    /* from 2430 decisions */
    {{{0.858F, 0.000F, 0.076F, 0.197F, 0.364F}, {0.000F, 0.917F, 0.026F, 0.094F, 0.316F}},
     304,
     0.71F},
};
