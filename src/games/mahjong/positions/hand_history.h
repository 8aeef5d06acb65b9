/* All that the deciding seat has seen of the hand: a typed position, with its gaps filled in. */
#pragma once

#include "games/mahjong/positions/typed_position.h"

/* A discard, or a meld. A meld that was called follows the discard of its tile. */
typedef struct {
    int seat;
    const Meld *meld; /* NULL for a discard */
    Tile tile;
    uint8_t marks;
    int place; /* in the wall, of the tile drawn just before; -1 if there was no draw */
} PastMove;

typedef struct {
    const TypedPosition *typed;
    const MahjongRules *rules;
    PastMove past_moves[MAX_DISCARDS + MAHJONG_SEATS * MAX_MELDS];
    int past_move_count;
    Tile draw; /* TILE_NONE if the decision is about the last discard */
    int draw_place;
    TileRow indicators;
    uint8_t unseen[TILE_FACES];
} HandHistory;

/* Borrows the typed position and the rules. Fails with MAGURE_ERROR_INPUT if no order of play fits.
 */
bool hand_history_invent(HandHistory *history, const TypedPosition *typed,
                         const MahjongRules *rules, Rng *rng, GError **error);

/* Takes one of the unseen tiles at random: of the `wanted` kinds, or TILE_NONE if there is none. */
Tile unseen_take(uint8_t unseen[TILE_FACES], KindSet wanted, Rng *rng);
