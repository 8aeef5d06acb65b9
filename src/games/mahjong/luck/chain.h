/* Other ways that the hidden tiles could lie, given all that the other seats have seen.
 *
 * The true tiles are an exact sample of those ways, so a Metropolis chain that starts from them
 * stays exact however slowly it mixes. A step swaps tiles that nobody else has seen, and stands
 * if the seat's bot would still have done all that it did. */
#pragma once

#include "games/luck.h"
#include "games/mahjong/luck/timeline.h"

typedef struct {
    int seat;
    int moment_count; /* that are over */
    int free_count;
    uint8_t free[MAX_ARRIVALS]; /* the arrivals that were not discarded as drawn */
    Tile arrivals[MAX_ARRIVALS];
    MahjongHand hand;
} HiddenHand;

typedef struct {
    Timeline *timeline;
    const Policy *policies;
    const MahjongState *state;
    int hand_count, wall_count;
    HiddenHand hands[MAHJONG_SEATS];
    uint8_t places[WALL_TILES];
    Tile wall[WALL_TILES];
} Chain;

/* Borrows all three. The timeline leads up to `state`. The `hidden` seats, whose hands the chain
 * varies, must be played by their policies, and no seat may see them; with none, only the wall
 * varies. */
void chain_start(Chain *chain, Timeline *timeline, const MahjongState *state,
                 const Policy policies[MAHJONG_SEATS], SeatSet hidden);

/* Moves on, and writes the state as it now could be. Hidden seats answer a pending offer anew. */
void chain_sample(Chain *chain, Rng *rng, MahjongState *sample);
