/* The parts that game.c puts together. */
#pragma once

#include "games/game.h"

extern const Highlighter othello_highlighter;
extern const Judge othello_judge;
extern const Picture othello_picture;
extern const PositionParser othello_position_parser;
extern const Scoreboard othello_scoreboard;
extern const Wording othello_wording;

double othello_describe_moves(const Choice *choice, float traits[][MOVE_TRAITS]);
