/* What can be said of a played game after the fact: how good each decision was, and how much of the
 * result was luck. Every function is thread-safe and gives the same answer for the same arguments.
 */
#pragma once

#include "games/record.h"

enum { MAX_REFERENCES = 16, MAX_LUCK_METRICS = 2, MAX_MARKS = 8 };

/* What a judge is told of one seat's player. */
typedef struct {
    Reveal reveal;

    /* NULL unless the player is a bot. The judge counts on it only if it reproduces the seat's
     * actions without drawing a random number, and looks at nothing but its choices. */
    const Bot *bot;
    const void *settings;

    /* Stands in for the player otherwise. Any choice is unbiased, if made without this game. */
    int reference;
} SeatBrief;

typedef struct {
    SeatBrief seats[MAX_SEATS];
    SeatSet graded;

    /* Each is 0 for the judge's own choice. */
    int rollouts;   /* for each decision weighed */
    int exact_from; /* decisions with at most this many moves left are solved */

    uint64_t seed;
} ReviewSettings;

typedef struct {
    int turn; /* the action's place in the record, from 1 */
    int seat;
    const char *phase; /* static */
    Action best;       /* the best move, or the yardstick's */
    double loss;       /* against that move, in the judge's unit; NAN if it cannot be told */
    bool exact;
    uint8_t occasions; /* bit n: the seat could have earned mark n */
    uint8_t marks;     /* and did */
} Grade;

static inline void grade_mark(Grade *grade, int mark, bool earned)
{
    grade->occasions |= 1U << mark;
    grade->marks |= (unsigned)earned << mark;
}

/* Of one stretch of a game, such as a hand: what happened less what the decisions deserved. Its
 * expectation is zero for every seat. */
typedef struct {
    int last_turn;
    double luck[MAX_LUCK_METRICS][MAX_SEATS];
} Luck;

struct Judge {
    const char *unit;         /* of a loss; these names are keys of the scoreboard's labels */
    const char *yardstick;    /* the bot that grades are relative to; NULL if it is the best move */
    const char *const *marks; /* kinds of mistake; NULL-terminated, and stored by number */

    /* Appends a Grade for each unforced decision of the graded seats. Unless `luck` is NULL, also
     * appends a Luck for each stretch; none if luck cannot be measured, as when a seat sees the
     * wall. The record must replay. */
    void (*review)(const Record *record, const ReviewSettings *review_settings, GArray *grades,
                   GArray *luck);

    /* Grades legal `moves` of the seat that is to act once the whole record has been played. */
    void (*grade_moves)(const Record *record, const ReviewSettings *review_settings,
                        const Action *moves, int count, Grade *grades);

    /* The rest is NULL for a game without luck. Lists of names are NULL-terminated. */
    const char *const *luck_metrics; /* of the scoreboard; luck is in the unit of their `count` */
    const char *const *references;   /* the first is for a player of whom nothing is known */

    /* Adds up how far each seat's decisions were from each reference's; the lowest sum fits best.
     */
    void (*fit_references)(const Record *record, const ReviewSettings *review_settings,
                           int64_t misfits[MAX_SEATS][MAX_REFERENCES]);
};
