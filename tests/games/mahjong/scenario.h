/* One hand on a rigged wall, played through the simulator's public interface.
 *
 * A script is a list of words. A digit chooses the seat that the next words are about. Whatever
 * must happen before that seat can act happens by itself: others pass, and discard what they draw.
 * Seats that claim one tile are written in rising order.
 *
 *     +5m  -5m  =5m      draws it, discards it, or both; "=19m1z" does so for each tile in turn
 *     riichi:5m  pon ... any legal action of words.h, by the beginning of its name
 *     can X, cannot X    such an action is on offer, or is not
 *     furiten-or-no-yaku the seat waits on the last tile offered, yet cannot ron
 *     until:N  exhaust   plays on until N draws are left, or to the hand's end
 *     indicators:N       so many dora indicators are face up
 *     fresh              a new hand has begun, with nothing left of the last
 *
 * Tiles that a scenario leaves open are chosen to stay out of its way. */
#pragma once

#include <glib.h>

#include "games/mahjong/rules/state.h"
#include "games/record.h"

enum { EAST_1, EAST_2, EAST_3, EAST_4, SOUTH_1, SOUTH_4 = 7, WEST_1, WEST_4 = 11 };

/* Three hands that can be dealt together, each with pinfu alone, waiting on 1s and 4s. */
#define PINFU "123m456m789p23s99s"
#define PINFU_2 "234m789m123p23s88s"
#define PINFU_3 "678m789m456p23s77s"

/* An expectation that is NULL is not checked, except that the hand must end if and only if there
 * is an `ending`. */
typedef struct {
    const char *name;
    const char *preset; /* tenhou-south if NULL */
    const char *rules;  /* changes to it, as JSON */
    int round, honba, sticks;
    int32_t scores[MAHJONG_SEATS];    /* the starting points if all are zero */
    const char *hands[MAHJONG_SEATS]; /* each whole, in part or NULL */
    const char *dora, *ura;           /* indicators */
    const char *script;

    const char *ending; /* "3 ron: riichi dora:2; 0 ron: pinfu", or such as "an exhaustive draw" */
    const char *payments; /* "0 -1000 0 1000", without this hand's deposits */
    const char *next;     /* "East 2, 1 honba, sticks 1", or "over: " and the final scores */
    const char *results;  /* of a game that is over, with uma */

    void (*inspect)(const Record *record); /* checks more, once all the rest has held */
} Scenario;

/* A test function whose data is a Scenario. */
void scenario_test(gconstpointer data);
