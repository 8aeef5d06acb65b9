#include "calls/forecast.h"

#include <glib.h>
#include <math.h>

enum { DECISIONS_TO_TRUST = 8, CHARGES_BETWEEN_RECOUNTS = 16 };

/* Early prompts are short, and early answers are the quick ones. */
static const double early_margin = 1.25;
static const double new_block_margin = 1.1;

/* How far one decision's cost may be from the mean, as a share of itself. */
static const double decision_spread = 0.75;

/* A game that has cost as much as most do is still not over. */
static const double least_share_left = 0.15;

/* Few blocks cost less than this share of the mean. */
static const double short_game_share = 0.75;

typedef struct {
    GameEstimate estimate;
    int64_t planned, open, finished;
    double decisions, dollars, used_dollars, finished_dollars;
} TableCosts;

typedef struct {
    int64_t id;
    TableCosts *table;
    double dollars;
    bool paused;
} OpenGame;

struct Forecast {
    TableCosts *tables;
    int table_count, block_size;
    GTree *open; /* id -> OpenGame */

    /* Kept between recounts, since a recount visits every open game. */
    int charges_until_recount;
    double open_need;
    int64_t horizon;
    bool any_open;
    double oldest_need; /* of the oldest open block, at the least */
};

static int compare_ids(const void *a, const void *b, G_GNUC_UNUSED void *context)
{
    return (*(const int64_t *)a > *(const int64_t *)b) -
           (*(const int64_t *)a < *(const int64_t *)b);
}

Forecast *forecast_new(const GameEstimate *estimates, int table_count, int block_size)
{
    Forecast *forecast = g_new0(Forecast, 1);

    forecast->tables = g_new0(TableCosts, table_count);
    forecast->table_count = table_count;
    forecast->block_size = block_size;
    forecast->open = g_tree_new_full(compare_ids, NULL, NULL, g_free);
    for (int i = 0; i < table_count; i++) {
        forecast->tables[i].estimate = estimates[i];
    }
    return forecast;
}

void forecast_free(Forecast *forecast)
{
    g_tree_unref(forecast->open);
    g_free(forecast->tables);
    g_free(forecast);
}

/* What a game costs if its decisions cost as much as those so far. */
static double cost_by_decisions(const TableCosts *table, double dollars)
{
    return table->decisions > 0 ? table->estimate.decisions * dollars / table->decisions : 0;
}

/* Short games finish first, so the mean of finished games is a lower bound. Charging them with the
 * open games' dollars too gives an upper one. The two meet when no game is open. */
static double game_cost(const TableCosts *table)
{
    double cost = early_margin * cost_by_decisions(table, table->dollars);

    if (table->decisions < DECISIONS_TO_TRUST) {
        cost = MAX(cost, table->estimate.dollars);
    }
    if (table->finished > 0) {
        cost = CLAMP(cost, table->finished_dollars / table->finished,
                     table->dollars / table->finished);
    }
    return table->open > 0 ? MAX(cost, table->dollars / (table->open + table->finished)) : cost;
}

static double cost_left(const OpenGame *game)
{
    double cost = game_cost(game->table);

    return MAX(cost - game->dollars, least_share_left * cost);
}

static double likely_game_cost(const TableCosts *table)
{
    return table->finished > 0 ? game_cost(table) : cost_by_decisions(table, table->used_dollars);
}

/* Leaves out failed calls, as a fault may pass. */
static double least_cost_left(const OpenGame *game)
{
    const TableCosts *table = game->table;

    if (table->decisions == 0) {
        return 0;
    }

    double trust = 1 - decision_spread / sqrt(table->decisions);
    double cost = trust * cost_by_decisions(table, table->used_dollars);

    if (table->finished > 0) {
        cost = short_game_share * MIN(cost, table->finished_dollars / table->finished);
    }
    return MAX(cost - game->dollars, 0);
}

void forecast_plan(Forecast *forecast, int table, int64_t games)
{
    forecast->tables[table].planned += games;
}

void forecast_open(Forecast *forecast, int64_t id, int table)
{
    TableCosts *costs = &forecast->tables[table];
    OpenGame *game = g_tree_lookup(forecast->open, &id);

    if (!(costs->estimate.dollars > 0) || (game != NULL && !game->paused)) {
        return;
    }
    if (game == NULL) {
        game = g_new(OpenGame, 1);
        *game = (OpenGame){.id = id, .table = costs};
        costs->open++;
        g_tree_insert(forecast->open, &game->id, game);
    }
    if (!forecast->any_open) {
        forecast->charges_until_recount = 0;
    }
    game->paused = false;
    forecast->open_need += cost_left(game);
}

