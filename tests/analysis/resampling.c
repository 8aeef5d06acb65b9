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

void reviewed_pool_set_gap(ReviewedPool *pool, double gap)
{
    const Scoreboard *scoreboard = pool->store->game->scoreboard;
    ptrdiff_t metric = scoreboard_adjusted(scoreboard, scoreboard->metrics) - scoreboard->adjusted;
    double others = MAX_SEATS - 1;
    Sample placements = {0};

    for (guint i = 0; i < pool->games->len * MAX_SEATS; i++) {
        const GameResult *game = game_at(pool, i / MAX_SEATS);

        if (game->players[i % MAX_SEATS] == 0) {
            sample_add(&placements, game->tallies.counts[i % MAX_SEATS][TALLY_PLACEMENT]);
        }
    }

    double excess = placements.mean - (MAX_SEATS + 1) / 2.0 - gap * others / MAX_SEATS;
    for (guint i = 0; i < pool->games->len * MAX_SEATS; i++) {
        GameResult *game = game_at(pool, i / MAX_SEATS);

        game->luck[metric][i % MAX_SEATS] +=
            game->players[i % MAX_SEATS] == 0 ? excess : -excess / others;
    }
}

static void add_twin(json_t *stored)
{
    json_t *players = json_object_get(stored, "players");
    json_t *table = json_array_get(json_object_get(stored, "tables"), 0);
    json_t *twins_table = json_copy(table);
    const char *first = json_string_value(json_array_get(table, 0));

    json_object_set(players, "twin", json_object_get(players, first));
    json_array_set_new(twins_table, 0, json_string("twin"));
    json_array_append_new(json_object_get(stored, "tables"), twins_table);
    json_object_set_new(stored, "comparisons", json_pack("[[ss]]", first, "twin"));
}

/* The pool's experiment with another plan, and its extension if the run goes past that. */
static GPtrArray *replan(const ReviewedPool *pool, const Metric *primary, PoolTrial trial)
{
    GPtrArray *revisions = g_ptr_array_new_with_free_func((GDestroyNotify)experiment_free);
    g_autoptr(json_t) stored = experiment_to_json(store_experiment(pool->store));

    json_object_update_new(stored, json_pack("{ss sf sb ss}", "primary", primary->name, "margin",
                                             primary->margin, "luck", true, "pairing",
                                             trial.single_games ? "games" : "blocks"));
    if (trial.twins) {
        add_twin(stored);
    }
    json_object_set_new(stored, "games", json_integer(trial.planned_games));
    g_ptr_array_add(revisions, experiment_from_json(stored, NULL));
    if (trial.played_games > trial.planned_games) {
        json_object_set_new(stored, "games", json_integer(trial.played_games));
        g_ptr_array_add(revisions, experiment_from_json(stored, NULL));
    }
    return revisions;
}

/* Plays the run's next block with games from the pool's block `drawn`, in the seats that are due.
 */
static void play_block(const ReviewedPool *pool, guint drawn, const GPtrArray *revisions,
                       Monitor *monitor)
{
    const Experiment *experiment = revisions->pdata[0];
    int size = experiment_block_size(experiment);
    int64_t played = monitor_games_counted(monitor);
    int table = (int)(played / size % experiment->tables->len);
    int64_t block = played / size / experiment->tables->len;

    for (int i = 0; i < size; i++) {
        GameResult game = *game_at(pool, drawn * MAX_SEATS + (block * size + i) % MAX_SEATS);

        for (int seat = 0; seat < MAX_SEATS; seat++) {
            if (game.players[seat] == 0) {
                game.players[seat] = experiment_table(experiment, table)->players[0];
            }
        }
        game.id = played + i + 1;
        game.table = table;
        game.block = block;
        game.digest = (uint32_t)game.id;
        game.has_coefficients = false;
        game.coefficient_version = COEFFICIENT_VERSION;
        monitor_add(monitor, &game);
    }
}

static Finding find(const Monitor *monitor, guint pair, const Metric *metric)
{
    return pair_evidence_finding(monitor_pairs(monitor)->pdata[pair], metric);
}

/* `truth` is NULL if the players are equal. */
static double true_gap(const Monitor *truth, guint pair, const Metric *metric)
{
    const PairEvidence *whole = truth != NULL ? monitor_pairs(truth)->pdata[pair] : NULL;

    return whole != NULL ? pair_evidence_mean(whole, SIDE_A, metric_raw(metric)) -
                               pair_evidence_mean(whole, SIDE_B, metric_raw(metric))
                         : 0;
}

static bool misses(const Monitor *monitor, const Monitor *truth, const Metric *metric)
{
    bool missed = false;

    for (guint pair = 0; pair < monitor_pairs(monitor)->len; pair++) {
        double gap = true_gap(truth, pair, metric);
        Interval interval = find(monitor, pair, metric).interval;

        missed |= interval.low > gap + 1e-6 || interval.high < gap - 1e-6;
    }
    return missed;
}

TrialRates reviewed_pool_try(const ReviewedPool *pool, PoolTrial trial)
{
    const Scoreboard *scoreboard = pool->store->game->scoreboard;
    const Metric *metric = scoreboard_find(scoreboard, trial.metric, NULL);
    guint blocks = pool->games->len / MAX_SEATS;
    g_autoptr(GPtrArray) of_pool =
        replan(pool, scoreboard->metrics, (PoolTrial){.planned_games = (int)pool->games->len});
    g_autoptr(GPtrArray) of_runs =
        replan(pool, trial.exploratory ? scoreboard->metrics : metric, trial);
    g_autoptr(Monitor) truth = trial.twins ? NULL : monitor_new(of_pool);
    Rng rng = rng_new(1);
    TrialRates sums = {0};

    for (guint block = 0; truth != NULL && block < blocks; block++) {
        play_block(pool, block, of_pool, truth);
    }

    double gap = true_gap(truth, 0, metric);
    for (int run = 0; run < trial.runs; run++) {
        g_autoptr(Monitor) monitor = monitor_new(of_runs);
        int64_t needed = 0;
        bool missed = false;

        while (monitor_games_counted(monitor) < trial.played_games * (trial.twins ? 2L : 1)) {
            bool decided = monitor_decided(monitor);

            play_block(pool, rng_below(&rng, blocks), of_runs, monitor);
            needed = decided ? needed : monitor_games_counted(monitor);
            missed |= !trial.exploratory && misses(monitor, truth, metric);
        }

        Finding last = find(monitor, 0, metric);
        sums.missed += missed || misses(monitor, truth, metric);
        sums.correct += gap > 0 ? last.interval.low > 0 : last.interval.high < 0;
        sums.mean_games += ceil((double)needed / MAX_SEATS) * MAX_SEATS;
        sums.squared_error += pow(last.sample.mean - gap, 2);
    }
    return (TrialRates){sums.missed / trial.runs, sums.correct / trial.runs,
                        sums.mean_games / trial.runs, sums.squared_error / trial.runs};
}
