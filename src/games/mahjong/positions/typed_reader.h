/* Splits a text into typed positions, and checks each as a whole. */
#pragma once

#include "games/mahjong/positions/typed_position.h"

/* An array of TypedPosition, which the caller owns. Fails with MAGURE_ERROR_INPUT, naming the line.
 */
GArray *typed_positions_read(const char *text, size_t size, const MahjongRules *rules,
                             GError **error);
