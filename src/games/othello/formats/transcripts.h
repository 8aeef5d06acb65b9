/* Games of Othello as their moves alone, such as f5d6c3: on a line each, in PGN or in a sheet. */
#pragma once

#include "games/format.h"

extern const Format transcripts_format;
