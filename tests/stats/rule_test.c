/* A short, seeded version of bench/verdicts. */
#include <math.h>

#include "base/random.h"
#include "stats/power.h"
#include "stats/simulation.h"
#include "support/files.h"

static void assert_level(const Pool *pool, int planned, int played, int runs)
{
    g_assert_cmpfloat(simulate(pool, planned, played, runs).missed, <=,
                      0.05 + 2 * sqrt(0.05 * 0.95 / runs));
}

static void test_equal_players(void)
{
    g_autoptr(Pool) mahjong = pool_play("mahjong", "greedy random greedy tsumogiri", 120);
    g_autoptr(Pool) othello = pool_play("othello", "greedy random", 400);
    g_autoptr(Pool) four = pool_mirrored(mahjong);
    g_autoptr(Pool) two = pool_mirrored(othello);

    assert_level(four, 100, 100, 400);
    assert_level(two, 160, 160, 600);
    assert_level(two, 40, 200, 400);
}

static void test_skew_and_ties(void)
{
    g_autoptr(Pool) rare = pool_from_quantiles(rare_loss_quantile, (Bounds){-3, 3, false}, 4);
    g_autoptr(Pool) tail = pool_from_quantiles(long_tail_quantile, (Bounds){-3, 3, false}, 4);
    g_autoptr(Pool) tied = pool_from_quantiles(mostly_tied_quantile, (Bounds){-1, 1, false}, 2);
    g_autoptr(Pool) soft = pool_from_quantiles(long_tail_quantile, (Bounds){-1, 1, true}, 4);

    g_assert_cmpfloat(simulate(rare, 40, 40, 500).fixed_missed, >, 0.25);
    assert_level(rare, 40, 40, 500);
    assert_level(rare, 100, 100, 500);
    assert_level(tail, 100, 100, 500);
    assert_level(tied, 40, 40, 500);
    assert_level(soft, 100, 400, 500);
}

static void test_power(void)
{
    g_autoptr(Pool) played = pool_play("othello", "greedy random", 400);
    g_autoptr(Pool) equal = pool_mirrored(played);
    Sample sample = pool_sample(equal, 0);
    Rule rule = rule_for(1);

    for (int blocks = 20; blocks <= 80; blocks *= 4) {
        double gap = power_smallest_gap(&rule, blocks, sample_deviation(&sample));
        g_autoptr(Pool) apart = pool_shifted(equal, gap);
        Rates rates = simulate(apart, 2 * blocks, 2 * blocks, 600);

        g_assert_cmpint(power_blocks_needed(&rule, gap * 1.001, sample_deviation(&sample)), ==,
                        blocks);
        g_assert_cmpfloat_with_epsilon(rates.shown, POWER_WANTED, 0.05);
        g_assert_cmpfloat(rates.shown, >, rates.fixed_shown - 0.1);
    }
}

static void test_a_sweep_is_caught_early(void)
{
    Rule rule = rule_for(1);
    Watch watch = watch_start(&rule, 500, (Bounds){-1, 1, false});

    while (verdict_from(watch.interval, 0.05, false) == VERDICT_UNDECIDED) {
        watch_add(&watch, 1);
    }
    g_assert_cmpint(watch.sample.count, ==, 10);
    g_assert_cmpint(verdict_from(watch.interval, 0.05, false), ==, VERDICT_BETTER);
    g_assert_cmpint(verdict_from(watch.interval, 0.05, true), ==, VERDICT_WORSE);
}

/* Even when the players change halfway, so that early intervals and late ones have nothing in
 * common. */
static void test_the_interval_holds_the_mean(void)
{
    Rule rule = rule_for(1);
    Rng rng = rng_new(3);

    for (int soft = 0; soft <= 1; soft++) {
        Watch watch = watch_start(&rule, 120, (Bounds){-1, 1, soft});

        for (int block = 0; block < 600; block++) {
            watch_add(&watch, rng_real(&rng) < (block < 120 ? 0.9 : 0.2) ? 1 : -1);
            g_assert_cmpfloat(watch.interval.low, <=, watch.sample.mean);
            g_assert_cmpfloat(watch.interval.high, >=, watch.sample.mean);
            g_assert_cmpfloat(watch.interval.low, <, watch.interval.high);
        }
        g_assert_cmpint(verdict_from(watch.interval, 0.05, false), ==, VERDICT_WORSE);
    }
}

static double draw_difference(Rng *rng)
{
    return (double)(rng_real(rng) < 0.6) - (rng_real(rng) < 0.4);
}

static void test_the_power_estimate_comes_true(void)
{
    enum { RUNS = 100 };
    Rule rule = rule_for(1);
    Watch undecided = watch_start(&rule, 25, (Bounds){-1, 1, false});
    Rng rng = rng_new(4);
    int decided = 0;

    for (int block = 0; block < 25; block++) {
        watch_add(&undecided, (double)(block % 5 < 3) - (block / 5 < 2));
    }

    int64_t blocks = power_blocks_going_on(&undecided, 0.05);
    for (int run = 0; run < RUNS; run++) {
        Watch watch = undecided;

        while (watch.sample.count < blocks) {
            watch_add(&watch, draw_difference(&rng));
        }
        decided += verdict_from(watch.interval, 0.05, false) == VERDICT_BETTER;
    }
    g_assert_cmpint(decided, >=, 75);
    g_assert_cmpint(decided, <=, 95);
    g_assert_cmpint(power_blocks_afresh(&rule, &undecided, 0.05), <, blocks - 25);
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/rule/equal-players", test_equal_players);
    g_test_add_func("/rule/skew-and-ties", test_skew_and_ties);
    g_test_add_func("/rule/power", test_power);
    g_test_add_func("/rule/sweep", test_a_sweep_is_caught_early);
    g_test_add_func("/rule/holds-the-mean", test_the_interval_holds_the_mean);
    g_test_add_func("/rule/power-estimate", test_the_power_estimate_comes_true);
    return g_test_run();
}
