/* The hand so far as each seat lived it: the tiles that came to it, and every moment at which it
 * had a say. With that, a seat's play can be tried again on other hidden tiles. */
#pragma once

#include "games/mahjong/rules/state.h"

enum {
    MAX_ARRIVALS = DEALT_TILES + LIVE_DRAWS,
    MAX_MOMENTS = 2 * (MAX_DISCARDS + MAX_KANS),
    NO_ARRIVAL = -1,
};

/* The seat's own turn, or another's offer. */
typedef struct {
    int snapshot; /* in the timeline's snapshots */
    int arrival;  /* the tile just drawn */
    Action action;
    uint8_t given_count;
    Tile given[4]; /* what the action took out of the hand */
} Moment;

typedef struct {
    int arrival_count, moment_count;
    Tile arrivals[MAX_ARRIVALS];
    int first_moments[MAX_ARRIVALS]; /* at which each was in the hand */
    Moment moments[MAX_MOMENTS];
} SeatHistory;

typedef struct {
    SeatHistory seats[MAHJONG_SEATS];
    int snapshot_count;
    MahjongState snapshots[MAX_MOMENTS]; /* only their tables last: the hands are scratch space */
} Timeline;

/* A Sink's receiver. Each hand starts the timeline afresh. */
void timeline_receive(void *timeline, const void *data);

/* Before each action is applied. */
void timeline_note_action(Timeline *timeline, int seat, Action action);
