/* Plackett-Luce ratings from finishing orders. With two entrants a game, that is Bradley-Terry. */
#pragma once

#include <math.h>
#include <stddef.h>

#include "stats/interval.h"

enum { RANKING_MOST_ENTRANTS = 4, RATINGS_FEWEST = 3 };

constexpr double elo_per_logit = 400 / M_LN10;

/* One game. A player may enter it more than once. */
typedef struct {
    uint32_t block; /* games of one block stand together and count as one piece of evidence */
    int32_t players[RANKING_MOST_ENTRANTS];
    uint8_t places[RANKING_MOST_ENTRANTS]; /* lower is better; equal for a draw; 0 for no entrant */
} Ranking;

/* On Elo's scale, about a mean of zero in each group of players that games connect: 400 more means
 * ten times the odds of finishing ahead. */
typedef struct {
    double value;
    Interval interval;
    int group; /* from 1; 0, with NANs, if it has fewer than RATINGS_FEWEST */
} Rating;

/* Fills `count` ratings. `slots` gives each player's place among them, or `count` for the players
 * that are pooled as one unrated opponent. Needs two blocks; time grows with the cube of `count`.
 */
void ratings_fit(const Ranking *games, size_t game_count, const int *slots, int count, double alpha,
                 Rating *ratings);

/* Each slot's label is the lowest slot that it is linked to. This links two more. */
void ratings_link(int *labels, int size, int slot, int other);
