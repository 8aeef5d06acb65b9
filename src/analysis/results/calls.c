#include "analysis/results/calls.h"

#include <math.h>

#include "base/assets.h"
#include "providers/model.h"
#include "store/sql.h"

static json_t *column_value(sqlite3_stmt *row, int column)
{
    switch (sqlite3_column_type(row, column)) {
    case SQLITE_INTEGER:
        return json_integer(sqlite3_column_int64(row, column));
    case SQLITE_FLOAT:
        return json_real(sqlite3_column_double(row, column));
    case SQLITE_TEXT:
        return json_from_text(sql_text(row, column));
    default:
        return json_null();
    }
}

static bool keep_row(sqlite3_stmt *row, void *rows, G_GNUC_UNUSED GError **error)
{
    json_t *object = json_object();

    for (int column = 0; column < sqlite3_column_count(row); column++) {
        json_object_set_new(object, sqlite3_column_name(row, column), column_value(row, column));
    }
    json_array_append_new(rows, object);
    return true;
}

json_t *calls_query(const Store *store, const char *name, GError **error)
{
    g_autofree char *path = g_strconcat("analysis/results/calls/", name, ".sql", NULL);
    g_autoptr(json_t) rows = json_array();

    return sql_each(store, keep_row, rows, error, asset_get(path, NULL), "")
               ? g_steal_pointer(&rows)
               : NULL;
}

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
    g_autoptr(json_t) rows = calls_query(analysis->store, "tables", error);
    double left = -spent_at(rows, -1);

    *forecast = (CostToFinish){0, 0};
    for (guint table = 0; table < experiment->tables->len; table++) {
        double games = (double)analysis->games_by_table[table];
        double per_game = games > 0                          ? spent_at(rows, (int)table) / games
                          : table_is_free(experiment, table) ? 0
                                                             : NAN;

        forecast->per_deal += per_game * experiment_block_size(experiment);
        left += per_game * (experiment->games - games);
    }
    forecast->to_finish = left < 0 ? 0 : left;
    return rows != NULL;
}
