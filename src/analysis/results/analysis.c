#include "analysis/results/analysis.h"

#include "analysis/verdicts/adjuster.h"
#include "experiment/tables.h"

enum { MOST_LEADING = EXPERIMENT_MOST_PLAYERS, MOST_IMPORTED_PAIRS = 10 };

typedef struct {
    Analysis *analysis;
    Block block;
    Adjuster *adjuster;
    GArray *finishes;
    AnalysisObserver observer;
    void *context;
    bool in_verdicts; /* the latest game ended a block that they count */
} Pass;

static void add_to_standings(Pass *pass)
{
    Block *block = &pass->block;

    if (block->count == block->size) {
        adjuster_take(pass->adjuster, block);
        if (pass->in_verdicts) {
            rank_order_add(pass->analysis->order, block);
        }
        for (int i = 0; i < block->count; i++) {
            finishes_add(pass->finishes, pass->analysis->store->game, &block->games[i]);
        }
    }
    standings_add(pass->analysis->standings, block);
    block->count = 0;
}

static void take_game(const GameResult *result, void *context)
{
    Pass *pass = context;

    if (!block_continues(&pass->block, result)) {
        add_to_standings(pass);
    }
    pass->in_verdicts = true;
    if (pass->analysis->monitor != NULL) {
        int64_t counted = monitor_games_counted(pass->analysis->monitor);

        if (!monitor_waits_for_earlier(pass->analysis->monitor, result)) {
            monitor_add(pass->analysis->monitor, result);
        }
        pass->in_verdicts = pass->analysis->store->shard != NULL ||
                            monitor_games_counted(pass->analysis->monitor) > counted;
        pass->analysis->games_by_table[result->table]++;
    }
    if (pass->observer != NULL) {
        pass->observer(pass->analysis, result, pass->context);
    }
    block_add(&pass->block, result);
}

static void take_unplanned(const GameResult *result, void *context)
{
    Pass *pass = context;
    const GPtrArray *compared_pairs = pass->analysis->compared_pairs;

    if (block_add(&pass->block, result)) {
        adjuster_take(pass->adjuster, &pass->block);
        for (guint i = 0; i < compared_pairs->len; i++) {
            pair_evidence_add_unplanned(compared_pairs->pdata[i], &pass->block);
        }
    }
}

static int by_most_games(const void *a, const void *b, void *standings)
{
    int64_t of_a = ((const Standing *)standings)[*(const int *)a].games;
    int64_t of_b = ((const Standing *)standings)[*(const int *)b].games;

    return (of_a < of_b) - (of_a > of_b);
}

static void list_players(Analysis *analysis)
{
    const Experiment *experiment = analysis->experiment;
    Standing *standings = analysis->standings->players;

    for (int player = 0; player < analysis->standings->player_count; player++) {
        if (experiment != NULL ? tables_bring_together(experiment, player, player)
                               : standings[player].games > 0) {
            g_array_append_val(analysis->players, player);
        }
    }
    if (experiment == NULL) {
        g_array_sort_with_data(analysis->players, by_most_games, standings);
    }
}

/* The leading players, as far as each has blocks enough for an interval. */
static int count_regulars(const Analysis *analysis)
{
    int count = 0;

    for (; count < analysis->leading; count++) {
        const Standing *standing =
            &analysis->standings->players[g_array_index(analysis->players, int, count)];

        if (standing->measures[0].deals.values.count < SAMPLE_FEWEST_FOR_T) {
            break;
        }
    }
    return count;
}

/* Each player's place among the first `count`, or `count`. The caller owns the result. */
static int *find_slots(const Analysis *analysis, int count)
{
    int *slots = g_new0(int, analysis->standings->player_count);

    for (int i = 0; i < (int)analysis->players->len; i++) {
        slots[g_array_index(analysis->players, int, i)] = MIN(i, count);
    }
    return slots;
}

static void rate_players(Analysis *analysis, const GArray *finishes)
{
    int count = count_regulars(analysis);

    if (count >= RATINGS_FEWEST) {
        g_autofree int *slots = find_slots(analysis, count);

        analysis->rated = count;
        analysis->ratings = g_new(Rating, count);
        ratings_fit((const Ranking *)finishes->data, finishes->len, slots, count, 0.05,
                    analysis->ratings);
    }
}

