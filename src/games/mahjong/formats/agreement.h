/* Compares what a transcript claims with what the simulator reports. Each check fails with
 * MAGURE_ERROR_INPUT and both figures, and leaves the place to its caller. */
#pragma once

#include "games/mahjong/formats/transcript.h"

bool agree_on_hand_start(const RecordedHand *hand, const MahjongTable *table, GError **error);
bool agree_on_win(const RecordedHand *hand, const RecordedWin *recorded, const WinResult *win,
                  GError **error);
bool agree_on_hand_end(const RecordedHand *hand, const HandEnd *end, const MahjongTable *table,
                       GError **error);
bool agree_on_game_end(const Transcript *transcript, const MahjongTable *table, GError **error);

/* Always fails: says what the step does, and why the simulator, in this state, did not allow it. */
bool refuse_step(const RecordedStep *step, const MahjongState *state, GError **error);

/* "an exhaustive draw". Static. */
const char *hand_ending_name(HandEnding ending);
const char *recorded_ending_name(const RecordedHand *hand);
