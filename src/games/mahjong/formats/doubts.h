/* Finds the rules that a record leaves unsaid, by replaying it under each choice of them. */
#pragma once

#include "games/mahjong/formats/replay.h"

/* Bits for rules that may be the opposite of the transcript's, the likeliest first. */
typedef unsigned Doubts;

enum {
    DOUBT_LENGTH = 1 << 0,
    DOUBT_TENPAI_STOP = 1 << 1,
    DOUBT_EXTENSION_REPEATS = 1 << 2,
    DOUBT_EXTENSION = 1 << 3,
    DOUBT_BUSTING = 1 << 4,
    DOUBT_TARGET = 1 << 5, /* without oka, it may be the starting points */
    DOUBT_RED_FIVES = 1 << 6,
    DOUBT_OPEN_TANYAO = 1 << 7,
    DOUBT_ABORTIVE_DRAWS = 1 << 8,
    DOUBT_URA_DORA = 1 << 9,

    DOUBTS_OLD_TENHOU = DOUBT_TENPAI_STOP | DOUBT_EXTENSION_REPEATS,
    DOUBTS_ON_LENGTH = DOUBT_RED_FIVES - 1,
    DOUBTS_ALL = (DOUBT_URA_DORA << 1) - 1,
};

/* As transcript_replay(), under the first rules that agree with the whole record. The error is that
 * of the attempt that got furthest. The transcript's own rules are the same afterwards. */
bool replay_with_doubts(Transcript *transcript, Doubts doubts, const GameReceiver *receiver,
                        int number, GError **error);
