/* Discs that can never be flipped, which put a floor under their side's score. */
#pragma once

#include "games/othello/rules/lanes.h"

#define INNER_ROWS UINT64_C(0x00ffffffffffff00)
#define INNER_SQUARES (INNER_ROWS & INNER_COLUMNS)

/* More rounds find few further discs, and a loop that knew when to stop would cost more than they
 * do. */
enum { STABLE_ROUNDS = 7 };

/* The open_ functions give the squares that a move could outflank along one axis: those of lines
 * that are not full, apart from their ends. */
LANES_INLINE Lanes open_rows(Lanes empties)
{
    typedef uint8_t Rows __attribute__((vector_size(sizeof(Lanes))));

    return ~(Lanes)((Rows)empties == 0) & INNER_COLUMNS;
}

LANES_INLINE Lanes open_columns(Lanes empties)
{
    for (int step = 8; step < SQUARE_COUNT; step *= 2) {
        empties |= empties >> step | empties << (SQUARE_COUNT - step);
    }
    return empties & INNER_ROWS;
}

LANES_INLINE Lanes open_diagonals(Lanes empties, int step)
{
    Lanes up = empties;
    Lanes down = empties;
    Squares up_within = INNER_SQUARES;
    Squares down_within = INNER_SQUARES;

    for (int stride = step; stride <= 4 * step; stride *= 2) {
        up |= up << stride & up_within;
        down |= down >> stride & down_within;
        up_within &= up_within << stride;
        down_within &= down_within >> stride;
    }
    return (up | down) & INNER_SQUARES;
}

/* Most of the stable ones among `discs`: on each axis, such a disc is out of reach or beside
 * another. */
LANES_INLINE Lanes lanes_stable(Lanes discs, Lanes empties)
{
    Lanes row = ~open_rows(empties);
    Lanes column = ~open_columns(empties);
    Lanes rising = ~open_diagonals(empties, 7);
    Lanes falling = ~open_diagonals(empties, 9);
    Lanes stable = {0};

    for (int round = 0; round < STABLE_ROUNDS; round++) {
        stable = discs & (row | stable << 1 | stable >> 1) & (column | stable << 8 | stable >> 8) &
                 (rising | stable << 7 | stable >> 7) & (falling | stable << 9 | stable >> 9);
    }
    return stable;
}

/* Whether the mover has so many discs that counting the stable ones may be worth its time. */
LANES_INLINE bool has_discs_to_spare(Board board, int alpha)
{
    return 2 * squares_count(board.own) - SQUARE_COUNT >
           alpha + squares_count(board_empties(board)) + 2;
}
