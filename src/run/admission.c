#include "run/admission.h"

enum { FIRST_WAVE_BLOCKS = 16 };

static bool block_was_begun(const Admission *admission, int64_t first, int64_t last)
{
    for (int64_t id = first; id <= last; id++) {
        if (sequencer_has(admission->sequencer, id) ||
            g_hash_table_contains(admission->histories, &id)) {
            return true;
        }
    }
    return false;
}

/* Games under way when the verdict comes are wasted, and it can come after any block. So a run that
 * stops then goes no further ahead than its next look, nor than it has already come. */
static int64_t last_game_at_stake(const Admission *admission)
{
    const Sequencer *sequencer = admission->sequencer;
    int64_t first_wave =
        (int64_t)FIRST_WAVE_BLOCKS * admission->block_size * admission->table_count;

    return MIN(monitor_next_look(sequencer->monitor), MAX(first_wave, 2 * (sequencer->next - 1)));
}

static bool open_block(Admission *admission, const ScheduledGame *scheduled)
{
    const Sequencer *sequencer = admission->sequencer;
    int64_t first = scheduled->id - (scheduled->id - 1) % admission->block_size;
    int64_t last = first + admission->block_size - 1;

    if (sequencer->stops_when_decided && first > last_game_at_stake(admission)) {
        return false;
    }
    if (!block_was_begun(admission, first, last) &&
        !forecast_affords_block(admission->forecast, scheduled->table,
                                budget_left(admission->budget))) {
        return false;
    }
    for (int64_t id = scheduled->id; id <= last; id++) {
        if (!sequencer_has(sequencer, id)) {
            forecast_open(admission->forecast, id, scheduled->table);
        }
    }
    admission->admitted_until = last;
    return true;
}

bool admission_next(Admission *admission, NewGame *game)
{
    const Sequencer *sequencer = admission->sequencer;
    int64_t id = MAX(admission->next, sequencer->next);

    while ((id = shard_next_game(sequencer->shard, sequencer->schedule, id)) <= admission->last &&
           sequencer_has(sequencer, id)) {
        id++;
    }
    admission->next = id;
    if (id > admission->last) {
        return false;
    }
    *game = (NewGame){schedule_scheduled_game(sequencer->schedule, id), NULL};
    if (!admission_is_within_block(admission) && !open_block(admission, &game->scheduled)) {
        return false;
    }

    g_autofree void *key = NULL;
    g_hash_table_steal_extended(admission->histories, &id, &key, (void **)&game->history);
    admission->next++;
    return true;
}
