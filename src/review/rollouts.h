/* Steps through a record of a game that has a LuckModel, and values the position reached as a mean
 * over plays to the end of its stretch. The values depend only on the record and the settings. */
#pragma once

#include "games/luck.h"

typedef struct {
    RecordCursor at;
    const ReviewSettings *settings;

    SeatSet known; /* these seats play themselves, and references play the others */
    Policy policies[MAX_SEATS];
    Reveal widest; /* the most that any seat sees */

    /* Private. */
    FittedReference *fitted[MAX_SEATS];  /* as the stretch began; NULL for a known seat */
    FittedReference *fitting[MAX_SEATS]; /* with what has been learned since */
    void *sampler, *practice, *sample, *branch;
} Rollouts;

/* The seats whose bot reproduces their actions without drawing a random number, and is quick enough
 * to play itself in rollouts. */
SeatSet rollouts_known_seats(const Record *record, const ReviewSettings *settings);

/* At the start of the record, which must replay. Borrows both. */
Rollouts *rollouts_new(const Record *record, const ReviewSettings *settings);
void rollouts_free(Rollouts *rollouts);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Rollouts, rollouts_free)

/* Plays the record's next action. */
void rollouts_advance(Rollouts *rollouts);

/* The number of the stretch that play is in, from 0; one past the last once the game is over. */
int rollouts_stretch(const Rollouts *rollouts);

/* How many rollouts the seat's next decision deserves, and how many the deal does. */
int rollouts_count(const Rollouts *rollouts, int seat);
int rollouts_count_for_deal(const Rollouts *rollouts);

/* The stretch that has just begun, before anything of its deal is known. */
Worth rollouts_value_deal(Rollouts *rollouts, int count);

/* What the stretch that has just ended came to. */
Worth rollouts_value_ending(const Rollouts *rollouts);

/* The position reached, with every seat's policy playing on. */
Worth rollouts_value_position(Rollouts *rollouts, int count);

/* What the record's next action gains over the moves that the seat's reference draws. */
Worth rollouts_advantage(Rollouts *rollouts, int count);
