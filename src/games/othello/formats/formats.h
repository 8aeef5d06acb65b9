/* The record formats and engine protocols of Othello. */
#pragma once

#include "games/format.h"
#include "games/protocol.h"

/* The French Othello federation's game files (.wtb). Players get their names from a WTHOR.JOU in
 * the same folder, or else go by their numbers. */
extern const Format wthor_format;

/* The Generic Game Format of the Othello servers, NBoard and Edax. */
extern const Format ggf_format;

/* Games of Othello in SGF, whose GM[2] is Othello. It looks like GGF, but has a node for each move,
 * variations, escapes, and a starting board that is set up disc by disc. */
extern const Format sgf_format;

/* Games of Othello as their moves alone, such as f5d6c3: on a line each, in PGN or in a sheet. */
extern const Format transcripts_format;

/* Games of Othello in JSON, as sites and scripts write them. A game is any object with a list of
 * moves under a key such as "moves", either its own or that of one object inside it. */
extern const Format json_moves_format;

/* GTP and NBoard. Each question sets up its whole game, so any process can answer any question. */
extern const Protocol gtp_protocol, nboard_protocol;
