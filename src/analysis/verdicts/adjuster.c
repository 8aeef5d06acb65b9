#include "analysis/verdicts/adjuster.h"

#include "experiment/tables.h"
#include "stats/slope.h"
#include "store/games.h"

/* Among bots that play to win, the best coefficient is high even for a player that moves at random.
 * Elsewhere it can be near 0, so there it starts low: one block shows that it is high, and it takes
 * many to show that it is not. What counts is the spread of blocks, but games give an earlier hint.
 */
static const double guess_among_bots = 0.7;
static const double guess_elsewhere = 0.1;
static const double spread_of_guess = 0.5;
static const double spread_of_hint = 0.15;

typedef struct {
    double first_guess;
    Slope games, blocks;
} Fit;

typedef struct {
    gint64 key; /* the table and the player */
    Fit fits[MAX_LUCK_METRICS];
} History;

typedef struct {
    int64_t blocks_taken;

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
        bool among_bots = adjuster->experiment != NULL &&
                          table_is_among_bots(adjuster->experiment, result->players);

        history = g_new0(History, 1);
        history->key = key;
        for (int i = 0; i < MAX_LUCK_METRICS; i++) {
            history->fits[i].first_guess = among_bots ? guess_among_bots : guess_elsewhere;
        }
        g_hash_table_add(adjuster->histories, history);
    }
    return history;
}

static double coefficient(const Fit *fit)
{
    double hint = slope_estimate(&fit->games, fit->first_guess, spread_of_guess);

    /* A block of one game tells nothing twice. */
    double fitted = fit->blocks.count < fit->games.count
                        ? slope_estimate(&fit->blocks, hint, spread_of_hint)
                        : hint;
    return CLAMP(fitted, 0, 1);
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

static void adjust_player(const Adjuster *adjuster, Block *block, int player, int metric, Fit *fit)
{
    const Game *game = adjuster->game;
    const Metric *raw = game->scoreboard->adjusted[metric].raw;
    double share = coefficient(fit);
    Sums of_block = {0};

    for (GameResult *result = block->games; result < block->games + block->size; result++) {
        Sums of_game = {0};

        for (int seat = 0; result->has_luck && seat < game->simulator->seats; seat++) {
            if (result->players[seat] == player) {
                Fraction part = result_measure(game, raw, result, seat);

                of_game = (Sums){of_game.luck + result->luck[metric][seat],
                                 of_game.count + part.count, of_game.per + part.per};
                if (adjuster->tables[block->games[0].table].fitting) {
                    result->coefficients[metric][seat] = share;
                }
                result->luck[metric][seat] *= result->coefficients[metric][seat];
            }
        }
        learn(&fit->games, of_game);
        of_block = (Sums){of_block.luck + of_game.luck, of_block.count + of_game.count,
                          of_block.per + of_game.per};
    }
    learn(&fit->blocks, of_block);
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
    for (int seat = 0; seat < game->simulator->seats; seat++) {
        if (sits_earlier(first, seat)) {
            continue;
        }

        History *history = find_history(adjuster, first, first->players[seat]);
        for (int i = 0; i < scoreboard_adjusted_count(game->scoreboard); i++) {
            adjust_player(adjuster, block, first->players[seat], i, &history->fits[i]);
        }
    }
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