static void rank_players(Analysis *analysis)
{
    int count = analysis->leading;

    if (analysis->experiment == NULL) {
        count = MIN(count_regulars(analysis) > 0 ? count_regulars(analysis) : count,
                    MOST_IMPORTED_RANKED);
    }
    rank_order_finish(analysis->order, &g_array_index(analysis->players, int, 0), count);
}

static int by_most_meetings(const void *a, const void *b, void *analysis)
{
    int64_t of_a = meetings_games(analysis_meetings(analysis, *(const Comparison *)a));
    int64_t of_b = meetings_games(analysis_meetings(analysis, *(const Comparison *)b));

    return (of_a < of_b) - (of_a > of_b);
}

/* The pairs of imported players that met most, and often enough to say anything. */
static void choose_pairs(Analysis *analysis, GArray *pairs)
{
    for (int a = 0; a < analysis->leading; a++) {
        for (int b = a + 1; b < analysis->leading; b++) {
            Comparison pair = {g_array_index(analysis->players, int, a),
                               g_array_index(analysis->players, int, b)};

            if (meetings_games(analysis_meetings(analysis, pair)) >= SAMPLE_FEWEST_FOR_T) {
                g_array_append_val(pairs, pair);
            }
        }
    }
    g_array_sort_with_data(pairs, by_most_meetings, analysis);
    g_array_set_size(pairs, MIN(pairs->len, MOST_IMPORTED_PAIRS));
}

/* A second pass, as the pairs of imported players are known only after the first. */
static bool explore(Analysis *analysis, GError **error)
{
    g_autoptr(GArray) pairs = g_array_new(FALSE, FALSE, sizeof(Comparison));
    g_autoptr(Adjuster) adjuster = adjuster_new(analysis->store->game, analysis->experiment);
    Pass pass = {analysis, block_for(analysis->experiment), .adjuster = adjuster};

    if (analysis->experiment == NULL) {
        choose_pairs(analysis, pairs);
    } else {
        g_array_append_vals(pairs, analysis->experiment->comparisons->data,
                            analysis->experiment->comparisons->len);
    }

    Terms terms = terms_new(analysis->store->game, analysis->experiment, (int)pairs->len);
    terms.primary = metric_raw(terms.primary);
    analysis->compared_pairs = g_ptr_array_new_with_free_func((GDestroyNotify)pair_evidence_free);
    for (guint i = 0; i < pairs->len; i++) {
        g_ptr_array_add(analysis->compared_pairs,
                        pair_evidence_new(&terms, g_array_index(pairs, Comparison, i), 1, 1));
    }
    return pairs->len == 0 || store_each_result(analysis->store, 1, take_unplanned, &pass, error);
}

Analysis *analysis_new(const Store *store, GError **error)
{
    return analysis_observe(store, NULL, NULL, error);
}

Analysis *analysis_observe(const Store *store, AnalysisObserver observer, void *context,
                           GError **error)
{
    g_autoptr(Analysis) analysis = g_new0(Analysis, 1);
    g_autoptr(GArray) finishes = g_array_new(FALSE, FALSE, sizeof(Ranking));
    g_autoptr(Adjuster) adjuster = adjuster_new(store->game, store_experiment(store));
    Pass pass = {analysis, block_for(store_experiment(store)), adjuster, finishes, observer,
                 context};

    analysis->store = store;
    analysis->experiment = store_experiment(store);
    analysis->standings = standings_new(store->game, (int)store->players->len);
    analysis->order = rank_order_new(store);
    analysis->players = g_array_new(FALSE, FALSE, sizeof(int));
    if (analysis->experiment != NULL) {
        analysis->monitor = monitor_new(store->revisions);
        analysis->games_by_table = g_new0(int64_t, analysis->experiment->tables->len);
    }
    if (!store_each_result(store, 1, take_game, &pass, error)) {
        return NULL;
    }
    add_to_standings(&pass);
    standings_finish(analysis->standings);
    list_players(analysis);
    analysis->leading = MIN((int)analysis->players->len, MOST_LEADING);
    analysis->slots = find_slots(analysis, analysis->leading);
    analysis->meetings = finishes_meetings(finishes, analysis->slots, analysis->leading);
    rate_players(analysis, finishes);
    rank_players(analysis);
    if (analysis->monitor != NULL && store->shard == NULL) {
        analysis->compared_pairs = g_ptr_array_ref((GPtrArray *)monitor_pairs(analysis->monitor));
    } else if (!explore(analysis, error)) {
        return NULL;
    }
    return g_steal_pointer(&analysis);
}

