/* The one replayer of recorded Othello moves. Messages count moves from 1, without passes. */
#pragma once

#include "games/format.h"
#include "games/othello/rules/simulator.h"

/* Sets `table` to the first position. */
void othello_replay_begin(OthelloTable *table);

/* Sets it to a Start's position, which must be a good one. */
void othello_replay_begin_at(OthelloTable *table, const uint8_t *position, size_t size);

/* Sets it to any board, seen from `mover`. */
void othello_replay_begin_on(OthelloTable *table, Board board, int mover);

bool othello_is_first_position(Board board, int mover);

/* Plays a square or OTHELLO_PASS if the simulator lists it, after a forced pass that the record
 * leaves out. Fails with MAGURE_ERROR_INPUT. */
bool othello_replay_action(OthelloTable *table, Action action, GError **error);

/* The same, for a record that says whose action it is. */
bool othello_replay_action_of(OthelloTable *table, int seat, Action action, GError **error);

/* Always fails: says that a finished game does not have the `stated` discs for Black. */
bool othello_refuse_score(const OthelloTable *table, int stated, GError **error);

/* The table's history as a record from the first position, which borrows it. */
void othello_replay_record(const OthelloTable *table, Record *record);

/* Fills in the tallies and the ending of a game whose record is the table's. `resigned` says that
 * the seat to move gave up, if the game is not over. */
bool othello_replay_tally(const OthelloTable *table, bool resigned, CheckedGame *game,
                          GError **error);
