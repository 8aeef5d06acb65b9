/* Who sits with whom, and who can therefore be compared. */
#pragma once

#include "experiment/experiment.h"

int table_seats_held(const Experiment *experiment, const Table *table, int player);
bool table_has(const Experiment *experiment, const Table *table, int player);

/* Whether a retired player sits there. */
bool table_is_retired(const Experiment *experiment, const Table *table);

/* Different players at the table. */
int table_player_count(const Experiment *experiment, const Table *table);

/* Whether bots that play to win, and play themselves in rollouts, hold all seats but one at most.
 * `players` is by seat. */
bool table_is_among_bots(const Experiment *experiment, const int *players);

/* The same, but bots that make random slips or are too slow for rollouts count too. */
bool table_is_among_any_bots(const Experiment *experiment, const int *players);

/* For verdicts with luck taken out. Among bots so little luck is left that replaying a deal gains
 * nothing, and single games give a verdict sooner. At other tables blocks still cancel some. */
Pairing tables_best_pairing(const Experiment *experiment);

/* Such as "[a, b]". The caller owns the result. */
char *table_describe(const Experiment *experiment, const Table *table);

/* The index of a table with the same players (in the same seats, if seats are fixed), or -1. */
int tables_find(const Experiment *experiment, const Table *table);

/* Whether some table seats both; with a == b, whether that player plays at all. */
bool tables_bring_together(const Experiment *experiment, int a, int b);

/* Whether `with_b` is `with_a` with b in a's place, so that both face the same opponents. */
bool tables_are_twins(const Experiment *experiment, const Table *with_a, const Table *with_b,
                      Comparison pair);

/* Whether the two meet, or sit at twin tables. */
bool tables_can_compare(const Experiment *experiment, Comparison pair);

/* The players among whom `stop: best` chooses: all that play, except the field. */
PlayerSet tables_contenders(const Experiment *experiment);

/* Gives an experiment without tables those that seat its first `count` players. */
void tables_arrange(Experiment *experiment, int count);
