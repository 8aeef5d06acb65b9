/* One strength for each player, such that the gap between two strengths foretells by how much the
 * one leads the other at a table. It compares players that met different opponents. */
#pragma once

#include <glib.h>

#include "stats/ratings.h"

/* One block at one table. A player is listed once, however many seats it held. */
typedef struct {
    uint32_t deal; /* blocks of one deal count as one piece of evidence */
    int32_t players[RANKING_MOST_ENTRANTS];
    float means[RANKING_MOST_ENTRANTS];   /* higher is better */
    uint8_t seats[RANKING_MOST_ENTRANTS]; /* 0 for no player */
} TableResult;

typedef struct {
    int count;        /* of strengths */
    const int *slots; /* each player's place among them; players may share one */

    /* The means are shares of games won, and the strengths on Elo's scale. Otherwise a strength has
     * the means' unit. */
    bool elo;

    /* Typical of one block's lead. One such block is added to each pair's spread, so that no
     * interval claims to be exact because all blocks so far ended alike. */
    double deviation;

    /* Slots, ending with -1. In each group the first of them is held at zero, or else the mean is.
     */
    const int *anchors;
} StrengthModel;

typedef struct {
    double value;      /* NAN without a block */
    Interval interval; /* at 95%; NANs with fewer than two deals */
    int group;         /* from 1, of the players that a chain of tables links; 0 without a block */
    int anchor;        /* a slot, or -1 for the group's mean */
} Strength;

/* Sorts the TableResults by deal. Time grows with the cube of the count. */
void strengths_fit(GArray *results, const StrengthModel *model, Strength *strengths);
