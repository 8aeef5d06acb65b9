#include "analysis/results/compare_runs.h"

#include <stdlib.h>
#include <string.h>

#include "analysis/verdicts/adjuster.h"
#include "base/error.h"
#include "experiment/tables.h"
#include "store/fingerprints.h"

enum { THE_COMPARED = -1, NOT_IN_OLD_RUN = -2 };

typedef struct {
    const Experiment *runs[SIDES];
    GPtrArray *fingerprints[SIDES]; /* by player */

    /* Players that play alike have the same number, in either run. */
    int kinds[SIDES][EXPERIMENT_MOST_PLAYERS];
} Rosters;

static const Player *player_of(const Rosters *rosters, Side side, int player)
{
    return rosters->runs[side]->players->pdata[player];
}

static bool plays_like_old(const Rosters *rosters, Side side, int player, int old);

/* A router's settings hold only the names of parts that are players of their own. */
static bool parts_play_alike(const Rosters *rosters, Side side, int player)
{
    g_autoptr(json_t) settings = player_to_json(player_of(rosters, side, player));

    for (const char *const *key = (const char *const[]){"first", "then", NULL}; *key != NULL;
         key++) {
        const char *name = json_string_value(json_object_get(settings, *key));
        int own = name != NULL ? experiment_find_player(rosters->runs[side], name, NULL) : -1;
        int old = name != NULL ? experiment_find_player(rosters->runs[SIDE_B], name, NULL) : -1;

        if (own >= 0 && old >= 0 && !plays_like_old(rosters, side, own, old)) {
            return false;
        }
    }
    return true;
}

/* Equal settings are not enough, as another version of the program may play them differently. */
static bool plays_like_old(const Rosters *rosters, Side side, int player, int old)
{
    const char *own = rosters->fingerprints[side]->pdata[player];
    const char *other = rosters->fingerprints[SIDE_B]->pdata[old];
    g_autoptr(GString) conflicts = g_string_new(NULL);

    player_list_conflicts(player_of(rosters, SIDE_B, old), player_of(rosters, side, player),
                          conflicts);
    return conflicts->len == 0 && fingerprints_agree(own, other) &&
           parts_play_alike(rosters, side, player);
}

static void sort_into_kinds(Rosters *rosters, Side side)
{
    for (int player = 0; player < (int)rosters->runs[side]->players->len; player++) {
        int *kind = &rosters->kinds[side][player];

        *kind = NOT_IN_OLD_RUN;
        for (int old = 0; *kind == NOT_IN_OLD_RUN && old < (int)rosters->runs[SIDE_B]->players->len;
             old++) {
            *kind = plays_like_old(rosters, side, player, old) ? old : NOT_IN_OLD_RUN;
        }
    }
}

static int ascending(const void *a, const void *b)
{
    return *(const int *)a - *(const int *)b;
}

/* The table as the compared player meets it. False if it is not there, or has no opponent. */
static bool find_opposition(const Rosters *rosters, Side side, guint index, int pair_side,
                            Table *seen)
{
    const Experiment *run = rosters->runs[side];
    const Table *table = experiment_table(run, index);
    int seats = run->game->simulator->seats;

    *seen = (Table){0};
    for (int seat = 0; seat < seats; seat++) {
        int player = table->players[seat];

        seen->players[seat] = player == pair_side ? THE_COMPARED : rosters->kinds[side][player];
    }
    if (run->seats == SEATS_ROTATE) {
        qsort(seen->players, seats, sizeof seen->players[0], ascending);
    }
    return table_has(run, table, pair_side) && table_player_count(run, table) > 1;
}

/* Lists tables in twos, one of each run, at which the pair face the same opponents. */
static void match_tables(const Rosters *rosters, Comparison pair, GArray *tables[SIDES])
{
    const GArray *old_tables = rosters->runs[SIDE_B]->tables;
    g_autofree bool *taken = g_new0(bool, old_tables->len);

    for (guint new = 0; new < rosters->runs[SIDE_A]->tables->len; new++) {
        Table of_a;
        Table of_b;
        bool seeking = find_opposition(rosters, SIDE_A, new, pair.a, &of_a);

        for (guint old = 0; seeking && old < old_tables->len; old++) {
            if (!taken[old] && find_opposition(rosters, SIDE_B, old, pair.b, &of_b) &&
                memcmp(&of_a, &of_b, sizeof of_a) == 0) {
                g_array_append_val(tables[SIDE_A], new);
                g_array_append_val(tables[SIDE_B], old);
                taken[old] = true;
                seeking = false;
            }
        }
    }
}

