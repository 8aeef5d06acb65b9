/* The parts that game.c puts together. */
#pragma once

#include "games/game.h"

extern const Highlighter mahjong_highlighter;
extern const Judge mahjong_judge;
extern const Picture mahjong_picture;
extern const PositionParser mahjong_position_parser;
extern const Scoreboard mahjong_scoreboard;
extern const Wording mahjong_wording;
