/* Steps through a record of a game that has a LuckModel, and values the position reached as a mean
 * over plays to the end of its stretch. The values depend only on the record and the settings. */
#pragma once

#include "games/luck.h"

typedef struct {
    RecordCursor at;
    const ReviewSettings *settings;

    /* The seats whose bot reproduces their actions without drawing a random number. They play
     * themselves, and references play the others. */
    SeatSet known;
    Policy policies[MAX_SEATS];
    Reveal widest; /* the most that any seat sees */

    /* Private. */
    int decisions[MAX_SEATS], departures[MAX_SEATS]; /* from the seat's policy, so far */
    void *sampler, *sample, *branch;
} Rollouts;

/* At the start of the record, which must replay. Borrows both. */
Rollouts *rollouts_new(const Record *record, const ReviewSettings *settings);
void rollouts_free(Rollouts *rollouts);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Rollouts, rollouts_free)

/* Plays the record's next action. */
void rollouts_advance(Rollouts *rollouts);

/* The number of the stretch that play is in, from 0; one past the last once the game is over. */
int rollouts_stretch(const Rollouts *rollouts);

/* The move that a policy would choose for the seat to act. */
Action rollouts_choose(const Rollouts *rollouts, const Policy *policy);

/* How many rollouts the seat's next decision deserves. */
int rollouts_count(const Rollouts *rollouts, int seat);

/* The stretch that has just begun, before anything of its deal is known. */
Worth rollouts_value_deal(Rollouts *rollouts, int count);

/* Each of the acting seat's moves, all on the same samples, with `own` playing on for it. */
void rollouts_value_moves(Rollouts *rollouts, const Policy *own, const Action *moves,
                          int move_count, int count, Worth *worths);

/* What `action` gains over the choice of `own`. */
Worth rollouts_advantage(Rollouts *rollouts, const Policy *own, Action action, int count);
