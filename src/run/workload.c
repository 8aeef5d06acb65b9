#include "run/workload.h"

int64_t *workload_count_games(const Sequencer *sequencer, int64_t last)
{
    int64_t *games = g_new0(int64_t, sequencer->table_count);

    for (int64_t id = 1; id <= last; id += sequencer->block_size) {
        ScheduledGame scheduled = schedule_scheduled_game(sequencer->schedule, id);

        if (shard_holds(sequencer->shard, &scheduled)) {
            games[scheduled.table] += sequencer->block_size;
        }
    }
    return games;
}

Workload workload_total(const Sequencer *sequencer, const int64_t *games,
                        const GameEstimate *estimates)
{
    Workload total = {};

    for (int table = 0; table < sequencer->table_count; table++) {
        int64_t count = sequencer_table_has_stopped(sequencer, table)
                            ? MIN(games[table], sequencer->tables[table].stored)
                            : games[table];

        total.games += count;
        total.decisions += (double)count * estimates[table].decisions;
    }
    return total;
}
