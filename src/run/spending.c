#include "run/spending.h"

#include "base/error.h"
#include "draw/number.h"
#include "store/totals.h"

bool spending_read(const Store *store, const Schedule *schedule, Budget *budget, Forecast *forecast,
                   GError **error)
{
    g_autoptr(GArray) charges = store_read_charges(store, error);

    for (guint i = 0; charges != NULL && i < charges->len; i++) {
        GameCharge charge = g_array_index(charges, GameCharge, i);

        budget->charged += charge.dollars;
        budget->overcharge = MAX(budget->overcharge, charge.overcharge);
        forecast_open(forecast, charge.game, schedule_scheduled_game(schedule, charge.game).table);
        /* What failed or was discarded in an earlier session says nothing of the calls to come. */
        forecast_charge(forecast, charge.game,
                        (CallCharge){charge.used_dollars, true, charge.decisions});
        forecast_pause(forecast, charge.game);
    }
    return charges != NULL;
}

double spending_cost_to_finish(const Forecast *forecast, const Sequencer *sequencer)
{
    g_autofree bool *stopped = g_new(bool, sequencer->table_count);

    for (int table = 0; table < sequencer->table_count; table++) {
        stopped[table] = sequencer_table_has_stopped(sequencer, table);
    }
    return forecast_cost_to_finish(forecast, stopped);
}

bool spending_fail(const Budget *budget, const Forecast *forecast, const Sequencer *sequencer,
                   int64_t scheduled, const char *unit, GError **error)
{
    static const NumberStyle dollars = {.kind = NUMBER_DOLLARS};
    double block = forecast_dearest_block(forecast);
    g_autofree char *price =
        block > 0 && sequencer->block_size > 1
            ? g_strdup_printf("a block of %d %s really costs about %s, and ", sequencer->block_size,
                              unit, number_text(block, dollars).text)
            : g_strdup("");

    return fail_with(error, MAGURE_ERROR_STOPPED,
                     "the budget of $%g pays for no more: %s went on %lld of %lld %s; %s"
                     "the cost to finish is about %s more; raise the budget",
                     budget->cap, number_text(budget->charged, dollars).text,
                     (long long)sequencer->stored, (long long)scheduled, unit, price,
                     number_text(spending_cost_to_finish(forecast, sequencer), dollars).text);
}
