/* The one replayer: plays a transcript through the simulator's own legal lists, and checks each of
 * its claims against what the simulator makes of the same tiles. */
#pragma once

#include "games/format.h"
#include "games/mahjong/formats/transcript.h"

typedef struct {
    size_t actions; /* that were played before it */
    bool on_length; /* the record and the rules end the game in different places */
} ReplayFailure;

/* If all agrees, gives the game to the receiver's accept() under `number`. Otherwise fails with
 * MAGURE_ERROR_INPUT at the first difference, naming its hand and action, and gives it nothing. */
bool transcript_replay(const Transcript *transcript, const GameReceiver *receiver, int number,
                       ReplayFailure *failure, GError **error);
