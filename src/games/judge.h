/* How good each decision of a played game was. Every function is thread-safe and gives the same
 * answer for the same arguments. Luck is measured apart from this; see games/luck.h. */
#pragma once

#include "games/record.h"

enum { MAX_LUCK_METRICS = 2, MAX_MARKS = 8 };

/* What a review is told of one seat's player. */
typedef struct {
    Reveal reveal;

    /* NULL unless the player is a bot. Rollouts count on it only if it reproduces the seat's
     * actions without drawing a random number, and look at nothing but its choices. */
    const Bot *bot;
    const void *settings;

    /* Which of LuckModel.references plays for it otherwise. Any choice is unbiased, if it is made
     * without this game. */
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

    /* Appends a Grade for each unforced decision of the graded seats. The record must replay. */
    void (*grade_game)(const Record *record, const ReviewSettings *review_settings, GArray *grades);

    /* Grades legal `moves` of the seat that is to act once the whole record has been played. */
    void (*grade_moves)(const Record *record, const ReviewSettings *review_settings,
                        const Action *moves, int count, Grade *grades);

    const char *const *luck_metrics; /* the names that exports give to luck; NULL-terminated */
};
