/* tenhou.net/6 lists each seat's takes and discards apart. This finds the order of play. */
#pragma once

#include "base/json.h"
#include "games/mahjong/formats/transcript.h"

/* Fills the steps of a hand, whose round is set, from its entry. Where a call could have been on
 * either of two like discards and the rest fits both, it is on the first. */
bool tenhou6_read_play(const json_t *entry, RecordedHand *hand, GError **error);
