/* How many blocks each table has to play, under the experiment's `stop` and `retired`.
 *
 * A table needs another block when one of its comparisons has used all the blocks so far and is
 * still open. That depends on the games alone and not on the order in which tables deliver them, so
 * a run and its report agree, whatever the threads did. */
#pragma once

#include "analysis/verdicts/pair_evidence.h"
#include "stats/race.h"

typedef struct Stopping Stopping;

/* Borrows the revisions. */
Stopping *stopping_new(const GPtrArray *revisions);
void stopping_free(Stopping *stopping);

/* The table's blocks count for this pair, which is borrowed. */
void stopping_connect(Stopping *stopping, int table, const PairEvidence *evidence);

/* Call this once the table's pairs have had its next block. */
void stopping_add_block(Stopping *stopping, int table);

/* Ask the following only after adding all the blocks of retired players. */

/* The blocks that the table is known to need; INT64_MAX for all that are scheduled. */
int64_t stopping_blocks_needed(Stopping *stopping, int table);

/* The same, with the blocks ahead that are worth playing before the need is known. */
int64_t stopping_blocks_worth_playing(Stopping *stopping, int table);

/* Games under way when a verdict comes are wasted, and it can come after any block. So a table goes
 * no further ahead than the pair's next look, nor than it has already come. In a race most players
 * drop out early, so there it keeps closer still. */
int64_t stopping_reach_ahead(const Looks *looks, int64_t deals, bool races);

/* False if a retired player, or the race, leaves this comparison no more deals. */
bool stopping_pair_goes_on(Stopping *stopping, const PairEvidence *evidence);

/* Under `stop: best`, the race among the players; otherwise NULL. Borrowed. */
const Race *stopping_race(Stopping *stopping);

/* The race's leading player. */
int stopping_leader(Stopping *stopping);

/* The verdict on player `a` against `b`, after the race's latest round. */
Verdict stopping_race_verdict(const Stopping *stopping, int a, int b);
