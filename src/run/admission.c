#include "run/admission.h"

enum { NO_TABLE = -1, RANK_OF_BEGUN = -1 };

/* A table's next block that lacks games. */
typedef struct {
    ScheduledGame first; /* only its id is set, if that is past the schedule's last */
    int64_t blocks_before;
    bool begun; /* in an earlier session */
} NextBlock;

struct Admission {
    AdmissionSetup setup;
    NextBlock *blocks; /* by table */

    /* The block opened last. */
    int table;
    int64_t rank;
    int64_t next_game, end;
};

static int count_stored(const Admission *admission, int table, int64_t first)
{
    const Sequencer *sequencer = admission->setup.sequencer;
    int count = 0;

    for (int64_t id = first; id < first + sequencer->block_size; id++) {
        count += sequencer_has(sequencer, table, id);
    }
    return count;
}

static void find_next_block(Admission *admission, int table)
{
    const Sequencer *sequencer = admission->setup.sequencer;
    NextBlock *block = &admission->blocks[table];
    int64_t id = block->first.id;
    int stored;

    do {
        block->blocks_before += id > 0;
        id = shard_next_block(sequencer->shard, sequencer->schedule, table, id);
        if (id > admission->setup.last) {
            block->first.id = id;
            return;
        }
    } while ((stored = count_stored(admission, table, id)) == sequencer->block_size);

    block->first = schedule_scheduled_game(sequencer->schedule, id);
    block->begun = stored > 0;
    for (int64_t game = id; game < id + sequencer->block_size; game++) {
        block->begun |= g_hash_table_contains(admission->setup.histories, &game);
    }
}

Admission *admission_new(const AdmissionSetup *setup)
{
    Admission *admission = g_new0(Admission, 1);

    admission->setup = *setup;
    admission->blocks = g_new0(NextBlock, setup->sequencer->table_count);
    admission->table = setup->sequencer->table_count - 1;
    for (int table = 0; table < setup->sequencer->table_count; table++) {
        find_next_block(admission, table);
    }
    return admission;
}

void admission_free(Admission *admission)
{
    g_hash_table_unref(admission->setup.histories);
    g_free(admission->blocks);
    g_free(admission);
}

static bool may_open(const Admission *admission, int table, OpenTables open)
{
    const GameEstimate *estimate = &admission->setup.estimates[table];
    const ScheduledGame *first = &admission->blocks[table].first;
    bool is_open = estimate->dollars > 0     ? open.with_paid_calls
                   : estimate->decisions > 0 ? open.with_free_calls
                                             : open.of_bots;

    return is_open && first->id <= admission->setup.last &&
           sequencer_wants_block(admission->setup.sequencer, table, first->block);
}

/* Lower goes first. Money has gone into a block that was begun. */
static int64_t rank_of(const Admission *admission, int table)
{
    const NextBlock *block = &admission->blocks[table];

    return block->begun ? RANK_OF_BEGUN : block->blocks_before;
}

static int find_furthest_behind(const Admission *admission, OpenTables open)
{
    int count = admission->setup.sequencer->table_count;
    int found = NO_TABLE;

    /* Tables usually take turns, which spares a search of them all for each block. */
    for (int table = admission->table + 1; table < count; table++) {
        if (rank_of(admission, table) == admission->rank && may_open(admission, table, open)) {
            return table;
        }
    }
    for (int table = 0; table < count; table++) {
        if ((found == NO_TABLE || rank_of(admission, table) < rank_of(admission, found)) &&
            may_open(admission, table, open)) {
            found = table;
        }
    }
    return found;
}

static bool open_block(Admission *admission, OpenTables open)
{
    const AdmissionSetup *setup = &admission->setup;
    int table = find_furthest_behind(admission, open);

    /* Cheaper tables must not run ahead with the money: comparisons need the same deals. */
    if (table != NO_TABLE && !admission->blocks[table].begun &&
        !forecast_affords_block(setup->forecast, table, budget_left(setup->budget))) {
        open.with_paid_calls = false;
        table = find_furthest_behind(admission, open);
    }
    if (table == NO_TABLE) {
        return false;
    }
    admission->table = table;
    admission->rank = rank_of(admission, table);
    admission->next_game = admission->blocks[table].first.id;
    admission->end = admission->next_game + setup->sequencer->block_size;
    for (int64_t id = admission->next_game; id < admission->end; id++) {
        if (!sequencer_has(setup->sequencer, table, id)) {
            forecast_open(setup->forecast, id, table);
        }
    }
    find_next_block(admission, table);
    return true;
}

bool admission_next(Admission *admission, OpenTables open, NewGame *game)
{
    const Sequencer *sequencer = admission->setup.sequencer;
    g_autofree void *key = NULL;
    int64_t id;

    do {
        if (admission->next_game == admission->end && !open_block(admission, open)) {
            return false;
        }
        id = admission->next_game++;
    } while (sequencer_has(sequencer, admission->table, id));

    *game = (NewGame){schedule_scheduled_game(sequencer->schedule, id), NULL};
    g_hash_table_steal_extended(admission->setup.histories, &id, &key, (void **)&game->history);
    return true;
}
