/* Puts finished games back in scheduled order, for the verdicts. */
#pragma once

#include "analysis/verdicts/monitor.h"
#include "run/shard.h"
#include "store/games.h"

typedef struct {
    const Schedule *schedule;
    Shard shard;
    bool stops_when_decided;
    bool awaits_reviews; /* a game counts only once it has been reviewed */
    Monitor *monitor;
    int64_t next;         /* every game of the share before this one has been counted */
    int64_t stored;       /* games that are in the run file or on their way there */
    GHashTable *early;    /* id -> GameResult: stored, but not yet counted */
    GHashTable *withheld; /* id -> GameRow: to be stored in their turn */
} Sequencer;

/* Borrows the store's revisions and the schedule. */
Sequencer *sequencer_new(const Store *store, const Schedule *schedule, Shard shard);
void sequencer_free(Sequencer *sequencer);

/* For a game that is stored already. */
void sequencer_add_stored(Sequencer *sequencer, const GameResult *result);

/* The same game again, with its luck. */
void sequencer_add_reviewed(Sequencer *sequencer, const GameResult *result);

/* Takes the row, and appends to `due` each row whose turn has come. Games past the one that decides
 * the run never come due, so what is stored does not depend on the number of threads. */
void sequencer_add_in_turn(Sequencer *sequencer, GameRow *row, GPtrArray *due);

bool sequencer_has(const Sequencer *sequencer, int64_t id);

/* Whether `stop: decided` ends the run here. */
bool sequencer_decided(const Sequencer *sequencer);
