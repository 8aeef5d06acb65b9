#include "analysis/results/rank_order.h"

#include <math.h>

RankOrder *rank_order_new(const Store *store)
{
    const Experiment *experiment = store_experiment(store);
    const Metric *metric =
        experiment != NULL ? experiment_metric(experiment) : store->game->scoreboard->metrics;
    RankOrder *order = g_new(RankOrder, 1);

    *order = (RankOrder){
        .store = store,
        .metric = store->shard != NULL ? metric_raw(metric) : metric,
        .elo = store->game->simulator->seats == 2 && metric->count.kind == TERM_OUTPLACED,
        .results = g_array_new(FALSE, FALSE, sizeof(TableResult)),
        .players = g_array_new(FALSE, FALSE, sizeof(RankedPlayer)),
    };
    return order;
}

void rank_order_free(RankOrder *order)
{
    g_clear_pointer(&order->results, g_array_unref);
    g_array_unref(order->players);
    g_free(order);
}

static int find_entry(const TableResult *table, int player)
{
    int entry = 0;

    while (entry < MAX_SEATS - 1 && table->seats[entry] > 0 && table->players[entry] != player) {
        entry++;
    }
    return entry;
}

void rank_order_add(RankOrder *order, const Block *block)
{
    const Game *game = order->store->game;
    double sign = order->metric->direction == METRIC_LOWER_IS_BETTER ? -1 : 1;
    TableResult table = {.deal = (uint32_t)block->games[0].block};
    Fraction sums[MAX_SEATS] = {};

    if (order->metric->raw != NULL && !block->adjusted) {
        return;
    }
    for (const GameResult *result = block->games; result < block->games + block->size; result++) {
        for (int seat = 0; seat < game->simulator->seats; seat++) {
            int entry = find_entry(&table, result->players[seat]);

            table.players[entry] = result->players[seat];
            table.seats[entry]++;
            fraction_add(&sums[entry], result_measure(game, order->metric, result, seat));
        }
    }
    for (int entry = 0; entry < MAX_SEATS && table.seats[entry] > 0; entry++) {
        if (sums[entry].per <= 0) {
            return;
        }
        table.means[entry] = (float)(sign * sums[entry].count / sums[entry].per);
        table.seats[entry] /= block->size;
    }
    g_array_append_val(order->results, table);
}

/* Lower is better. Everyone beats the random bot, which says little of by how much. */
static int fitness_as_anchor(const Experiment *experiment, int player)
{
    SeatBrief brief;

    player_brief(experiment->players->pdata[player], &brief);
    if (brief.bot == NULL) {
        return -1;
    }
    return player == experiment->field ? 0 : brief.bot != &random_bot ? 1 : 2;
}

/* The choice does not depend on results, so more games or players leave the zero where it is. */
static GArray *list_anchors(const RankOrder *order, const int *players, int count)
{
    const Experiment *experiment = store_experiment(order->store);
    GArray *anchors = g_array_new(FALSE, FALSE, sizeof(int));

    for (int fitness = 0; experiment != NULL && fitness <= 2; fitness++) {
        for (int slot = 0; slot < count; slot++) {
            if (fitness_as_anchor(experiment, players[slot]) == fitness) {
                g_array_append_val(anchors, slot);
            }
        }
    }
    return g_array_append_vals(anchors, (int[]){count, -1}, 2);
}

static int by_group_then_strength(const void *a, const void *b)
{
    const Strength *x = &((const RankedPlayer *)a)->strength;
    const Strength *y = &((const RankedPlayer *)b)->strength;

    if (x->group != y->group) {
        return x->group == 0 || y->group == 0 ? y->group - x->group : x->group - y->group;
    }
    return (x->value < y->value - tie_tolerance) - (x->value > y->value + tie_tolerance);
}

void rank_order_finish(RankOrder *order, const int *players, int count)
{
    g_autofree int *slots = g_new0(int, order->store->players->len);
    g_autofree Strength *strengths = g_new(Strength, count + 1);
    g_autoptr(GArray) anchors = list_anchors(order, players, count);
    int block_size = block_for(store_experiment(order->store)).size;

    for (guint player = 0; player < order->store->players->len; player++) {
        slots[player] = count;
    }
    for (int slot = 0; slot < count; slot++) {
        slots[players[slot]] = slot;
    }
    strengths_fit(order->results,
                  &(StrengthModel){count + 1, slots, order->elo,
                                   metric_raw(order->metric)->deviation * sqrt(2.0 / block_size),
                                   &g_array_index(anchors, int, 0)},
                  strengths);
    for (int slot = 0; slot < count; slot++) {
        RankedPlayer ranked = {players[slot], strengths[slot]};
        int anchor = ranked.strength.anchor;

        ranked.strength.anchor = anchor < 0       ? ZERO_AT_MEAN
                                 : anchor < count ? players[anchor]
                                                  : ZERO_AT_UNRANKED;
        g_array_append_val(order->players, ranked);
    }
    g_array_sort(order->players, by_group_then_strength);
    g_clear_pointer(&order->results, g_array_unref);
}

int rank_order_place(const RankOrder *order, int player)
{
    guint place = 0;

    while (place < order->players->len &&
           g_array_index(order->players, RankedPlayer, place).player != player) {
        place++;
    }
    return (int)place;
}
