/* The single-player calculator: what a hand is worth to a player who draws the unseen tiles at
 * random, discards best, never calls, declares riichi if it can and wins only by tsumo.
 *
 * It works backward over every hand within reach and every turn. A hand changes by a draw that
 * lowers its shanten, or by a limited number of "shape changes": draws that are kept although the
 * shanten stays. Ura dora, ippatsu and red fives yet to be drawn count at their average. */
#pragma once

#include <glib.h>

#include "games/mahjong/bots/prospect.h"

typedef struct {
    float tenpai; /* the chance of being in tenpai or having won by the seat's last draw */
    float win;    /* the chance of having won by then */
    float points; /* expected, without honba and sticks */

    /* What the discards maximise: the points if another seat may end the hand at any turn, with a
     * little for tenpai at the end. */
    float worth;
} SoloValue;

typedef struct Calculator Calculator;

/* For one decision; borrows the view. It remembers up to `capacity` hands, a power of two, in at
 * most 320 bytes each. Too few cost time but change no value. The caller owns the result. */
Calculator *calculator_new(const View *view, int capacity);
void calculator_free(Calculator *calculator);

/* Each step of shanten, and each shape change allowed, takes about ten times as long. */
SoloValue calculator_value(Calculator *calculator, const Prospect *prospect, int shape_changes);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Calculator, calculator_free)
