#include <math.h>

#include "base/random.h"
#include "stats/clusters.h"
#include "support/files.h"

/* Skewed values with a mean of 2, of which a group's share most of their variance. */
static void test_intervals_cover_correlated_values(void)
{
    enum { TRIALS = 1000, GROUPS = 40 };
    Rng rng = rng_new(1);
    int covered = 0;

    for (int trial = 0; trial < TRIALS; trial++) {
        g_autoptr(Clusters) clusters = clusters_new();

        for (int group = 0; group < GROUPS; group++) {
            double shared = -1.5 * log1p(-rng_real(&rng));

            for (int left = 1 + (int)rng_below(&rng, 9); left > 0; left--) {
                clusters_add(clusters, group, shared + rng_real(&rng));
            }
        }

        Interval interval = clusters_mean(clusters, (Bounds){0, 64, true}, 0.05).interval;
        covered += interval.low <= 2 && 2 <= interval.high;
    }
    g_test_message("%d of %d covered", covered, TRIALS);
    g_assert_cmpint(covered, >=, 930);
    g_assert_cmpint(covered, <=, 990);
}

static void test_a_group_may_come_again(void)
{
    enum { GROUPS = 12, ROUNDS = 3 };
    g_autoptr(Clusters) in_a_row = clusters_new();
    g_autoptr(Clusters) in_turn = clusters_new();

    for (int i = 0; i < GROUPS * ROUNDS; i++) {
        int group = i / ROUNDS;
        int turn = i / GROUPS;

        clusters_add(in_a_row, group, group * group + i % ROUNDS);
        group = i % GROUPS;
        clusters_add(in_turn, group * 5 % GROUPS - 3, group * group + turn);
    }

    ClusterMean expected = clusters_mean(in_a_row, (Bounds){0, 200, true}, 0.05);
    ClusterMean found = clusters_mean(in_turn, (Bounds){0, 200, true}, 0.05);
    g_assert_cmpfloat(found.interval.low, ==, expected.interval.low);
    g_assert_cmpfloat(found.interval.high, ==, expected.interval.high);
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/clusters/coverage", test_intervals_cover_correlated_values);
    g_test_add_func("/clusters/any-order", test_a_group_may_come_again);
    return g_test_run();
}
