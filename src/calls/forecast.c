#include "calls/forecast.h"

#include <glib.h>

enum { DECISIONS_TO_TRUST = 8, CHARGES_BETWEEN_REVIEWS = 16 };

/* Early prompts are short, and early answers are the quick ones. */
static const double early_margin = 1.25;
static const double new_block_margin = 1.1;

/* A game that has cost as much as most do is still not over. */
static const double least_share_left = 0.15;

typedef struct {
    GameEstimate estimate;
    int64_t planned, open, finished;
    double decisions, dollars, finished_dollars;
} TableCosts;

typedef struct {
    int64_t id;
    TableCosts *table;
    double dollars;
} OpenGame;

struct Forecast {
    TableCosts *tables;
    int table_count, block_size;
    GTree *open; /* id -> OpenGame */

    /* Kept between reviews, since a review visits every open game. */
    int charges_until_review;
    double open_need;
    int64_t horizon;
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

/* Short games finish first, so the mean of finished games is a lower bound. Charging them with the
 * open games' dollars too gives an upper one. The two meet when no game is open. */
static double game_cost(const TableCosts *table)
{
    double cost = table->estimate.dollars;

    if (table->decisions >= DECISIONS_TO_TRUST) {
        cost = early_margin * table->estimate.decisions * table->dollars / table->decisions;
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

void forecast_plan(Forecast *forecast, int table, int games)
{
    forecast->tables[table].planned += games;
}

void forecast_open(Forecast *forecast, int64_t id, int table)
{
    TableCosts *costs = &forecast->tables[table];

    if (costs->estimate.dollars > 0 && g_tree_lookup(forecast->open, &id) == NULL) {
        OpenGame *game = g_new(OpenGame, 1);

        *game = (OpenGame){id, costs, 0};
        costs->open++;
        g_tree_insert(forecast->open, &game->id, game);
        forecast->open_need += cost_left(game);
    }
}

void forecast_charge(Forecast *forecast, int64_t id, double dollars, int decisions)
{
    OpenGame *game = g_tree_lookup(forecast->open, &id);

    if (game != NULL) {
        game->dollars += dollars;
        game->table->dollars += dollars;
        game->table->decisions += decisions;
        forecast->charges_until_review--;
    }
}

void forecast_drop(Forecast *forecast, int64_t id)
{
    OpenGame *game = g_tree_lookup(forecast->open, &id);

    if (game != NULL) {
        game->table->open--;
        g_tree_remove(forecast->open, &id);
        forecast->charges_until_review = 0;
    }
}

void forecast_close(Forecast *forecast, int64_t id)
{
    const OpenGame *game = g_tree_lookup(forecast->open, &id);

    if (game != NULL) {
        game->table->finished++;
        game->table->finished_dollars += game->dollars;
        forecast_drop(forecast, id);
    }
}

static void review(Forecast *forecast, double dollars)
{
    int64_t oldest_block_end = 0;

    if (forecast->charges_until_review > 0) {
        return;
    }
    forecast->charges_until_review = CHARGES_BETWEEN_REVIEWS;
    forecast->open_need = 0;
    forecast->horizon = INT64_MAX;
    for (GTreeNode *node = g_tree_node_first(forecast->open); node; node = g_tree_node_next(node)) {
        const OpenGame *game = g_tree_node_value(node);
        int64_t before_block = (game->id - 1) / forecast->block_size * forecast->block_size;

        if (oldest_block_end == 0) {
            oldest_block_end = before_block + forecast->block_size;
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
    bool untried = costs->finished == 0 && g_tree_nnodes(forecast->open) == 0;

    if (costs->estimate.dollars == 0 || untried) {
        return true;
    }
    review(forecast, dollars);
    return forecast->open_need + new_block_margin * forecast->block_size * game_cost(costs) <=
           dollars;
}

int64_t forecast_horizon(Forecast *forecast, double dollars)
{
    review(forecast, dollars);
    return forecast->horizon;
}

double forecast_cost_to_finish(const Forecast *forecast)
{
    double dollars = 0;

    for (int i = 0; i < forecast->table_count; i++) {
        const TableCosts *table = &forecast->tables[i];

        dollars += (double)(table->planned - table->open - table->finished) * game_cost(table);
    }
    for (GTreeNode *node = g_tree_node_first(forecast->open); node; node = g_tree_node_next(node)) {
        dollars += cost_left(g_tree_node_value(node));
    }
    return dollars;
}
