#include "games/mahjong/expert/network.h"

#include <string.h>

#ifdef __x86_64__
#include <immintrin.h>
#endif

#define INLINED [[gnu::always_inline]] static inline

/* Sets `sums` to `from` plus a layer's weighted inputs. Sums are unsigned so that an overflow
 * would wrap alike in every version. */
typedef void AddLayer(const Network *network, int index, const int16_t *inputs,
                      const uint32_t *from, uint32_t *sums);

/* Turns sums into hidden units. */
typedef void Rectify(const uint32_t *sums, int count, int16_t *units);

static const uint32_t zeros[NETWORK_MAX_FIRST];

static void add_layer(const Network *network, int index, const int16_t *inputs,
                      const uint32_t *from, uint32_t *sums)
{
    const Layer *layer = &network->layers[index];

    memcpy(sums, from, layer->width * sizeof *sums);
    for (int input = 0; input < layer->inputs; input += 2) {
        const int16_t *weights = network->weights + layer_weight_index(layer, input, 0);
        int even = inputs[input];
        int odd = inputs[input + 1];

        for (int unit = 0; (even | odd) != 0 && unit < layer->width; unit++) {
            sums[unit] +=
                (uint32_t)(even * weights[2 * unit]) + (uint32_t)(odd * weights[2 * unit + 1]);
        }
    }
}

static void rectify(const uint32_t *sums, int count, int16_t *units)
{
    for (int i = 0; i < count; i++) {
        int32_t value = (int32_t)sums[i] >> NETWORK_WEIGHT_BITS;

        units[i] = value < 0 ? 0 : value > INT16_MAX ? INT16_MAX : value;
    }
    units[0] = NETWORK_ONE;
}

INLINED void run_rows(const Network *network, const int16_t *shared, const int16_t *rows,
                      size_t stride, int count, Activations *activations, AddLayer *add,
                      Rectify *activate)
{
    const Layer *layers = network->layers;
    alignas(32) uint32_t common[NETWORK_MAX_FIRST];
    alignas(32) uint32_t sums[NETWORK_MAX_FIRST] = {};

    /* Layer by layer, so that the processor overlaps the rows and a layer's weights stay cached. */
    add(network, LAYER_SHARED, shared, zeros, common);
    for (int row = 0; row < count; row++) {
        add(network, LAYER_ROW, rows + row * stride, common, sums);
        activate(sums, layers[LAYER_ROW].width, activations[row].first);
    }
    for (int row = 0; row < count; row++) {
        add(network, LAYER_SECOND, activations[row].first, zeros, sums);
        activate(sums, layers[LAYER_SECOND].width, activations[row].second);
    }
    for (int row = 0; row < count; row++) {
        add(network, LAYER_OUTPUT, activations[row].second, zeros, sums);
        for (int i = 0; i < layers[LAYER_OUTPUT].width; i++) {
            activations[row].outputs[i] =
                (float)(int32_t)sums[i] * (1.F / (NETWORK_ONE * NETWORK_WEIGHT_ONE));
        }
    }
}

#ifdef __x86_64__
#define AVX2 [[gnu::target("avx2")]]

// NOLINTBEGIN(portability-simd-intrinsics): add_layer() and rectify() are the portable versions
AVX2 INLINED __m256i load(const void *from)
{
    return _mm256_loadu_si256(from);
}

/* Bit n is set if either of inputs 2n and 2n + 1 is not zero. Looks at up to 128 inputs. */
AVX2 INLINED uint64_t nonzero_pairs(const int16_t *inputs, int count)
{
    uint64_t pairs = 0;

    for (int i = 0; i < count && i < 128; i += 16) {
        __m256i empty = _mm256_cmpeq_epi32(load(inputs + i), _mm256_setzero_si256());

        pairs |= (uint64_t)(_mm256_movemask_ps(_mm256_castsi256_ps(empty)) ^ 0xff) << (i / 2);
    }
    return pairs;
}

AVX2 INLINED void add_pair(const int16_t *pair, const int16_t *weights, __m256i *totals,
                           int registers)
{
    __m256i both = _mm256_broadcastd_epi32(_mm_loadu_si32(pair));

#pragma GCC unroll 8
    for (int i = 0; i < registers; i++) {
        totals[i] = _mm256_add_epi32(totals[i], _mm256_madd_epi16(both, load(weights + 16 * i)));
    }
}

