#include "analysis/resampling.h"

#include <math.h>

#include "base/random.h"

static void keep_game(const GameResult *result, void *games)
{
    g_assert_true(result->has_luck);
    g_array_append_vals(games, result, 1);
}

static GameResult *game_at(const ReviewedPool *pool, guint index)
{
    return &g_array_index(pool->games, GameResult, index);
}

static void centre_luck(ReviewedPool *pool, int metric)
{
    Sample lucks[MAX_SEATS] = {{0}};

    for (int pass = 0; pass < 2; pass++) {
        for (guint i = 0; i < pool->games->len * MAX_SEATS; i++) {
            GameResult *game = game_at(pool, i / MAX_SEATS);
            Sample *of_player = &lucks[game->players[i % MAX_SEATS]];
            double *luck = &game->luck[metric][i % MAX_SEATS];

            if (pass == 0) {
                sample_add(of_player, *luck);
            } else {
                *luck -= of_player->mean;
            }
        }
    }
}

ReviewedPool *reviewed_pool_read(const char *path)
{
    ReviewedPool *pool = g_new(ReviewedPool, 1);

    *pool = (ReviewedPool){store_open(path, NULL), g_array_new(FALSE, FALSE, sizeof(GameResult))};
    g_assert_nonnull(pool->store);
    g_assert_cmpuint(store_experiment(pool->store)->tables->len, ==, 1);
    g_assert_true(store_each_result(pool->store, 1, keep_game, pool->games, NULL));
    for (int metric = 0; metric < MAX_LUCK_METRICS; metric++) {
        centre_luck(pool, metric);
    }
    return pool;
}

void reviewed_pool_free(ReviewedPool *pool)
{
    store_close(pool->store);
    g_array_unref(pool->games);
    g_free(pool);
}

void reviewed_pool_mirror(ReviewedPool *pool)
{
    for (guint i = 0, count = pool->games->len; i < count; i++) {
        GameResult game = *game_at(pool, i);

        for (int seat = 0; seat < MAX_SEATS; seat++) {
            int32_t *placement = &game.tallies.counts[seat][TALLY_PLACEMENT];

            *placement = MAX_SEATS + 1 - *placement;
            for (int metric = 0; metric < MAX_LUCK_METRICS; metric++) {
                game.luck[metric][seat] *= -1;
            }
        }
        g_array_append_val(pool->games, game);
    }
}

/* The pool's experiment with another plan, and its extension if the run goes past that. */
typedef struct {
    Experiment experiment, extended;
    GPtrArray *revisions;
} Replan;

static Monitor *start_monitor(const ReviewedPool *pool, const Metric *primary, int games,
                              int played, Replan *plan)
{
    plan->experiment = *store_experiment(pool->store);
    plan->experiment.games = games;
    plan->experiment.primary = primary->name;
    plan->experiment.margin = primary->margin;
    g_ptr_array_set_size(plan->revisions, 0);
    g_ptr_array_add(plan->revisions, &plan->experiment);
    if (played > games) {
        plan->extended = plan->experiment;
        plan->extended.games = played;
        g_ptr_array_add(plan->revisions, &plan->extended);
    }
    return monitor_new(plan->revisions);
}

static void play_block(const ReviewedPool *pool, guint block, Monitor *monitor)
{
    int64_t played = monitor_games_counted(monitor);

    for (int i = 0; i < MAX_SEATS; i++) {
        GameResult game = *game_at(pool, block * MAX_SEATS + i);

        game.id = played + i + 1;
        game.block = played / MAX_SEATS;
        game.digest = (uint32_t)game.id;
        monitor_add(monitor, &game);
    }
}

static Finding find(const Monitor *monitor, guint pair, const Metric *metric)
{
    return pair_evidence_finding(monitor_pairs(monitor)->pdata[pair], metric);
}

static bool misses(const Monitor *monitor, const Monitor *truth, const Metric *metric)
{
    bool missed = false;

    for (guint pair = 0; pair < monitor_pairs(monitor)->len; pair++) {
        const PairEvidence *whole = monitor_pairs(truth)->pdata[pair];
        double gap = pair_evidence_mean(whole, SIDE_A, metric_raw(metric)) -
                     pair_evidence_mean(whole, SIDE_B, metric_raw(metric));
        Interval interval = find(monitor, pair, metric).interval;

        missed |= interval.low > gap + 1e-6 || interval.high < gap - 1e-6;
    }
    return missed;
}

TrialRates reviewed_pool_try(const ReviewedPool *pool, PoolTrial trial)
{
    const Scoreboard *scoreboard = pool->store->game->scoreboard;
    const Metric *metric = scoreboard_find(scoreboard, trial.metric, NULL);
    const Metric *primary = trial.exploratory ? scoreboard->metrics : metric;
    guint blocks = pool->games->len / MAX_SEATS;
    g_autoptr(GPtrArray) of_truth = g_ptr_array_new();
    g_autoptr(GPtrArray) of_runs = g_ptr_array_new();
    Replan plans[] = {{.revisions = of_truth}, {.revisions = of_runs}};
    g_autoptr(Monitor) truth =
        start_monitor(pool, scoreboard->metrics, (int)pool->games->len, 0, &plans[0]);
    Rng rng = rng_new(1);
    TrialRates sums = {0};

    for (guint block = 0; block < blocks; block++) {
        play_block(pool, block, truth);
    }

    double gap = find(truth, 0, metric_raw(metric)).sample.mean;
    for (int run = 0; run < trial.runs; run++) {
        g_autoptr(Monitor) monitor =
            start_monitor(pool, primary, trial.planned_games, trial.played_games, &plans[1]);
        bool missed = false;

        while (monitor_games_counted(monitor) < trial.played_games) {
            sums.mean_games += monitor_decided(monitor) ? 0 : MAX_SEATS;
            play_block(pool, rng_below(&rng, blocks), monitor);
            missed |= !trial.exploratory && misses(monitor, truth, metric);
        }

        Finding last = find(monitor, 0, metric);
        sums.missed += missed || misses(monitor, truth, metric);
        sums.correct += gap > 0 ? last.interval.low > 0 : last.interval.high < 0;
        sums.squared_error += pow(last.sample.mean - gap, 2);
    }
    return (TrialRates){sums.missed / trial.runs, sums.correct / trial.runs,
                        sums.mean_games / trial.runs, sums.squared_error / trial.runs};
}
