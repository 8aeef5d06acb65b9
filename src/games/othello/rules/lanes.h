/* Move generation, written once on the compiler's vectors and inlined into whichever instruction
 * set the including file is built for. One board spreads its four axes over a Quad; several boards
 * take a lane each of a Lanes. */
#pragma once

#include "games/othello/rules/bitboard.h"

#define LANES_INLINE static inline __attribute__((always_inline))
#define LANES_APART static __attribute__((noinline))

#if defined(__AVX512F__)
enum { LANE_COUNT = 8 };
#elif defined(__AVX2__)
enum { LANE_COUNT = 4 };
#else
enum { LANE_COUNT = 2 };
#endif

typedef Squares Lanes __attribute__((vector_size(LANE_COUNT * sizeof(Squares))));
typedef Squares Quad __attribute__((vector_size(4 * sizeof(Squares))));

/* A run of discs that is not vertical cannot include the a or h column. */
#define INNER_COLUMNS UINT64_C(0x7e7e7e7e7e7e7e7e)

/* The unbroken runs of `through` that start next to `from`, going by `step` with the operator
 * `shift`. A macro, because it serves every vector width. */
#define RUNS(from, through, shift, step)                                                           \
    __extension__({                                                                                \
        __auto_type pairs_ = (through) & ((through)shift(step));                                   \
        __auto_type runs_ = (through) & ((from)shift(step));                                       \
        runs_ |= (through) & (runs_ shift(step));                                                  \
        runs_ |= pairs_ & (runs_ shift((step) + (step)));                                          \
        runs_ | (pairs_ & (runs_ shift((step) + (step))));                                         \
    })

/* Along one axis, both ways: the squares just past the runs that start next to `own`. */
#define AXIS_MOVES(own, through, step)                                                             \
    (RUNS(own, through, <<, step) << (step) | RUNS(own, through, >>, step) >> (step))

/* `runs` in the lanes where it meets `ends`. The two never share h8, so a signed comparison serves,
 * which is one instruction where "not zero" is two. */
#define CLOSED(runs, ends)                                                                         \
    ((runs) & (__typeof__(runs))((__typeof__((runs) == 0))((runs) & (ends)) > 0))

/* Along one axis, both ways: the runs that start next to `placed` and end at one of `own`. */
#define AXIS_FLIPS(placed, own, through, step)                                                     \
    __extension__({                                                                                \
        __auto_type up_ = RUNS(placed, through, <<, step);                                         \
        __auto_type down_ = RUNS(placed, through, >>, step);                                       \
        CLOSED(up_, (own) >> (step)) | CLOSED(down_, (own) << (step));                             \
    })

#define QUAD_STEPS ((Quad){1, 8, 7, 9})
#define QUAD_INNER ((Quad){INNER_COLUMNS, ~UINT64_C(0), INNER_COLUMNS, INNER_COLUMNS})

LANES_INLINE Squares quad_union(const Quad *quad)
{
    __auto_type pair =
        __builtin_shufflevector(*quad, *quad, 0, 1) | __builtin_shufflevector(*quad, *quad, 2, 3);

    return (pair | __builtin_shufflevector(pair, pair, 1, 0))[0];
}

LANES_INLINE Squares single_moves(Board board)
{
    Quad through = board.other & QUAD_INNER;
    Quad ends = AXIS_MOVES(board.own, through, QUAD_STEPS);

    return quad_union(&ends) & board_empties(board);
}

LANES_INLINE Squares single_flips(Board board, int square)
{
    Quad through = board.other & QUAD_INNER;
    Quad flips = AXIS_FLIPS(square_bit(square), board.own, through, QUAD_STEPS);

    return quad_union(&flips);
}

LANES_INLINE Lanes lanes_moves(Lanes own, Lanes other)
{
    Lanes inner = other & INNER_COLUMNS;

    /* To the right, a carry runs through the discs in one step. */
    return ((((own << 1) & inner) + inner) | RUNS(own, inner, >>, 1) >> 1 |
            AXIS_MOVES(own, other, 8) | AXIS_MOVES(own, inner, 7) | AXIS_MOVES(own, inner, 9)) &
           ~(own | other);
}

/* `placed` has one square in each lane, or none. */
LANES_INLINE Lanes lanes_flips(Lanes own, Lanes other, Lanes placed)
{
    Lanes inner = other & INNER_COLUMNS;

    return AXIS_FLIPS(placed, own, inner, 1) | AXIS_FLIPS(placed, own, other, 8) |
           AXIS_FLIPS(placed, own, inner, 7) | AXIS_FLIPS(placed, own, inner, 9);
}