/* Only the most interesting pairs are compared, as each takes a share of the 5%. A model that is
 * set as before may have changed behind its name; a bot would only replay its games. */
typedef enum { INTEREST_NONE, INTEREST_SAME_BOT, INTEREST_SAME_MODEL, INTEREST_CHANGED } Interest;

/* A player is set against its namesake; one without a namesake, against all that it can be. */
static Interest interest_in(const Rosters *rosters, Comparison pair)
{
    const Player *new = player_of(rosters, SIDE_A, pair.a);
    int namesake = experiment_find_player(rosters->runs[SIDE_B], player_name(new), NULL);
    bool old_has_gone =
        experiment_find_player(rosters->runs[SIDE_A],
                               player_name(player_of(rosters, SIDE_B, pair.b)), NULL) < 0;
    g_autoptr(GPtrArray) models = g_ptr_array_new();

    if (namesake >= 0 && namesake != pair.b && !old_has_gone) {
        return INTEREST_NONE;
    }
    if (rosters->kinds[SIDE_A][pair.a] != rosters->kinds[SIDE_B][pair.b]) {
        return INTEREST_CHANGED;
    }
    player_add_models(new, models);
    return models->len > 0 ? INTEREST_SAME_MODEL : INTEREST_SAME_BOT;
}

typedef struct {
    Comparison pair;
    GArray *tables[SIDES]; /* guint */
    PairEvidence *evidence;
} RunPair;

static void run_pair_clear(void *data)
{
    RunPair *run_pair = data;

    g_array_unref(run_pair->tables[SIDE_A]);
    g_array_unref(run_pair->tables[SIDE_B]);
}

static void add_run_pairs(const Rosters *rosters, Interest interest, GArray *run_pairs)
{
    for (int a = 0; a < (int)rosters->runs[SIDE_A]->players->len; a++) {
        for (int b = 0; b < (int)rosters->runs[SIDE_B]->players->len; b++) {
            if (interest_in(rosters, (Comparison){a, b}) != interest) {
                continue;
            }

            RunPair run_pair = {.pair = {a, b},
                                .tables = {g_array_new(FALSE, FALSE, sizeof(guint)),
                                           g_array_new(FALSE, FALSE, sizeof(guint))}};
            match_tables(rosters, run_pair.pair, run_pair.tables);
            if (run_pair.tables[SIDE_A]->len > 0) {
                g_array_append_val(run_pairs, run_pair);
            } else {
                run_pair_clear(&run_pair);
            }
        }
    }
}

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
    g_autoptr(GArray) run_pairs = g_array_new(FALSE, FALSE, sizeof(RunPair));

    if (!check_is_whole_run(old->store, error) || !check_is_whole_run(new->store, error) ||
        !check_same_deals(old->store, new->store, error)) {
        return NULL;
    }

    g_autoptr(GPtrArray) of_old = store_read_fingerprints(old->store, error);
    g_autoptr(GPtrArray) of_new =
        of_old != NULL ? store_read_fingerprints(new->store, error) : NULL;
    Rosters rosters = {.runs = {new->experiment, old->experiment},
                       .fingerprints = {of_new, of_old}};

    if (of_new == NULL) {
        return NULL;
    }
    sort_into_kinds(&rosters, SIDE_B);
    sort_into_kinds(&rosters, SIDE_A);
    g_array_set_clear_func(run_pairs, run_pair_clear);
    for (Interest interest = INTEREST_CHANGED; interest > INTEREST_NONE && run_pairs->len == 0;
         interest--) {
        add_run_pairs(&rosters, interest, run_pairs);
    }
    if (run_pairs->len == 0) {
        fail_input(
            error,
            "no player of %s faced the same opponents as one of %s; change one player at a "
            "time, and keep the others' settings and a version of magure that plays them alike",
            new->store->path, old->store->path);
        return NULL;
    }
    return play_out(old, new, run_pairs, error);
}
