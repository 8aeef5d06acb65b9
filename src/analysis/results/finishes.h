/* What the finishing orders (an array of Ranking) say about a pair of players. */
#pragma once

#include "analysis/verdicts/block.h"
#include "stats/ratings.h"

/* Adds a game, unless it was cut short. */
void finishes_add(GArray *finishes, const Game *game, const GameResult *result);

/* Mean placements over up to three seats differ by whole sixths. */
enum { LEAD_STEPS_PER_PLACE = 6, LEAD_REACH = (MAX_SEATS - 1) * LEAD_STEPS_PER_PLACE };

/* The games in which the two met. */
typedef struct {
    int64_t ahead, level, behind;     /* said of a */
    double leads[2 * LEAD_REACH + 1]; /* games by a's lead in mean placement, from -LEAD_REACH */
} Meetings;

/* For the players whose slot is under `count`: those of a with b are at slots[a] * count +
 * slots[b]. The caller owns the result. */
Meetings *finishes_meetings(const GArray *finishes, const int *slots, int count);

int64_t meetings_games(const Meetings *meetings);

/* Positive if a finished higher on the whole. */
double meetings_total_lead(const Meetings *meetings);

/* The chance that the player who is behind on the whole leads after so many such games. */
double meetings_upset_chance(const Meetings *meetings, int games);
