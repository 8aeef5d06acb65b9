/* A run's money as a whole: what earlier sessions spent, and what finishing would cost. */
#pragma once

#include "calls/budget.h"
#include "calls/forecast.h"
#include "run/sequencer.h"

/* Charges the budget with the run file's calls, and tells the forecast of them. */
bool spending_read(const Store *store, const Schedule *schedule, Budget *budget, Forecast *forecast,
                   GError **error);

/* At the tables that have not stopped. */
double spending_cost_to_finish(const Forecast *forecast, const Sequencer *sequencer);

/* Fails with MAGURE_ERROR_STOPPED, for a run of `scheduled` games that its budget cannot finish. */
bool spending_fail(const Budget *budget, const Forecast *forecast, const Sequencer *sequencer,
                   int64_t scheduled, const char *unit, GError **error);
