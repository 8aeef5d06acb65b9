/* Games of Othello in JSON, as sites and scripts write them. A game is any object with a list of
 * moves under a key such as "moves", either its own or that of one object inside it. */
#pragma once

#include "games/format.h"

extern const Format json_moves_format;