/* By set, then by the rank of the better player, and then by that of the other. */
static int pair_sort_key(const PairEvidence *evidence, const RankOrder *order)
{
    int a = rank_order_place(order, evidence->sides[SIDE_A].player);
    int b = rank_order_place(order, evidence->sides[SIDE_B].player);

    return (evidence->terms.set * (MOST_LEADING + 1) + MIN(a, b)) * (MOST_LEADING + 1) + MAX(a, b);
}

static int by_ranks(const void *a, const void *b, void *order)
{
    return pair_sort_key(*(PairEvidence *const *)a, order) -
           pair_sort_key(*(PairEvidence *const *)b, order);
}

void analysis_sort_by_rank(Analysis *analysis)
{
    const GArray *ranked = analysis->order->players;
    Rating *ratings = g_new0(Rating, analysis->leading);

    /* The sorted list borrows from the one before, which lives on. */
    analysis->unsorted_pairs = analysis->compared_pairs;
    analysis->compared_pairs = g_ptr_array_new();
    g_ptr_array_extend(analysis->compared_pairs, analysis->unsorted_pairs, NULL, NULL);
    g_ptr_array_sort_with_data(analysis->compared_pairs, by_ranks, analysis->order);
    for (guint place = 0; place < ranked->len; place++) {
        g_array_index(analysis->players, int, place) =
            g_array_index(ranked, RankedPlayer, place).player;
    }
    for (int place = 0; place < analysis->leading; place++) {
        int slot = analysis->slots[g_array_index(analysis->players, int, place)];

        if (slot < analysis->rated) {
            ratings[place] = analysis->ratings[slot];
        }
    }
    g_free(analysis->ratings);
    analysis->ratings = ratings;
    analysis->rated = analysis->leading;
}

bool analysis_reverses(const Analysis *analysis, const PairEvidence *evidence)
{
    if (analysis->unsorted_pairs == NULL) {
        return false;
    }

    Verdict verdict = pair_evidence_finding(evidence, evidence->terms.primary).verdict;
    return verdict == VERDICT_WORSE ||
           (verdict != VERDICT_BETTER &&
            rank_order_place(analysis->order, evidence->sides[SIDE_A].player) >
                rank_order_place(analysis->order, evidence->sides[SIDE_B].player));
}

void analysis_free(Analysis *analysis)
{
    standings_free(analysis->standings);
    rank_order_free(analysis->order);
    g_array_unref(analysis->players);
    g_free(analysis->meetings);
    g_free(analysis->slots);
    g_clear_pointer(&analysis->monitor, monitor_free);
    g_clear_pointer(&analysis->compared_pairs, g_ptr_array_unref);
    g_clear_pointer(&analysis->unsorted_pairs, g_ptr_array_unref);
    g_free(analysis->games_by_table);
    g_free(analysis->ratings);
    g_free(analysis);
}

const Meetings *analysis_meetings(const Analysis *analysis, Comparison pair)
{
    return &analysis
                ->meetings[analysis->slots[pair.a] * analysis->leading + analysis->slots[pair.b]];
}

bool analysis_complete(const Analysis *analysis)
{
    const Monitor *monitor = analysis->monitor;

    for (guint table = 0; monitor != NULL && table < analysis->experiment->tables->len; table++) {
        if (!monitor_table_is_done(monitor, (int)table)) {
            return false;
        }
    }
    return true;
}
