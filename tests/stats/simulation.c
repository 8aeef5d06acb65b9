#include "stats/simulation.h"

#include <math.h>

#include "analysis/verdicts/monitor.h"
#include "play/match.h"

enum { QUANTILES = 1000, SEED = 20 };

static Pool *pool_new(int pairs, int block_size, Bounds bounds, double margin)
{
    Pool *pool = g_new(Pool, 1);

    *pool = (Pool){pairs, block_size, bounds, margin, g_array_new(FALSE, FALSE, sizeof(PoolBlock))};
    return pool;
}

Pool *pool_play(const char *game, const char *bots, int games)
{
    g_auto(GStrv) names = g_strsplit(bots, " ", -1);
    g_autoptr(json_t) keys = json_pack("{si}", "games", games);
    g_autoptr(Experiment) experiment = experiment_from_names(game, names, keys, NULL);
    g_autoptr(GPtrArray) revisions = g_ptr_array_new();

    g_ptr_array_add(revisions, experiment);

    g_autoptr(Schedule) schedule = schedule_new(revisions);
    g_autoptr(Monitor) monitor = monitor_new(revisions);
    const GPtrArray *compared_pairs = monitor_pairs(monitor);
    const PairEvidence *first = compared_pairs->pdata[0];
    Pool *pool = pool_new((int)compared_pairs->len, experiment_block_size(experiment),
                          first->watch.bounds, first->terms.margin);

    for (int64_t id = 1; id <= schedule_game_count(schedule); id++) {
        ScheduledGame scheduled = schedule_scheduled_game(schedule, id);
        MatchSetup setup = match_setup(experiment, &scheduled);
        g_autoptr(Match) match = match_new(&setup, NULL);
        PoolBlock block = {{0}};

        g_assert_true(match_advance(match, NULL));
        monitor_add(monitor, match_result(match));
        for (int pair = 0; pair < pool->pairs; pair++) {
            block.differences[pair] =
                ((const PairEvidence *)compared_pairs->pdata[pair])->watch.sample.latest;
        }
        g_array_append_vals(pool->blocks, &block, id % pool->block_size == 0);
    }
    return pool;
}

Pool *pool_from_quantiles(double (*quantile)(double), Bounds bounds, int block_size)
{
    Pool *pool = pool_new(1, block_size, bounds, 0);

    for (int i = 0; i < QUANTILES; i++) {
        g_array_append_vals(pool->blocks, &(PoolBlock){{quantile((i + 0.5) / QUANTILES)}}, 1);
    }
    return pool;
}

static void add_transformed(Pool *to, const Pool *from, double factor, double shift)
{
    for (guint i = 0; i < from->blocks->len; i++) {
        PoolBlock block = g_array_index(from->blocks, PoolBlock, i);

        for (int pair = 0; pair < from->pairs; pair++) {
            block.differences[pair] = block.differences[pair] * factor + shift;
            to->bounds.high = fmax(to->bounds.high, block.differences[pair]);
        }
        g_array_append_val(to->blocks, block);
    }
}

Pool *pool_mirrored(const Pool *pool)
{
    Pool *mirrored = pool_shifted(pool, 0);

    add_transformed(mirrored, pool, -1, 0);
    return mirrored;
}

Pool *pool_shifted(const Pool *pool, double gap)
{
    Pool *shifted = pool_new(pool->pairs, pool->block_size, pool->bounds, pool->margin);

    add_transformed(shifted, pool, 1, gap);
    return shifted;
}

Sample pool_sample(const Pool *pool, int pair)
{
    Sample sample = {0};

    for (guint i = 0; i < pool->blocks->len; i++) {
        sample_add(&sample, g_array_index(pool->blocks, PoolBlock, i).differences[pair]);
    }
    return sample;
}

void pool_free(Pool *pool)
{
    g_array_unref(pool->blocks);
    g_free(pool);
}

static bool leaves_out(Interval interval, double value)
{
    return interval.low > value + 1e-12 || interval.high < value - 1e-12;
}

static void add_run(const Pool *pool, const Sample *truths, const Rule *rule, const Watch *start,
                    int blocks, Rng *rng, Rates *totals)
{
    Watch watches[MOST_PAIRS] = {*start, *start, *start, *start, *start, *start};
    bool missed = false;
    bool fixed_missed = false;
    int decided_after = blocks;

    for (int count = 1; count <= blocks; count++) {
        PoolBlock block = g_array_index(pool->blocks, PoolBlock, rng_below(rng, pool->blocks->len));
        bool decided = true;

        for (int pair = 0; pair < pool->pairs; pair++) {
            watch_add(&watches[pair], block.differences[pair]);
            missed |= leaves_out(watches[pair].interval, truths[pair].mean);
            decided &=
                verdict_from(watches[pair].interval, pool->margin, false) != VERDICT_UNDECIDED;
        }
        decided_after = decided ? MIN(decided_after, count) : decided_after;
    }
    for (int pair = 0; pair < pool->pairs; pair++) {
        fixed_missed |=
            leaves_out(sample_t_interval(&watches[pair].sample, rule->alpha), truths[pair].mean);
    }
    totals->missed += missed;
    totals->fixed_missed += fixed_missed;
    totals->shown += leaves_out(watches[0].interval, 0);
    totals->fixed_shown += leaves_out(sample_t_interval(&watches[0].sample, rule->alpha), 0);
    totals->mean_games += decided_after * pool->block_size;
}

Rates simulate(const Pool *pool, int planned_games, int played_games, int runs)
{
    Rule rule = rule_for(pool->pairs);
    Watch start = watch_start(&rule, planned_games / pool->block_size, pool->bounds);
    Sample truths[MOST_PAIRS] = {{0}};
    Rng rng = rng_new(SEED);
    Rates sums = {0};

    for (int pair = 0; pair < pool->pairs; pair++) {
        truths[pair] = pool_sample(pool, pair);
    }
    for (int run = 0; run < runs; run++) {
        add_run(pool, truths, &rule, &start, played_games / pool->block_size, &rng, &sums);
    }
    return (Rates){sums.missed / runs, sums.fixed_missed / runs, sums.shown / runs,
                   sums.fixed_shown / runs, sums.mean_games / runs};
}

double rare_loss_quantile(double share)
{
    return share < 0.1 ? -2.25 : 0.25;
}

double long_tail_quantile(double share)
{
    return fmin(3, round(-log(share) * 2) / 4) - 0.5;
}

double mostly_tied_quantile(double share)
{
    return share < 0.02 ? -1 : share > 0.92 ? 0.5 : 0;
}
