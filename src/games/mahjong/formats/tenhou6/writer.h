/* Writes a game as tenhou.net/6 JSON, on one line. */
#pragma once

#include "games/format.h"

/* A Format's write(). */
bool tenhou6_write(const CheckedGame *game, GString *out, GError **error);
