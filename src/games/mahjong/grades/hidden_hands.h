/* Whole states that a seat cannot tell from the real one, drawn from its view alone. */
#pragma once

#include "games/mahjong/grades/hand_builder.h"

/* Borrows the view. */
typedef struct {
    const View *view;
    TilePool unseen;
    HandBuilder builders[MAHJONG_SEATS];
} HiddenHands;

/* The viewer must be to act. Hands that the view shows are kept as they are. `opponents` are in
 * turn order after the viewer. */
void hidden_hands_init(HiddenHands *hidden, const View *view,
                       const OpponentEstimate opponents[MAHJONG_SEATS - 1]);

void hidden_hands_draw(const HiddenHands *hidden, Rng *rng, MahjongState *state);

/* Equal for equal views, whatever the tiles that they do not show. */
uint64_t view_seed(const View *view);