void forecast_charge(Forecast *forecast, int64_t id, CallCharge charge)
{
    OpenGame *game = g_tree_lookup(forecast->open, &id);

    if (game != NULL) {
        game->dollars += charge.dollars;
        game->table->dollars += charge.dollars;
        game->table->used_dollars += charge.used ? charge.dollars : 0;
        game->table->decisions += charge.decisions;
        forecast->charges_until_recount -=
            game->table->decisions <= CHARGES_BETWEEN_RECOUNTS ? CHARGES_BETWEEN_RECOUNTS : 1;
    }
}

void forecast_pause(Forecast *forecast, int64_t id)
{
    OpenGame *game = g_tree_lookup(forecast->open, &id);

    if (game != NULL) {
        game->paused = true;
        forecast->charges_until_recount = 0;
    }
}

void forecast_close(Forecast *forecast, int64_t id)
{
    const OpenGame *game = g_tree_lookup(forecast->open, &id);

    if (game != NULL) {
        game->table->open--;
        game->table->finished++;
        game->table->finished_dollars += game->dollars;
        g_tree_remove(forecast->open, &id);
        forecast->charges_until_recount = 0;
    }
}

static void recount(Forecast *forecast, double dollars)
{
    int64_t oldest_block_end = 0;

    if (forecast->charges_until_recount > 0) {
        return;
    }
    forecast->charges_until_recount = CHARGES_BETWEEN_RECOUNTS;
    forecast->open_need = forecast->oldest_need = 0;
    forecast->any_open = false;
    forecast->horizon = INT64_MAX;
    for (GTreeNode *node = g_tree_node_first(forecast->open); node; node = g_tree_node_next(node)) {
        const OpenGame *game = g_tree_node_value(node);
        int64_t before_block = (game->id - 1) / forecast->block_size * forecast->block_size;

        if (game->paused) {
            continue;
        }
        if (oldest_block_end == 0) {
            oldest_block_end = before_block + forecast->block_size;
            forecast->any_open = true;
        }
        if (game->id <= oldest_block_end) {
            forecast->oldest_need += least_cost_left(game);
        }
        forecast->open_need += cost_left(game);
        if (forecast->open_need > dollars) {
            forecast->horizon = MIN(forecast->horizon, MAX(before_block, oldest_block_end));
        }
    }
}

bool forecast_affords_block(Forecast *forecast, int table, double dollars)
{
    const TableCosts *costs = &forecast->tables[table];

    if (costs->estimate.dollars == 0) {
        return true;
    }
    recount(forecast, dollars);
    return (costs->finished == 0 && !forecast->any_open) ||
           forecast->open_need + new_block_margin * forecast->block_size * game_cost(costs) <=
               dollars;
}

int64_t forecast_horizon(Forecast *forecast, double dollars)
{
    recount(forecast, dollars);
    return forecast->horizon;
}

bool forecast_is_hopeless(Forecast *forecast, double dollars)
{
    /* The need has fallen since the last recount by what the block has been paid. */
    if (forecast->oldest_need > MAX(dollars, 0)) {
        forecast->charges_until_recount = 0;
    }
    recount(forecast, dollars);
    return forecast->oldest_need > MAX(dollars, 0);
}

double forecast_dearest_block(const Forecast *forecast)
{
    double dearest = 0;

    for (int i = 0; i < forecast->table_count; i++) {
        dearest = MAX(dearest, likely_game_cost(&forecast->tables[i]));
    }
    return dearest * forecast->block_size;
}

double forecast_cost_to_finish(const Forecast *forecast, const bool *tables_done)
{
    double dollars = 0;

    for (int i = 0; i < forecast->table_count; i++) {
        const TableCosts *table = &forecast->tables[i];

        if (!tables_done[i]) {
            dollars += (double)(table->planned - table->open - table->finished) * game_cost(table);
        }
    }
    for (GTreeNode *node = g_tree_node_first(forecast->open); node; node = g_tree_node_next(node)) {
        const OpenGame *game = g_tree_node_value(node);

        dollars += tables_done[game->table - forecast->tables] ? 0 : cost_left(game);
    }
    return dollars;
}
