/* The scoreboard's metrics for each player, for each seat and for the games as a whole. Values come
 * from every finished game; their spread comes from whole blocks, one number per deal. */
#pragma once

#include "analysis/verdicts/block.h"
#include "games/scoreboard.h"

typedef struct {
    Fraction total;
    Fraction open; /* of the deal in progress */
    WeightedSample deals;
} Measure;

/* Ends the deal in progress. */
void measure_close_deal(Measure *measure);

/* Adds to the total, and to the deal in progress. */
void measure_add(Measure *measure, Fraction part);

/* One metric with and without luck, over the same games. */
typedef struct {
    Measure raw, adjusted;
    int64_t seats;
} Adjustment;

typedef struct {
    int64_t games;
    int64_t seats; /* one for each seat held in each game */
    int64_t forfeits;
    int64_t latest_game, open_deal;
    double patterns_per;
    int32_t patterns[MAX_PATTERNS];
    Measure measures[MAX_METRICS];
    int64_t adjusted_games;
    bool has_luck; /* in any of those */
    Adjustment adjustments[MAX_LUCK_METRICS];
} Standing;

typedef struct {
    const Game *game;
    int player_count;
    Standing *players;
    Standing seats[MAX_SEATS];
    Standing overall;
    int64_t cut_short;
    int64_t adjusted_games, unreviewed_games;
} Standings;

Standings *standings_new(const Game *game, int player_count);
void standings_free(Standings *standings);

/* Takes each game once, in a block that need not be whole. */
void standings_add(Standings *standings, const Block *block);
void standings_finish(Standings *standings);

typedef struct {
    double value;          /* NAN if nothing was counted */
    double standard_error; /* NAN without two blocks that differ */
    Interval interval;     /* at 95%; NANs for a total, or if too little is known */
} Figure;

Figure measure_figure(const Measure *measure, const Metric *metric);
Figure adjustment_figure(const Adjustment *adjustment, const Metric *metric, int verdict_rules);

/* The variance of the raw mean over that of the adjusted one; NAN if too few blocks can tell. */
double adjustment_gain(const Adjustment *adjustment);
