/* The moments of a game that are worth showing. */
#pragma once

#include "games/judge.h"

/* Where the seats stand. */
typedef struct {
    int placements[MAX_SEATS];
    int32_t scores[MAX_SEATS];
} Scoreline;

typedef struct {
    int kind;        /* indexes Highlighter.kinds */
    int seat;        /* whose story it is */
    int turn;        /* the action that decided it, from 1 */
    double interest; /* ranks highlights of one kind; above zero */

    /* The rest is there if the kind's story speaks of it. */
    double amount;
    int rival;
    Scoreline other;     /* how it stood before, or would have ended; zeros if neither */
    const char *pattern; /* a static key of the scoreboard's [patterns] */
    bool of_move;        /* the story is the turn's move, against `best` */
    Action best;
} Highlight;

struct Highlighter {
    const char *const *kinds; /* NULL-terminated; the last is "mistake", which reports find */

    /* An asset with a [tags] and a [stories] entry for each kind, and short [seats]; see
     * report/run/highlights.c. */
    const char *words;

    /* How many games a report can afford to search. */
    int most_games;

    /* How much a game that was played out promises, from 0 up, or -1 if it need not be searched.
     * Cheap enough for millions. */
    double (*interest)(const Tallies *tallies);

    /* Appends each Highlight of a game that was played out. `grades` holds the Grades of its review
     * in order, if it had one. The record must replay. */
    void (*find)(const Record *record, const GArray *grades, GArray *highlights);
};

/* The game's Highlighter, or one that finds nothing but mistakes if it has none. */
const Highlighter *highlighter_of(const Game *game);
