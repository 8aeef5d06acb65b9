/* Tables of what a move flips along each of its four lines, on a board with no other empty square.
 * Near the end of a game, where there are too few moves to fill a vector, they answer sooner than
 * board_flips(), from which they are built. Each build of the kernel has its own, since each
 * numbers a line's discs in the way that its processors do fastest. */
#pragma once

#include <pthread.h>
#include <stddef.h>

#include "games/othello/rules/board.h"
#include "games/othello/rules/lanes.h"

#if defined(__BMI2__) && !defined(SLOW_PEXT)
#define NUMBER_BY_PEXT
enum { LINE_NUMBERS = 128 };
#else
enum { LINE_NUMBERS = 256 };
#endif

enum { AXIS_ROW, AXIS_COLUMN, AXIS_RISING, AXIS_FALLING, AXIS_COUNT };

/* The four lines through one square. */
typedef struct {
    _Alignas(64) Squares axes[AXIS_COUNT]; /* without the square itself */
    size_t square;
    Squares bit;
    Squares column_factor; /* multiplies the column into the top byte */

    /* By another square: itself and what lies behind it, if it is on one of the lines. */
    Squares hidden[SQUARE_COUNT];

    /* By the other side's discs. */
    Squares flips[AXIS_COUNT][LINE_NUMBERS];

    /* By the mover's discs: how many the mover would flip, plus 256 times how many the other side
     * would. */
    uint16_t flip_counts[AXIS_COUNT][LINE_NUMBERS];
} Cross;

static Cross crosses[SQUARE_COUNT];

/* The discs on one line, as the number by which its tables go. */
LANES_INLINE size_t line_number(const Cross *cross, Squares discs, int axis)
{
#ifdef NUMBER_BY_PEXT
    return __builtin_ia32_pext_di(discs, cross->axes[axis]);
#else
    Squares factor = axis == AXIS_COLUMN ? cross->column_factor : 0x0101010101010101U;

    return (discs & cross->axes[axis]) * factor >> 56;
#endif
}

static void add_line(Cross *cross, int square, int axis)
{
    Squares line = cross->axes[axis];
    Squares other = 0;

    for (Squares rest = line; rest != 0;) {
        int to = squares_pop(&rest);

        cross->hidden[to] = line & (to > square ? -square_bit(to) : 2 * square_bit(to) - 1);
    }
    do {
        Squares own = line ^ other;
        Squares flips = board_flips((Board){own, other}, square);

        cross->flips[axis][line_number(cross, other, axis)] = flips;
        cross->flip_counts[axis][line_number(cross, own, axis)] += squares_count(flips);
        cross->flip_counts[axis][line_number(cross, other, axis)] += 256 * squares_count(flips);
        other = (other - line) & line; /* the next subset */
    } while (other != 0);
}

static void add_cross(Cross *cross, int square)
{
    cross->square = square;
    cross->bit = square_bit(square);
    cross->column_factor = UINT64_C(0x0102040810204080) >> square % 8;
    for (int to = 0; to < SQUARE_COUNT; to++) {
        int across = to % 8 - square % 8;
        int down = to / 8 - square / 8;
        bool on[AXIS_COUNT] = {down == 0, across == 0, across == -down, across == down};

        for (int axis = 0; axis < AXIS_COUNT && to != square; axis++) {
            cross->axes[axis] |= on[axis] ? square_bit(to) : 0;
        }
    }
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        add_line(cross, square, axis);
    }
}

static void fill_crosses(void)
{
    for (int square = 0; square < SQUARE_COUNT; square++) {
        add_cross(&crosses[square], square);
    }
}

/* Must come before any use of the tables. Thread-safe. */
static void prepare_crosses(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;

    pthread_once(&once, fill_crosses);
}

/* The cross of the lowest square, which it removes from a set that is not empty. */
LANES_INLINE const Cross *cross_pop(Squares *squares)
{
    return AS_WRITTEN(&crosses[(unsigned)squares_pop(squares)]);
}

/* `hidden` is all that the other empty squares hide from this one. Taken as the other side's, they
 * let no run end past an empty square, so the board can be taken as full. */
LANES_INLINE Squares cross_flips(const Cross *cross, Squares other, Squares hidden)
{
    Squares through = other | AS_WRITTEN(hidden);
    Squares flips[AXIS_COUNT];

    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        flips[axis] = cross->flips[axis][line_number(cross, through, axis)];
    }
    return AS_WRITTEN(flips[0] | flips[1]) | AS_WRITTEN(flips[2] | flips[3]);
}
