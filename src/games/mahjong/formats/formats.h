/* The record formats and engine protocols of mahjong. */
#pragma once

#include "games/format.h"
#include "games/protocol.h"

/* Tenhou's XML game logs (mjlog). */
extern const Format tenhou_format;
enum { TENHOU_SIZE_LIMIT = 4 << 20, TENHOU_DEPTH_LIMIT = 8 };

/* The JSON of Tenhou's web viewer, tenhou.net/6: an object for a whole game, or one for each hand.
 */
extern const Format tenhou6_format;

/* mjai logs: an event on each line, in Mortal's, gimite's or RiichiEnv's dialect. */
extern const Format mjai_format;

/* mjai over standard input and output, in the dialect of Mortal and akochan, and in mjai.app's. A
 * script is start_game and one hand's masked events: start_kyoku holds all that earlier hands have
 * left, so a process can take up any game at the cost of one hand's replay. */
extern const Protocol mjai_protocol, mjai_app_protocol;
