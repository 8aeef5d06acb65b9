/* xoshiro256** seeded through SplitMix64. Run files store seeds, so every function here is part of
 * the stored format: none may change its output. Plain C, for the engines. */
#pragma once

#include <stddef.h>
#include <stdint.h>

typedef struct {
    uint64_t words[4];
} Rng;

/* Keeps the uses of one run seed apart. */
typedef enum {
    STREAM_DEAL = 1,
    STREAM_OPTION_ORDER = 2,
    STREAM_SEAT = 3,
    STREAM_OPENING = 4,
    STREAM_ROLLOUT = 5,
    STREAM_POSITION = 6,
} Stream;

static inline uint64_t splitmix_next(uint64_t *state)
{
    uint64_t z = *state += 0x9e3779b97f4a7c15U;

    z = (z ^ (z >> 30)) * 0xbf58476d1ce4e5b9U;
    z = (z ^ (z >> 27)) * 0x94d049bb133111ebU;
    return z ^ (z >> 31);
}

/* A new seed from a seed and a number. Neighbouring inputs give unrelated results. */
static inline uint64_t seed_mix(uint64_t seed, uint64_t number)
{
    uint64_t state = splitmix_next(&seed) ^ number;

    return splitmix_next(&state);
}

static inline Rng rng_new(uint64_t seed)
{
    Rng rng;

    for (int i = 0; i < 4; i++) {
        rng.words[i] = splitmix_next(&seed);
    }
    return rng;
}

static inline uint64_t rotate_left(uint64_t word, int bits)
{
    return (word << bits) | (word >> (64 - bits));
}

static inline uint64_t rng_next(Rng *rng)
{
    uint64_t *words = rng->words;
    uint64_t result = rotate_left(words[1] * 5, 7) * 9;
    uint64_t shifted = words[1] << 17;

    words[2] ^= words[0];
    words[3] ^= words[1];
    words[1] ^= words[2];
    words[0] ^= words[3];
    words[2] ^= shifted;
    words[3] = rotate_left(words[3], 45);
    return result;
}

/* Uniform in [0, bound), to within bound / 2^64. */
static inline uint32_t rng_below(Rng *rng, uint32_t bound)
{
    return (uint32_t)(((__uint128_t)rng_next(rng) * bound) >> 64);
}

/* Uniform in [0, 1). */
static inline double rng_real(Rng *rng)
{
    return (double)(rng_next(rng) >> 11) * 0x1p-53;
}

static inline void rng_shuffle(Rng *rng, uint8_t *items, size_t count)
{
    for (uint8_t *end = items + count; end - items > 1; items++) {
        uint8_t *other = items + rng_below(rng, (uint32_t)(end - items));
        uint8_t item = *other;

        *other = *items;
        *items = item;
    }
}
