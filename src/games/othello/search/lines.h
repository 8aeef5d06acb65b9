/* Tables that flip one line of eight squares at a time, on a board with no other empty square. Near
 * the end of a game, where there are too few moves to fill a vector, they answer sooner than
 * board_flips(), from which they are built. */
#pragma once

#include <stddef.h>

#include "games/othello/rules/board.h"

#define COLUMN_A UINT64_C(0x0101010101010101)

enum { AXIS_ROW, AXIS_COLUMN, AXIS_RISING, AXIS_FALLING, AXIS_COUNT };

/* The four lines through one square. */
typedef struct {
    _Alignas(64) Squares axes[AXIS_COUNT]; /* without the square itself */
    Squares column_factor;                 /* multiplies the column into the top byte */

    /* By the mover's discs: what a move flips, repeated in every row or in every column. */
    const Squares *flips_across, *flips_down;

    /* By another square: all but what it hides from this one, if it is empty. */
    Squares visible[SQUARE_COUNT];

    /* By the mover's discs: the discs that the mover would flip, plus 256 times those that the
     * other side would. */
    uint16_t flip_counts[AXIS_COUNT][256];
} Cross;

typedef struct {
    Cross crosses[SQUARE_COUNT];
    Squares flips_across[8][256], flips_down[8][256]; /* by the move's place in its line */
} Lines;

/* Built on first use. Thread-safe. */
const Lines *lines_get(void);

/* The discs on one line, as a byte by which the tables go. All but the column go by column. */
static inline size_t cross_line(const Cross *cross, Squares discs, size_t square, int axis)
{
    if (axis == AXIS_ROW) {
        return (uint8_t)(discs >> (square & 56));
    }
    return (discs & cross->axes[axis]) * (axis == AXIS_COLUMN ? cross->column_factor : COLUMN_A) >>
           56;
}