/* Eight units to a register. Most inputs are zero and are skipped, except in a layer so narrow that
 * skipping costs more. */
AVX2 INLINED void add_units(const Layer *layer, const int16_t *weights, const int16_t *inputs,
                            const uint32_t *from, uint32_t *sums, int registers)
{
    __m256i totals[8];

#pragma GCC unroll 8
    for (int i = 0; i < registers; i++) {
        totals[i] = load(from + 8 * i);
    }
    for (int first = 0; registers == 2 && first < layer->inputs; first += 16) {
#pragma GCC unroll 8
        for (int input = first; input < first + 16; input += 2) {
            add_pair(inputs + input, weights + (size_t)input * layer->width, totals, registers);
        }
    }
    for (int first = 0; registers > 2 && first < layer->inputs; first += 128) {
        for (uint64_t pairs = nonzero_pairs(inputs + first, layer->inputs - first); pairs != 0;
             pairs &= pairs - 1) {
            size_t input = first + 2 * __builtin_ctzll(pairs);

            add_pair(inputs + input, weights + input * layer->width, totals, registers);
        }
    }
#pragma GCC unroll 8
    for (int i = 0; i < registers; i++) {
        _mm256_storeu_si256((__m256i *)(sums + 8 * i), totals[i]);
    }
}

AVX2 static void add_layer_avx2(const Network *network, int index, const int16_t *inputs,
                                const uint32_t *from, uint32_t *sums)
{
    const Layer *layer = &network->layers[index];

    for (int unit = 0; unit < layer->width;) {
        const int16_t *weights = network->weights + layer_weight_index(layer, 0, unit);

        if (layer->width - unit >= 64) {
            add_units(layer, weights, inputs, from + unit, sums + unit, 8);
            unit += 64;
        } else if (layer->width - unit >= 32) {
            add_units(layer, weights, inputs, from + unit, sums + unit, 4);
            unit += 32;
        } else {
            add_units(layer, weights, inputs, from + unit, sums + unit, 2);
            unit += 16;
        }
    }
}

AVX2 static void rectify_avx2(const uint32_t *sums, int count, int16_t *units)
{
    for (int i = 0; i < count; i += 16) {
        __m256i low = _mm256_srai_epi32(load(sums + i), NETWORK_WEIGHT_BITS);
        __m256i high = _mm256_srai_epi32(load(sums + i + 8), NETWORK_WEIGHT_BITS);
        __m256i packed = _mm256_permute4x64_epi64(_mm256_packs_epi32(low, high), 0xd8);

        packed = _mm256_max_epi16(packed, _mm256_setzero_si256());
        _mm256_storeu_si256((__m256i *)(units + i),
                            i == 0 ? _mm256_insert_epi16(packed, NETWORK_ONE, 0) : packed);
    }
}
// NOLINTEND(portability-simd-intrinsics)

AVX2 static void run_avx2(const Network *network, const int16_t *shared, const int16_t *rows,
                          size_t stride, int count, Activations *activations)
{
    run_rows(network, shared, rows, stride, count, activations, add_layer_avx2, rectify_avx2);
}
#endif

Network network_new(NetworkShape shape, const int16_t *weights)
{
    Network network = {
        .layers = {[LAYER_SHARED] = {shape.shared_inputs, shape.first},
                   [LAYER_ROW] = {shape.row_inputs, shape.first},
                   [LAYER_SECOND] = {shape.first, shape.second},
                   [LAYER_OUTPUT] = {shape.second, shape.outputs}},
        .weights = weights,
    };

    for (Layer *layer = network.layers; layer < network.layers + LAYERS; layer++) {
        layer->start = network.weight_count;
        network.weight_count += layer->inputs * layer->width;
    }
#ifdef __x86_64__
    network.vectors = __builtin_cpu_supports("avx2");
#endif
    return network;
}

void network_run(const Network *network, const int16_t *shared, const int16_t *rows, size_t stride,
                 int count, Activations *activations)
{
#ifdef __x86_64__
    if (network->vectors) {
        run_avx2(network, shared, rows, stride, count, activations);
        return;
    }
#endif
    run_rows(network, shared, rows, stride, count, activations, add_layer, rectify);
}
