#include "analysis/results/calls.h"

#include <math.h>

#include "experiment/tables.h"
#include "providers/model.h"

static bool table_is_free(const Experiment *experiment, guint index)
{
    const Table *table = experiment_table(experiment, index);
    g_autoptr(GPtrArray) models = g_ptr_array_new();
    bool all_free = true;

    for (int seat = 0; seat < experiment->game->simulator->seats; seat++) {
        player_add_models(experiment->players->pdata[table->players[seat]], models);
    }
    for (guint i = 0; i < models->len; i++) {
        all_free &= model_is_free(models->pdata[i]);
    }
    return all_free;
}

CostToFinish calls_cost_to_finish(const Analysis *analysis, const CallTotals *totals)
{
    const Experiment *experiment = analysis->experiment;
    double per_deal = 0;
    double left = -totals->cost_of_unfinished;

    for (guint table = 0; table < experiment->tables->len; table++) {
        double games = (double)analysis->games_by_table[table];
        double per_game = games > 0                          ? totals->cost_by_table[table] / games
                          : table_is_free(experiment, table) ? 0
                                                             : NAN;

        if (table_is_retired(experiment, experiment_table(experiment, table))) {
            continue;
        }
        per_deal += per_game * experiment_block_size(experiment);
        if (stopping_blocks_worth_playing(monitor_stopping(analysis->monitor), (int)table) > 0) {
            left += per_game * (experiment->games - games);
        }
    }
    return (CostToFinish){per_deal, left < 0 ? 0 : left};
}
