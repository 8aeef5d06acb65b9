/* The columns of games and reviews that hold JSON lists of numbers. They are written and read
 * without the JSON library, which would take longer than playing the game does. */
#pragma once

#include "store/store.h"

void column_write_counts(GString *out, const Game *game, const Tallies *tallies);
void column_write_patterns(GString *out, const Game *game, const Tallies *tallies);

/* The caller owns the results. */
char *column_of_luck(int seats, const GameResult *result);
char *column_of_coefficients(int seats, const double coefficients[MAX_LUCK_METRICS][MAX_SEATS]);

/* These are false if a text is not as it was written. `tallies` must start as zeros. */
bool column_read_players(const Store *store, const char *text, int players[MAX_SEATS]);
bool column_read_tallies(int seats, const char *counts, const char *patterns, Tallies *tallies);

/* An empty text is a game that has none. */
bool column_read_luck(int seats, const char *text, GameResult *result);
bool column_read_coefficients(int seats, const char *text, GameResult *result);
