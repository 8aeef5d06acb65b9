/* The parts that game.c puts together. */
#pragma once

#include "games/game.h"

/* The metrics of mahjong_luck. */
enum { WORTH_POINTS, WORTH_PLACEMENT };

extern const Highlighter mahjong_highlighter;
extern const Judge mahjong_judge;
extern const LuckModel mahjong_luck;
extern const Picture mahjong_picture;
extern const PositionParser mahjong_position_parser;
extern const Scoreboard mahjong_scoreboard;
extern const Wording mahjong_wording;
