/* The arithmetic under the expert: its networks, and its own exponential and logarithm. */
#include <glib.h>
#include <math.h>

#include "base/random.h"
#include "games/mahjong/expert/networks.h"
#include "games/mahjong/expert/portable_math.h"

enum { ROWS = 3 };

/* From -limit to limit - 1, and zero for about half. */
static int16_t *random_numbers(Rng *rng, int count, int limit)
{
    int16_t *numbers = g_new(int16_t, count);

    for (int i = 0; i < count; i++) {
        numbers[i] = rng_below(rng, 2) * ((int)rng_below(rng, 2 * limit) - limit);
    }
    return numbers;
}

/* The larger limit makes sums overflow and units saturate. */
static void test_vectors_match_scalars(void)
{
    Rng rng = rng_new(1);

    if (!expert_networks()->of[0].vectors) {
        g_test_skip("this processor has only the scalar path");
        return;
    }
    for (int trial = 0; trial < 10 * NETWORKS; trial++) {
        NetworkShape shape = expert_shapes[trial % NETWORKS];
        int limit = trial < 5 * NETWORKS ? 1000 : 32768;
        g_autofree int16_t *weights =
            random_numbers(&rng, network_new(shape, NULL).weight_count, limit);
        g_autofree int16_t *shared = random_numbers(&rng, shape.shared_inputs, limit);
        g_autofree int16_t *rows = random_numbers(&rng, ROWS * shape.row_inputs, limit);
        Network network = network_new(shape, weights);
        Activations wide[ROWS] = {};
        Activations plain[ROWS] = {};

        network_run(&network, shared, rows, shape.row_inputs, ROWS, wide);
        network.vectors = false;
        network_run(&network, shared, rows, shape.row_inputs, ROWS, plain);
        g_assert_cmpmem(wide, sizeof wide, plain, sizeof plain);
        g_assert_cmpfloat(plain[0].outputs[0], !=, plain[1].outputs[0]);
    }
}

static void set_weight(const Network *network, int16_t *weights, int layer, int input, int unit,
                       double value)
{
    weights[layer_weight_index(&network->layers[layer], input, unit)] =
        (int16_t)(value * NETWORK_WEIGHT_ONE);
}

/* The output is 3 * max(0, max(0, shared + 2 * row) - 0.5) - 1. */
static void test_known_function(void)
{
    int16_t weights[LAYERS * 16 * 16] = {};
    Network network = network_new((NetworkShape){16, 16, 16, 16, 16}, weights);
    const int16_t shared[16] = {[3] = NETWORK_ONE / 2};
    const int16_t rows[2][16] = {{[4] = NETWORK_ONE}, {[4] = -NETWORK_ONE}};
    Activations activations[2];

    set_weight(&network, weights, LAYER_SHARED, 3, 5, 1);
    set_weight(&network, weights, LAYER_ROW, 4, 5, 2);
    set_weight(&network, weights, LAYER_SECOND, 5, 9, 1);
    set_weight(&network, weights, LAYER_SECOND, 0, 9, -0.5);
    set_weight(&network, weights, LAYER_OUTPUT, 9, 2, 3);
    set_weight(&network, weights, LAYER_OUTPUT, 0, 2, -1);
    network_run(&network, shared, rows[0], 16, 2, activations);
    g_assert_cmpfloat(activations[0].outputs[2], ==, 5);
    g_assert_cmpfloat(activations[1].outputs[2], ==, -1);
}

static void test_portable_math(void)
{
    for (int step = -2999; step < 3000; step++) {
        float x = (float)step / 100;

        g_assert_cmpfloat_with_epsilon(portable_exp(x) / expf(x), 1, 1e-4);
        g_assert_cmpfloat_with_epsilon(portable_log(expf(x)), x, 2e-4);
    }
    g_assert_cmpfloat(portable_exp(-1e9F), ==, portable_exp(-30));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/network/vectors-match-scalars", test_vectors_match_scalars);
    g_test_add_func("/network/known-function", test_known_function);
    g_test_add_func("/network/portable-math", test_portable_math);
    return g_test_run();
}
