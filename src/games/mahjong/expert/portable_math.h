/* Exponentials and logarithms from IEEE 754's basic operations. The C library's differ between
 * systems in their last bits, which could change a move. */
#pragma once

#include <stdint.h>
#include <string.h>

static inline float clamp_float(float value, float least, float most)
{
    float raised = value > least ? value : least;

    return raised < most ? raised : most;
}

/* Within 1 part in 10,000, for arguments from -30 to 30; others count as those. */
static inline float portable_exp(float x)
{
    float power = clamp_float(x, -30, 30) * 1.442695F;
    int whole = (int)(power + 64.5F) - 64;
    float rest = (power - (float)whole) * 0.6931472F;
    uint32_t bits = (uint32_t)(whole + 127) << 23;
    float scale;

    memcpy(&scale, &bits, sizeof scale);
    return scale * (1 + rest * (1 + rest * (0.5F + rest * (1.F / 6 + rest * (1.F / 24)))));
}

/* Within 0.0002, for a positive argument. */
static inline float portable_log(float x)
{
    uint32_t bits;
    float fraction;

    memcpy(&bits, &x, sizeof bits);

    int whole = (int)(bits >> 23) - 127;
    bits = (bits & 0x7fffff) | 0x3f800000;
    memcpy(&fraction, &bits, sizeof fraction);

    float z = (fraction - 1) / (fraction + 1);
    return (float)whole * 0.6931472F + 2 * z * (1 + z * z * (1.F / 3 + z * z * 0.2F));
}

static inline float logistic(float x)
{
    return 1 / (1 + portable_exp(-x));
}

/* Turns scores into chances that add up to 1, in place. */
static inline void softmax(float *scores, int count)
{
    float highest = scores[0];
    float total = 0;

    for (int i = 1; i < count; i++) {
        highest = scores[i] > highest ? scores[i] : highest;
    }
    for (int i = 0; i < count; i++) {
        scores[i] = portable_exp(scores[i] - highest);
        total += scores[i];
    }
    for (int i = 0; i < count; i++) {
        scores[i] /= total;
    }
}
