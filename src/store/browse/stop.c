#include "store/browse/stop.h"

#include "store/sql.h"

/* The last attempt at each seat's last question in the unfinished games. Whatever an earlier
 * session left behind has been asked again since. */
#define LAST_ATTEMPTS                                                                              \
    "attempts WHERE id IN (SELECT max(id) FROM calls"                                              \
    " WHERE game IN (SELECT id FROM waiting_games) GROUP BY game, seat)"

static bool keep_failure(sqlite3_stmt *row, void *context, G_GNUC_UNUSED GError **error)
{
    RunStop *stop = context;

    stop->model = g_strdup(sql_text(row, 0));
    stop->problem = g_strdup(sql_text(row, 1));
    return true;
}

bool store_read_stop(const Store *store, RunStop *stop, GError **error)
{
    const Experiment *experiment = store_experiment(store);
    int64_t waiting = 0;
    int64_t left_open = 0;
    int64_t in_flight = 0;
    double dearest_call = 0;

    *stop = (RunStop){};
    if (!sql_each(store, sql_keep_integer, &waiting, error, "SELECT count(*) FROM waiting_games",
                  "") ||
        !sql_each(store, sql_keep_integer, &left_open, error, "SELECT log_in_use FROM run", "")) {
        return false;
    }
    if (left_open || waiting == 0 || experiment == NULL) {
        stop->cause = left_open ? STOP_KILLED : STOP_NONE;
        return true;
    }
    if (!sql_each(store, sql_keep_integer, &in_flight, error,
                  "SELECT count(*) FROM " LAST_ATTEMPTS " AND result IS NULL", "") ||
        !sql_each(store, keep_failure, stop, error,
                  "SELECT model, problem FROM " LAST_ATTEMPTS " AND NOT used AND problem NOT NULL"
                  " ORDER BY result = 'fatal' DESC, id DESC LIMIT 1",
                  "") ||
        !sql_each(store, sql_add_real, &stop->dollars, error,
                  "SELECT total(charged_usd) FROM attempts", "") ||
        !sql_each(store, sql_add_real, &dearest_call, error,
                  "SELECT coalesce(max(reserved_usd), 0) FROM calls", "")) {
        return false;
    }
    stop->cause = in_flight > 0                                                  ? STOP_KILLED
                  : stop->dollars + dearest_call > experiment_budget(experiment) ? STOP_BUDGET
                  : stop->problem != NULL                                        ? STOP_SERVICE
                                                                                 : STOP_ASKED;
    return true;
}

void run_stop_clear(RunStop *stop)
{
    g_free(stop->model);
    g_free(stop->problem);
}
