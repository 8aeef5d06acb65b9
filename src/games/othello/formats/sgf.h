/* Games of Othello in SGF, whose GM[2] is Othello. It looks like GGF, but has a node for each move,
 * variations, escapes, and a starting board that is set up disc by disc. */
#pragma once

#include "games/format.h"

extern const Format sgf_format;
