/* The Othello board as two bitboards. Square 0 is a1, 7 is h1 and 63 is h8; bit n is square n. */
#pragma once

#include <stdint.h>

#include "base/random.h"

enum {
    SQUARE_COUNT = 64,
    OTHELLO_PASS = 64, /* the action of a side that has no move */
    BOARD_SYMMETRIES = 8,
};

typedef uint64_t Squares;

#define SQUARES_CORNERS UINT64_C(0x8100000000000081)

/* Seen from the side to move. */
typedef struct {
    Squares own, other;
} Board;

static inline Squares square_bit(int square)
{
    return (Squares)1 << square;
}

static inline int squares_count(Squares squares)
{
    return __builtin_popcountll(squares);
}

/* Removes the lowest square from a set that is not empty, and returns it. */
static inline int squares_pop(Squares *squares)
{
    int square = __builtin_ctzll(*squares);

    *squares &= *squares - 1;
    return square;
}

/* Any square of a set that is not empty, with equal chance. */
static inline int squares_pick(Squares squares, Rng *rng)
{
    for (uint32_t skip = rng_below(rng, squares_count(squares)); skip > 0; skip--) {
        squares_pop(&squares);
    }
    return squares_pop(&squares);
}

/* Every square that touches one of `squares`, diagonals included. A macro, because it serves
 * vectors too. */
#define NEIGHBOURS(squares)                                                                        \
    __extension__({                                                                                \
        __auto_type beside_ =                                                                      \
            ((squares) << 1 & 0xfefefefefefefefeU) | ((squares) >> 1 & 0x7f7f7f7f7f7f7f7fU);       \
        beside_ | ((squares) | beside_) << 8 | ((squares) | beside_) >> 8;                         \
    })

static inline Squares squares_neighbours(Squares squares)
{
    return NEIGHBOURS(squares);
}

/* Black is to move. */
static inline Board board_initial(void)
{
    return (Board){.own = 0x0000000810000000U, .other = 0x0000001008000000U};
}

static inline Squares board_empties(Board board)
{
    return ~(board.own | board.other);
}

/* The same discs with the other side to move. */
static inline Board board_pass(Board board)
{
    return (Board){.own = board.other, .other = board.own};
}

/* The board after a move whose flips are known, seen from the other side. */
static inline Board board_after(Board board, int square, Squares flips)
{
    return (Board){.own = board.other ^ flips, .other = board.own | flips | square_bit(square)};
}

/* The mover's lead if the game ends here, with empty squares going to the winner. */
static inline int board_final_score(Board board)
{
    int own = squares_count(board.own);
    int other = squares_count(board.other);

    if (own == other) {
        return 0;
    }
    return own > other ? SQUARE_COUNT - 2 * other : 2 * own - SQUARE_COUNT;
}
