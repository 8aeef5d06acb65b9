/* Writes a game of Othello as GGF, for records and for the NBoard protocol alike. */
#pragma once

#include <glib.h>

#include "games/othello/rules/simulator.h"

enum { GGF_LONGEST_VALUE = 1024 }; /* bytes; a longer name is cut */

/* GGF has no tag for an opening that was dealt, so the place says how many moves were. */
#define GGF_DEALT_PLACE "magure, dealt "

/* Appends "(;GM[Othello]...;)", without a newline: the table's whole history, passes included.
 * A table is a View's, or a replayed Record's state. `names` are by seat. With `resigned`, the seat
 * to move has given the game up; otherwise a game that is not over has no result. */
void ggf_write_game(GString *out, const OthelloTable *table, const char *const *names,
                    bool resigned);

/* The action that text such as "f5", "F5/1.50/0.01", "PA" or "pass" begins with, or -1. */
int ggf_parse_move(const char *text);
