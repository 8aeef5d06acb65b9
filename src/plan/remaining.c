#include "plan/remaining.h"

#include "analysis/verdicts/monitor.h"
#include "store/answers.h"

typedef struct {
    Monitor *monitor;
    int64_t *games;
} Count;

static void count_game(const GameResult *result, void *context)
{
    Count *count = context;

    monitor_add(count->monitor, result);
    count->games[result->table]++;
}

int64_t *remaining_count_spared(const Store *store, const Experiment *experiment, GError **error)
{
    g_autoptr(GPtrArray) revisions = g_ptr_array_new();

    g_ptr_array_extend(revisions, store->revisions, NULL, NULL);
    g_ptr_array_add(revisions, (Experiment *)experiment);

    g_autoptr(Monitor) monitor = monitor_new(revisions);
    g_autofree int64_t *games = g_new0(int64_t, experiment->tables->len);

    if (!store_each_finished(store, count_game, &(Count){monitor, games}, error)) {
        return NULL;
    }
    for (int table = 0; table < (int)experiment->tables->len; table++) {
        if (stopping_blocks_worth_playing(monitor_stopping(monitor), table) == 0) {
            games[table] = INT64_MAX;
        }
    }
    return g_steal_pointer(&games);
}
