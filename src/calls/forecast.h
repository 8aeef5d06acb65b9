/* What a run's games will cost, learnt as it goes, so that money goes to blocks that it can finish.
 * Only games at tables that cost something are tracked; the rest are ignored. */
#pragma once

#include <stdint.h>

/* For one game of a table, before anything is known. */
typedef struct {
    double dollars;
    double decisions; /* that take a call */
} GameEstimate;

typedef struct {
    double dollars;
    bool used;     /* the player was given the reply */
    int decisions; /* that it was the first reply to */
} CallCharge;

typedef struct Forecast Forecast;

/* `estimates` has one entry for each table, and is copied. */
Forecast *forecast_new(const GameEstimate *estimates, int table_count, int block_size);
void forecast_free(Forecast *forecast);

/* Every game that the run is to play, finished or not, is planned once. */
void forecast_plan(Forecast *forecast, int table, int64_t games);

/* Begins a game, or goes on with a paused one. */
void forecast_open(Forecast *forecast, int64_t id, int table);
void forecast_charge(Forecast *forecast, int64_t id, CallCharge charge);
void forecast_close(Forecast *forecast, int64_t id);

/* For a game that does not go on for now, so that no money is kept for it. */
void forecast_pause(Forecast *forecast, int64_t id);

/* Whether `dollars` should finish all open games and one more block of this table. While nothing is
 * open, a table's first block is always worth a try. */
bool forecast_affords_block(Forecast *forecast, int table, double dollars);

/* The last game of the oldest open blocks that `dollars` should finish: at least one block, and
 * INT64_MAX if all. */
int64_t forecast_horizon(Forecast *forecast, double dollars);

/* Whether the calls so far show that `dollars` cannot finish even the oldest open block. */
bool forecast_is_hopeless(Forecast *forecast, double dollars);

/* The likely cost of one block at the dearest table, by the calls so far; 0 without any. */
double forecast_dearest_block(const Forecast *forecast);

/* `tables_done` says for each table whether its remaining games are not to be played. */
double forecast_cost_to_finish(const Forecast *forecast, const bool *tables_done);
