/* Run files with made-up results, so that a test knows what the report must say. */
#pragma once

#include "experiment/schedule.h"
#include "store/store.h"
#include "support/members.h"

/* Fills in the tallies and any luck, or returns false to leave the game unplayed. Games that it
 * gives one digest are the same game; by default all differ. */
typedef bool (*Outcomes)(const ScheduledGame *scheduled, GameResult *result);

/* Creates the file from the text of an experiment. `shard` may be NULL. */
Store *stage_open(const char *path, const char *experiment, const char *shard);
void stage_extend(Store *store, const char *experiment);

/* Stores every scheduled game, then any further rows that `sql` adds, and closes the file. */
void stage_play(Store *store, Outcomes outcomes, const char *sql);

/* Othello in which `winner` is a player, or -1 for a draw. */
bool stage_othello(const ScheduledGame *scheduled, GameResult *result, int winner);

/* The report as text with its lines joined, after checking their width. The caller owns it. */
char *printed_words(const char *arguments);
