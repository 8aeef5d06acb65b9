#include "run/sequencer.h"

Sequencer *sequencer_new(const Store *store, const Schedule *schedule, Shard shard)
{
    Sequencer *sequencer = g_new(Sequencer, 1);

    *sequencer = (Sequencer){
        .schedule = schedule,
        .shard = shard,
        .stops_when_decided = store_experiment(store)->stop == STOP_DECIDED,
        .awaits_reviews = store_experiment(store)->measures_luck && shard.count == 1,
        .monitor = monitor_new(store->revisions),
        .next = shard_next_game(shard, schedule, 1),
        .early = g_hash_table_new_full(g_int64_hash, g_int64_equal, NULL, g_free),
        .withheld = g_hash_table_new_full(g_int64_hash, g_int64_equal, NULL, g_free),
    };
    return sequencer;
}

void sequencer_free(Sequencer *sequencer)
{
    monitor_free(sequencer->monitor);
    g_hash_table_unref(sequencer->early);
    g_hash_table_unref(sequencer->withheld);
    g_free(sequencer);
}

bool sequencer_decided(const Sequencer *sequencer)
{
    return sequencer->stops_when_decided && monitor_decided(sequencer->monitor);
}

bool sequencer_has(const Sequencer *sequencer, int64_t id)
{
    return id < sequencer->next || g_hash_table_contains(sequencer->early, &id);
}

static bool can_count(const Sequencer *sequencer, const GameResult *result)
{
    return result->reviewed || !sequencer->awaits_reviews;
}

/* Counts the next game, and then those that finished before it. */
static void count_in_turn(Sequencer *sequencer, const GameResult *result)
{
    while (result != NULL && can_count(sequencer, result)) {
        monitor_add(sequencer->monitor, result);
        g_hash_table_remove(sequencer->early, &sequencer->next);
        sequencer->next =
            shard_next_game(sequencer->shard, sequencer->schedule, sequencer->next + 1);
        result = g_hash_table_lookup(sequencer->early, &sequencer->next);
    }
}

void sequencer_add_stored(Sequencer *sequencer, const GameResult *result)
{
    sequencer->stored++;
    sequencer_add_reviewed(sequencer, result);
}

void sequencer_add_reviewed(Sequencer *sequencer, const GameResult *result)
{
    if (result->id == sequencer->next && can_count(sequencer, result)) {
        count_in_turn(sequencer, result);
    } else {
        GameResult *copy = g_memdup2(result, sizeof *result);

        g_hash_table_replace(sequencer->early, &copy->id, copy);
    }
}

void sequencer_add_in_turn(Sequencer *sequencer, GameRow *row, GPtrArray *due)
{
    g_hash_table_insert(sequencer->withheld, &row->result.id, row);
    while (
        !sequencer_decided(sequencer) &&
        g_hash_table_steal_extended(sequencer->withheld, &sequencer->next, NULL, (void **)&row)) {
        sequencer_add_stored(sequencer, &row->result);
        g_ptr_array_add(due, row);
    }
}
