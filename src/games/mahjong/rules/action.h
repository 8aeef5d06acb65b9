/* Action codes. They are part of the stored format. */
#pragma once

#include "games/mahjong/rules/tiles.h"
#include "games/simulator.h"

enum {
    ACTION_DISCARD = 0,        /* + tile: one that was in the hand before the draw */
    ACTION_DISCARD_DRAWN = 37, /* + tile */
    ACTION_RIICHI = 74,        /* + either of the above */
    ACTION_CLOSED_KAN = 148,   /* + kind */
    ACTION_ADDED_KAN = 182,    /* + kind */
    ACTION_CHI = 216,          /* + the called tile's place in the run, 0 for the lowest */
    ACTION_CHI_RED = 219,      /* the same, giving a red five from the hand */
    ACTION_PON = 222,
    ACTION_PON_RED = 223, /* giving a red five from the hand */
    ACTION_OPEN_KAN = 224,
    ACTION_RON = 225,
    ACTION_TSUMO = 226,
    ACTION_NINE_TERMINALS = 227,
    ACTION_PASS = 228,
    ACTION_CODES = 229,
};

static inline Action action_discard(Tile tile, bool drawn, bool riichi)
{
    return tile + (-drawn & ACTION_DISCARD_DRAWN) + (-riichi & ACTION_RIICHI);
}

/* With or without riichi. */
static inline bool action_is_discard(Action action)
{
    return action < ACTION_CLOSED_KAN;
}

static inline bool action_is_riichi(Action action)
{
    return action >= ACTION_RIICHI && action < ACTION_CLOSED_KAN;
}

/* The next two are for discards only. */
static inline Tile action_tile(Action action)
{
    return action % TILE_FACES;
}

static inline bool action_is_drawn(Action action)
{
    return (action / TILE_FACES) & 1;
}

/* A chi, a pon or any kan. */
static inline bool action_is_meld(Action action)
{
    return action >= ACTION_CLOSED_KAN && action <= ACTION_OPEN_KAN;
}

static inline bool action_is_chi(Action action)
{
    return action >= ACTION_CHI && action < ACTION_PON;
}

static inline bool action_is_win(Action action)
{
    return action == ACTION_RON || action == ACTION_TSUMO;
}

static inline bool action_ends_hand(Action action)
{
    return action_is_win(action) || action == ACTION_NINE_TERMINALS;
}
