#include "analysis/verdicts/adjuster.h"

#include <math.h>

#include "analysis/verdicts/coefficient.h"
#include "experiment/tables.h"
#include "store/games.h"

typedef struct {
    gint64 key; /* the table and the player */
    LuckHistory metrics[MAX_LUCK_METRICS];
} History;

typedef struct {
    int64_t blocks_taken;
    Slope games[MAX_LUCK_METRICS]; /* of all its players */

    /* A block had no stored coefficients. Any after it were fitted to games that have since been
     * played or reviewed again. */
    bool fitting;
} TableFits;

struct Adjuster {
    const Game *game;
    const Experiment *experiment;
    GHashTable *histories;
    TableFits *tables;
};

Adjuster *adjuster_new(const Game *game, const Experiment *experiment)
{
    Adjuster *adjuster = g_new(Adjuster, 1);

    *adjuster = (Adjuster){game, experiment,
                           g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL),
                           g_new0(TableFits, experiment != NULL ? experiment->tables->len : 1)};
    return adjuster;
}

void adjuster_free(Adjuster *adjuster)
{
    g_hash_table_unref(adjuster->histories);
    g_free(adjuster->tables);
    g_free(adjuster);
}

static History *find_history(Adjuster *adjuster, const GameResult *result, int player)
{
    gint64 key = (gint64)result->table << 32 | player;
    History *history = g_hash_table_lookup(adjuster->histories, &key);

    if (history == NULL) {
        const Experiment *experiment = adjuster->experiment;
        bool any_bots = experiment != NULL && table_is_among_any_bots(experiment, result->players);
        bool among_bots = any_bots && table_is_among_bots(experiment, result->players);
        const Scoreboard *scoreboard = adjuster->game->scoreboard;
        int seats_held = 0;

        for (int seat = 0; seat < adjuster->game->simulator->seats; seat++) {
            seats_held += result->players[seat] == player;
        }
        history = g_new0(History, 1);
        history->key = key;
        for (int i = 0; i < scoreboard_adjusted_count(scoreboard); i++) {
            history->metrics[i] =
                (LuckHistory){scoreboard->adjusted[i].raw, seats_held, among_bots, any_bots};
        }
        g_hash_table_add(adjuster->histories, history);
    }
    return history;
}

typedef struct {
    double luck, count, per;
} Sums;

static void learn(Slope *slope, Sums sums)
{
    if (sums.per > 0) {
        slope_add(slope, sums.luck / sums.per, sums.count / sums.per);
    }
}

/* `earlier` is the table as it was before this block, which must have no say in its coefficients.
 */
static void adjust_player(Adjuster *adjuster, Block *block, int player, int metric,
                          const TableFits *earlier)
{
    const Game *game = adjuster->game;
    LuckHistory *history = &find_history(adjuster, block->games, player)->metrics[metric];
    const LuckHistory before = *history;
    Sums of_block = {0};

    for (GameResult *result = block->games; result < block->games + block->size; result++) {
        Sums of_game = {0};

        for (int seat = 0; result->has_luck && seat < game->simulator->seats; seat++) {
            if (result->players[seat] == player) {
                Fraction part = result_measure(game, history->metric, result, seat);

                of_game = (Sums){of_game.luck + result->luck[metric][seat],
                                 of_game.count + part.count, of_game.per + part.per};
                if (earlier->fitting) {
                    result->coefficients[metric][seat] = coefficient_fit(
                        &before, &earlier->games[metric], result->coefficient_version);
                }
                result->luck[metric][seat] *= result->coefficients[metric][seat];
            }
        }
        learn(&history->games, of_game);
        learn(&adjuster->tables[result->table].games[metric], of_game);
        of_block = (Sums){of_block.luck + of_game.luck, of_block.count + of_game.count,
                          of_block.per + of_game.per};
    }
    learn(&history->blocks, of_block);
}

static bool sits_earlier(const GameResult *result, int seat)
{
    for (int other = 0; other < seat; other++) {
        if (result->players[other] == result->players[seat]) {
            return true;
        }
    }
    return false;
}

void adjuster_take(Adjuster *adjuster, Block *block)
{
    const Game *game = adjuster->game;
    const GameResult *first = &block->games[0];
    TableFits *table = &adjuster->tables[first->table];

    block->adjusted = game->scoreboard->adjusted != NULL && first->block == table->blocks_taken;
    for (int i = 0; i < block->size; i++) {
        block->adjusted &= block->games[i].reviewed;
    }
    if (!block->adjusted) {
        return;
    }
    table->blocks_taken++;
    for (int i = 0; i < block->size; i++) {
        table->fitting |= !block->games[i].has_coefficients;
    }

    const TableFits earlier = *table;
    for (int seat = 0; seat < game->simulator->seats; seat++) {
        for (int i = 0;
             !sits_earlier(first, seat) && i < scoreboard_adjusted_count(game->scoreboard); i++) {
            adjust_player(adjuster, block, first->players[seat], i, &earlier);
        }
    }
}

Bounds adjusted_bounds(Bounds bounds, const Metric *metric, const Sample *raw, double seats,
                       int verdict_rules)
{
    /* What one of the worst mistakes costs, in standard deviations of a raw game. */
    const double costly_mistake = 0.75;
    bool first_rules = verdict_rules == VERDICT_RULES_FIRST;

    bounds.tied = first_rules && bounds.hold_truth ? 0 : sample_tied_share(raw);
    bounds.rare = first_rules ? 0 : costly_mistake * metric->deviation / fmax(1, seats);
    return bounds;
}

typedef struct {
    Adjuster *adjuster;
    Block block;
    GArray *fitted; /* GameCoefficients */
} Fitting;

static void fit_game(const GameResult *result, void *context)
{
    Fitting *fitting = context;
    Block *block = &fitting->block;

    if (!block_add(block, result)) {
        return;
    }
    adjuster_take(fitting->adjuster, block);
    for (int i = 0;
         block->adjusted && fitting->adjuster->tables[result->table].fitting && i < block->size;
         i++) {
        GameCoefficients game = {block->games[i].id};

        memcpy(game.of, block->games[i].coefficients, sizeof game.of);
        g_array_append_val(fitting->fitted, game);
    }
}

bool adjuster_store_coefficients(Store *store, GError **error)
{
    g_autoptr(Adjuster) adjuster = adjuster_new(store->game, store_experiment(store));
    g_autoptr(GArray) fitted = g_array_new(FALSE, FALSE, sizeof(GameCoefficients));
    Fitting fitting = {adjuster, block_for(store_experiment(store)), fitted};
    bool lacks = false;

    if (store->game->scoreboard->adjusted != NULL &&
        !store_lacks_coefficients(store, &lacks, error)) {
        return false;
    }
    if (!lacks) {
        return true;
    }

    bool stored =
        store_each_result(store, 1, fit_game, &fitting, error) && store_begin(store, error);
    for (guint i = 0; stored && i < fitted->len; i++) {
        stored = store_set_coefficients(store, &g_array_index(fitted, GameCoefficients, i), error);
    }
    return stored && store_commit(store, error);
}
