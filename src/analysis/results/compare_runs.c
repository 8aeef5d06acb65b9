#include "analysis/results/compare_runs.h"

#include "analysis/results/run_pairs.h"
#include "analysis/verdicts/adjuster.h"
#include "base/error.h"

static bool check_is_whole_run(const Store *store, GError **error)
{
    if (store->shard != NULL) {
        return fail_input(error, "%s is shard %s; join the shards with magure merge first",
                          store->path, store->shard);
    }
    return store_experiment(store) != NULL ||
           fail_input(error, "%s holds imported games, which share no deals with a run",
                      store->path);
}

static bool check_same_deals(const Store *old, const Store *new, GError **error)
{
    const Experiment *before = store_experiment(old);
    const Experiment *after = store_experiment(new);
    g_autoptr(GString) conflicts = g_string_new(NULL);

    /* The other two pairings begin each rotation with the same deal. */
    bool numbers_deals_apart = before->pairing == PAIRING_NONE || after->pairing == PAIRING_NONE;
    const char *const keys[] = {"seed", "seats", numbers_deals_apart ? "pairing" : NULL, NULL};

    if (old->game != new->game) {
        return fail_input(error, "%s is %s but %s is %s", old->path, old->game->name, new->path,
                          new->game->name);
    }
    for (int i = 0; keys[i] != NULL; i++) {
        const Option table[] = {*options_find(experiment_options, keys[i]), {0}};

        options_list_conflicts(table, before, after, "  ", conflicts);
    }
    options_list_conflicts(old->game->rule_options, before->rules, after->rules, "  rules.",
                           conflicts);
    return conflicts->len == 0 ||
           fail_input(error, "%s and %s share no deals, as these differ:\n%s", old->path, new->path,
                      g_strchomp(conflicts->str));
}

int compare_runs_block_size(const Analysis *old, const Analysis *new)
{
    return MAX(experiment_block_size(old->experiment), experiment_block_size(new->experiment));
}

/* The new run's first plan, as far as the old run has games to set against it or will have. */
static int64_t planned_blocks(const Analysis *old, const Analysis *new)
{
    int64_t games =
        MIN(((const Experiment *)new->store->revisions->pdata[0])->games, old->experiment->games);

    for (guint i = 0; analysis_complete(old) && i < old->experiment->tables->len; i++) {
        games = MIN(games, old->games_by_table[i]);
    }
    return MAX(1, games / compare_runs_block_size(old, new));
}

typedef struct {
    const GArray *run_pairs;
    Side side;
    Block block;
    Adjuster *adjuster;
    int compared_size;
    Block *compared; /* by table: the run's blocks, joined until they have that size */
} Pass;

/* True if `joined` now has its `size` games. One that lacks a game never does. */
static bool join_block(Block *joined, const Block *block, int size)
{
    int64_t first_game = block->games[0].block * block->size;

    if (first_game % size == 0) {
        *joined = (Block){.size = size, .adjusted = true};
    } else if (joined->games[0].block * size + joined->count != first_game) {
        return false;
    }
    for (int i = 0; i < block->size; i++) {
        joined->games[joined->count] = block->games[i];
        joined->games[joined->count++].block = first_game / size;
    }
    joined->adjusted &= block->adjusted;
    return joined->count == size;
}

static void take_game(const GameResult *result, void *context)
{
    Pass *pass = context;
    Block *compared = &pass->compared[result->table];

    if (!block_add(&pass->block, result)) {
        return;
    }
    adjuster_take(pass->adjuster, &pass->block);
    if (!join_block(compared, &pass->block, pass->compared_size)) {
        return;
    }
    for (guint i = 0; i < pass->run_pairs->len; i++) {
        const RunPair *run_pair = &g_array_index(pass->run_pairs, RunPair, i);
        const GArray *tables = run_pair->tables[pass->side];

        for (guint j = 0; j < tables->len; j++) {
            if (g_array_index(tables, guint, j) == (guint)result->table) {
                pair_evidence_add(run_pair->evidence, pass->side, compared);
            }
        }
    }
}

static bool add_games(const Analysis *run, Side side, int block_size, const GArray *run_pairs,
                      GError **error)
{
    g_autoptr(Adjuster) adjuster = adjuster_new(run->store->game, run->experiment);
    g_autofree Block *compared = g_new0(Block, run->experiment->tables->len);
    Pass pass = {run_pairs, side, block_for(run->experiment), adjuster, block_size, compared};

    return store_each_result(run->store, 1, take_game, &pass, error);
}

static bool has_luck_throughout(const Analysis *run)
{
    return run->standings->adjusted_games > 0 && experiment_find_wall_viewer(run->experiment) < 0 &&
           (run->experiment->measures_luck ||
            run->standings->adjusted_games >= monitor_games_counted(run->monitor));
}

/* The new run's metric, without luck if both runs allow that. */
static const Metric *choose_metric(const Analysis *old, const Analysis *new)
{
    const Metric *metric = experiment_metric(new->experiment);
    const Metric *adjusted = scoreboard_adjusted(new->store->game->scoreboard, metric);

    return adjusted != NULL && has_luck_throughout(old) && has_luck_throughout(new)
               ? adjusted
               : metric_raw(metric);
}

static GPtrArray *play_out(const Analysis *old, const Analysis *new, GArray *run_pairs,
                           GError **error)
{
    g_autoptr(GPtrArray) compared_pairs =
        g_ptr_array_new_with_free_func((GDestroyNotify)pair_evidence_free);
    Terms terms = terms_new(new->store->game, new->store->revisions->pdata[0], (int)run_pairs->len);
    int block_size = compare_runs_block_size(old, new);

    terms.experiment = new->experiment;
    terms.primary = choose_metric(old, new);
    terms.planned_blocks = planned_blocks(old, new);
    for (guint i = 0; i < run_pairs->len; i++) {
        RunPair *run_pair = &g_array_index(run_pairs, RunPair, i);

        run_pair->evidence = pair_evidence_new(&terms, run_pair->pair, 0, 0);
        for (Side side = SIDE_A; side < SIDES; side++) {
            run_pair->evidence->sides[side].tables = (int)run_pair->tables[side]->len;
        }
        g_ptr_array_add(compared_pairs, run_pair->evidence);
    }
    return add_games(old, SIDE_B, block_size, run_pairs, error) &&
                   add_games(new, SIDE_A, block_size, run_pairs, error)
               ? g_steal_pointer(&compared_pairs)
               : NULL;
}

GPtrArray *compare_runs(const Analysis *old, const Analysis *new, GError **error)
{
    if (!check_is_whole_run(old->store, error) || !check_is_whole_run(new->store, error) ||
        !check_same_deals(old->store, new->store, error)) {
        return NULL;
    }

    g_autoptr(GArray) run_pairs = run_pairs_find(old->store, new->store, error);
    return run_pairs != NULL ? play_out(old, new, run_pairs, error) : NULL;
}
