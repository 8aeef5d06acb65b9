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

/* A table of -1 stands for the unfinished games. */
static double spent_at(const json_t *rows, int table)
{
    size_t i;
    const json_t *row;

    json_array_foreach (rows, i, row) {
        const json_t *id = json_object_get(row, "table_id");

        if ((json_is_null(id) ? -1 : json_integer_value(id)) == table) {
            return json_number_value(json_object_get(row, "cost_usd"));
        }
    }
    return 0;
}

bool calls_cost_to_finish(const Analysis *analysis, CostToFinish *forecast, GError **error)
{
    const Experiment *experiment = analysis->experiment;
    g_autoptr(json_t) rows = store_read_totals(analysis->store, "tables", error);
    double left = -spent_at(rows, -1);

    *forecast = (CostToFinish){0, 0};
    for (guint table = 0; table < experiment->tables->len; table++) {
        double games = (double)analysis->games_by_table[table];
        double per_game = games > 0                          ? spent_at(rows, (int)table) / games
                          : table_is_free(experiment, table) ? 0
                                                             : NAN;

        if (table_is_retired(experiment, experiment_table(experiment, table))) {
            continue;
        }
        forecast->per_deal += per_game * experiment_block_size(experiment);
        if (stopping_blocks_worth_playing(monitor_stopping(analysis->monitor), (int)table) > 0) {
            left += per_game * (experiment->games - games);
        }
    }
    forecast->to_finish = left < 0 ? 0 : left;
    return rows != NULL;
}
