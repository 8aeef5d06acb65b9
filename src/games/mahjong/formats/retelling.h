/* The events of a stored game, as a format writes them. */
#pragma once

#include "games/format.h"
#include "games/mahjong/rules/event.h"

/* As record_replay() of the whole game, but the sink hears nothing that was dealt after a record
 * stopped. */
MahjongState *checked_game_retell(const CheckedGame *game, const Sink *sink, GError **error);
