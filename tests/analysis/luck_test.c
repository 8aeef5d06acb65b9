/* A short, seeded version of bench/luck. */
#include <math.h>

#include "analysis/resampling.h"
#include "games/judge.h"
#include "games/registry.h"
#include "report/staged.h"
#include "store/sql.h"
#include "support/cli.h"
#include "support/files.h"

enum { RUNS = 300 };

static void test_metrics_follow_the_judges(void)
{
    for (const Game *const *game = registered_games; *game != NULL; game++) {
        const Scoreboard *scoreboard = (*game)->scoreboard;
        const Judge *judge = (*game)->judge;

        for (int i = 0; i < scoreboard_adjusted_count(scoreboard); i++) {
            g_assert_nonnull((*game)->luck);
        }
        for (const GradedMetric *each = scoreboard->graded; each->metric.name != NULL; each++) {
            g_assert_true(each->mark == NULL || g_strv_contains(judge->marks, each->mark));
        }
        g_assert_cmpint(scoreboard_compared_count(scoreboard), <=, MAX_COMPARED_METRICS);
    }
}

/* How far the adjusted placement is from a longer raw run's, in standard errors. */
static double errors_from(const json_t *truth)
{
    g_autoptr(json_t) report = magure_json("report run.db --format json");
    const json_t *adjusted = member(report, "players.0.placement.adjusted");
    const json_t *raw = member(truth, "players.0.placement.raw");

    return fabs(json_number_value(member(adjusted, "mean")) -
                json_number_value(member(raw, "mean"))) /
           hypot(json_number_value(member(adjusted, "se")), json_number_value(member(raw, "se")));
}

/* As if a hand that cost a place or so had been deserved. */
static void forget_bad_luck(void)
{
    g_autoptr(Store) store = store_open_to_write("run.db", NULL);

    g_assert_true(
        sql_script(store,
                   "UPDATE reviews SET luck = (SELECT json_set(luck, '$[' || (4 + seat) || ']', "
                   "CAST(1000 * total(placement_luck * (placement_luck < 0.5)) AS INTEGER)) "
                   "FROM stretches JOIN games ON id = stretches.game "
                   "WHERE id = reviews.game AND players ->> seat = 0)",
                   NULL));
}

static void assert_level(const ReviewedPool *pool, PoolTrial trial)
{
    g_assert_cmpfloat(reviewed_pool_try(pool, trial).missed, <=,
                      0.05 + 2 * sqrt(0.05 * 0.95 / RUNS));
}

static void assert_verdicts_hold(void)
{
    g_autoptr(ReviewedPool) pool = reviewed_pool_read("run.db");

    assert_level(pool, (PoolTrial){"adjusted_points_per_hand", 100, 100, RUNS, true});
    assert_level(pool, (PoolTrial){"adjusted_placement", 60, 160, RUNS, false});
    reviewed_pool_mirror(pool);
    assert_level(pool, (PoolTrial){"adjusted_placement", 120, 120, RUNS, false});
}

static void test_real_games(void)
{
    scratch_enter();
    scratch_write("x.yaml",
                  "game: mahjong\nplayers: {p: {bot: cautious, slips: 0.3}, c: cautious}");

    g_autoptr(json_t) truth =
        magure_json("run x.yaml --games 2000 --seed 2 --out raw.db --format json");
    expect_magure(0, NULL, "run x.yaml --games 160 --out run.db");

    g_autoptr(json_t) report = magure_json("review run.db --rollouts 12 --no-grades --format json");
    g_assert_cmpfloat(json_number_value(member(report, "players.0.placement.variance_ratio")), >,
                      1.5);
    g_assert_cmpfloat(errors_from(truth), <, 3);
    assert_verdicts_hold();
    forget_bad_luck();
    g_assert_cmpfloat(errors_from(truth), >, 3);
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/luck/metrics", test_metrics_follow_the_judges);
    g_test_add_func("/luck/real-games", test_real_games);
    return g_test_run();
}
