/* A legal record around a history: hidden hands are invented, and a wall that deals them. */
#pragma once

#include "games/mahjong/positions/hand_history.h"
#include "games/position.h"

/* In it, a seat in riichi is in tenpai and not furiten, and the others are about as far along as
 * their number of discards suggests. Fails with MAGURE_ERROR_INPUT, naming the line. */
bool hidden_tiles_add_record(const HandHistory *history, const Game *game, Rng *rng,
                             Position *position, GError **error);
