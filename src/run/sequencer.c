#include "run/sequencer.h"

#include "experiment/tables.h"

static void move_to_next_block(Sequencer *sequencer, int table)
{
    SequencedTable *state = &sequencer->tables[table];

    state->next = shard_next_block(sequencer->shard, sequencer->schedule, table, state->next);
    state->next_block = state->next <= schedule_game_count(sequencer->schedule)
                            ? schedule_scheduled_game(sequencer->schedule, state->next).block
                            : INT64_MAX;
}

static int64_t blocks_in_wave(const Experiment *experiment, int table, const Wave *wave)
{
    for (int player = 0; player < (int)experiment->players->len; player++) {
        if (player_set_has(wave->players, player) &&
            table_has(experiment, experiment_table(experiment, table), player)) {
            return wave->blocks;
        }
    }
    return 0;
}

Sequencer *sequencer_new(const Store *store, const Schedule *schedule, Shard shard,
                         const Wave *wave)
{
    const Experiment *experiment = store_experiment(store);
    Sequencer *sequencer = g_new(Sequencer, 1);

    *sequencer = (Sequencer){
        .schedule = schedule,
        .shard = shard,
        .block_size = experiment_block_size(experiment),
        .table_count = (int)experiment->tables->len,
        .awaits_reviews = experiment->measures_luck && shard.count == 1,
        .monitor = monitor_new(store->revisions),
        .tables = g_new0(SequencedTable, experiment->tables->len),
        .early = g_hash_table_new_full(g_int64_hash, g_int64_equal, NULL, g_free),
        .withheld = g_hash_table_new_full(g_int64_hash, g_int64_equal, NULL, g_free),
    };
    for (int table = 0; table < sequencer->table_count; table++) {
        sequencer->tables[table].most_blocks =
            wave != NULL ? blocks_in_wave(experiment, table, wave) : INT64_MAX;
        move_to_next_block(sequencer, table);
    }
    return sequencer;
}

void sequencer_free(Sequencer *sequencer)
{
    monitor_free(sequencer->monitor);
    g_hash_table_unref(sequencer->early);
    g_hash_table_unref(sequencer->withheld);
    g_free(sequencer->tables);
    g_free(sequencer);
}

bool sequencer_has(const Sequencer *sequencer, int table, int64_t id)
{
    return id < sequencer->tables[table].next || g_hash_table_contains(sequencer->early, &id);
}

static int64_t blocks_for(const Sequencer *sequencer, int table, bool ahead)
{
    Stopping *stopping = monitor_stopping(sequencer->monitor);

    if (sequencer->probe_monitor != NULL) {
        return probe_monitor_table_needs(sequencer->probe_monitor, table);
    }
    if (monitor_has_ended(sequencer->monitor)) {
        return 0;
    }
    return ahead ? stopping_blocks_worth_playing(stopping, table)
                 : stopping_blocks_needed(stopping, table);
}

bool sequencer_wants_block(const Sequencer *sequencer, int table, int64_t block)
{
    return block < sequencer->tables[table].most_blocks &&
           block < blocks_for(sequencer, table, true);
}

bool sequencer_table_has_stopped(const Sequencer *sequencer, int table)
{
    return !sequencer_wants_block(sequencer, table, sequencer->tables[table].next_block);
}

static bool needs_next_game(const Sequencer *sequencer, int table)
{
    const SequencedTable *state = &sequencer->tables[table];

    return state->next_block < state->most_blocks &&
           state->next_block < blocks_for(sequencer, table, false);
}

bool sequencer_is_done(Sequencer *sequencer, int64_t last)
{
    for (int asked = 0; asked < sequencer->table_count; asked++) {
        if (sequencer->tables[sequencer->unfinished].next <= last &&
            needs_next_game(sequencer, sequencer->unfinished)) {
            return false;
        }
        sequencer->unfinished = (sequencer->unfinished + 1) % sequencer->table_count;
    }
    return true;
}

static bool can_count(const Sequencer *sequencer, const GameResult *result)
{
    return result->reviewed || !sequencer->awaits_reviews;
}

/* Counts a table's next game, and then those that finished before it. */
static void count_in_turn(Sequencer *sequencer, const GameResult *result)
{
    int table = result->table;
    SequencedTable *state = &sequencer->tables[table];

    while (result != NULL && can_count(sequencer, result)) {
        monitor_add(sequencer->monitor, result);
        g_hash_table_remove(sequencer->early, &state->next);
        if (state->next % sequencer->block_size == 0) {
            move_to_next_block(sequencer, table);
        } else {
            state->next++;
        }
        result = g_hash_table_lookup(sequencer->early, &state->next);
    }
}

void sequencer_add_stored(Sequencer *sequencer, const GameResult *result)
{
    sequencer->stored++;
    sequencer->tables[result->table].stored++;
    sequencer_add_reviewed(sequencer, result);
}

void sequencer_add_reviewed(Sequencer *sequencer, const GameResult *result)
{
    if (result->id == sequencer->tables[result->table].next && can_count(sequencer, result)) {
        count_in_turn(sequencer, result);
    } else {
        GameResult *copy = g_memdup2(result, sizeof *result);

        g_hash_table_replace(sequencer->early, &copy->id, copy);
    }
}

void sequencer_withhold(Sequencer *sequencer, GameRow *row)
{
    g_hash_table_insert(sequencer->withheld, &row->result.id, row);
}

static void release_block(Sequencer *sequencer, int table, GPtrArray *due)
{
    const SequencedTable *state = &sequencer->tables[table];

    for (int i = 0; i < sequencer->block_size; i++) {
        GameRow *row = g_hash_table_lookup(sequencer->withheld, &state->next);

        if (row == NULL || !needs_next_game(sequencer, table)) {
            return;
        }
        g_hash_table_steal(sequencer->withheld, &row->result.id);
        sequencer_add_stored(sequencer, &row->result);
        g_ptr_array_add(due, row);
    }
}

/* The tables take turns, so rows come mostly in order of id, and the run file packs tightly. */
void sequencer_release(Sequencer *sequencer, GPtrArray *due)
{
    for (bool released = true; released && g_hash_table_size(sequencer->withheld) > 0;) {
        guint before = due->len;

        for (int table = 0; table < sequencer->table_count; table++) {
            release_block(sequencer, table, due);
        }
        released = due->len > before;
    }
}
