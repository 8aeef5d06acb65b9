/* Puts each table's finished games back in scheduled order, for the verdicts. */
#pragma once

#include "analysis/verdicts/monitor.h"
#include "probe/monitor.h"
#include "run/shard.h"
#include "store/games.h"

typedef struct {
    int64_t next;        /* the table's games of the share before this one have been counted */
    int64_t next_block;  /* that game's */
    int64_t most_blocks; /* in this session */
    int64_t stored;      /* games that are in the run file or on their way there */
} SequencedTable;

/* Holds a session to the first blocks of the tables at which one of these players sits. */
typedef struct {
    PlayerSet players;
    int64_t blocks;
} Wave;

typedef struct {
    const Schedule *schedule;
    Shard shard;
    int block_size, table_count;
    bool awaits_reviews; /* a game counts only once it has been reviewed */
    Monitor *monitor;
    const ProbeMonitor *probe_monitor; /* if it is set, it says how far each table goes */
    SequencedTable *tables;
    int64_t stored;       /* at all tables */
    int unfinished;       /* a table that needed a game when last asked */
    GHashTable *early;    /* id -> GameResult: stored, but not yet counted */
    GHashTable *withheld; /* id -> GameRow: to be stored in their turn */
} Sequencer;

/* Borrows the store's revisions and the schedule. `wave` may be NULL. */
Sequencer *sequencer_new(const Store *store, const Schedule *schedule, Shard shard,
                         const Wave *wave);
void sequencer_free(Sequencer *sequencer);

/* For a game that is stored already. */
void sequencer_add_stored(Sequencer *sequencer, const GameResult *result);

/* The same game again, with its luck. */
void sequencer_add_reviewed(Sequencer *sequencer, const GameResult *result);

/* Takes the row, to be stored once its table is known to need it. Games that are never needed are
 * never stored, so what is stored does not depend on the number of threads. */
void sequencer_withhold(Sequencer *sequencer, GameRow *row);

/* Appends to `due` each withheld row whose turn has come. */
void sequencer_release(Sequencer *sequencer, GPtrArray *due);

bool sequencer_has(const Sequencer *sequencer, int table, int64_t id);

/* Whether the table's block is worth playing now, be it needed or not; see stopping.h. */
bool sequencer_wants_block(const Sequencer *sequencer, int table, int64_t block);

/* Whether the table's next block is not, or it has none. */
bool sequencer_table_has_stopped(const Sequencer *sequencer, int table);

/* Whether no table needs another game with an id up to `last`. */
bool sequencer_is_done(Sequencer *sequencer, int64_t last);
