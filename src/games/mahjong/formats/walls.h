/* The position that a transcript starts from: its first table, and each hand's wall as far as the
 * record shows it. */
#pragma once

#include "games/mahjong/formats/transcript.h"

/* The transcript must have a hand. The caller owns the result, which may be no valid position. */
GBytes *transcript_position(const Transcript *transcript);

/* Always fails: says why the simulator would not start from that position, and in which hand. */
bool refuse_position(const Transcript *transcript, const Start *start, GError **error);
