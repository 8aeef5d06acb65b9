/* Move generation, written once on the compiler's vectors and inlined into whichever instruction
 * set the including file is built for. One board spreads its four axes over a Quad; several boards
 * take a lane each of a Lanes. */
#pragma once

#ifdef __AVX2__
#include <immintrin.h>
#endif
#include <string.h>

#include "games/othello/rules/bitboard.h"

#define LANES_INLINE static inline __attribute__((always_inline))
#define LANES_APART static __attribute__((noinline))

/* A number or pointer that the compiler must work out as it is written, and not regroup with its
 * uses into a longer chain of steps. */
#define AS_WRITTEN(value)                                                                          \
    __extension__({                                                                                \
        __auto_type value_ = (value);                                                              \
        __asm__("" : "+r"(value_));                                                                \
        value_;                                                                                    \
    })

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

LANES_INLINE Lanes lanes_of(Squares squares)
{
    return (Lanes){0} + squares;
}

/* 0, 1, 2 and so on. */
LANES_INLINE Lanes lanes_numbers(void)
{
    static const Squares numbers[] = {0, 1, 2, 3, 4, 5, 6, 7};
    Lanes lanes;

    memcpy(&lanes, numbers, sizeof lanes);
    return lanes;
}

LANES_INLINE Lanes lanes_moves(Lanes own, Lanes other)
{
    Lanes inner = other & INNER_COLUMNS;

    /* To the right, a carry runs through the discs in one step. */
    return ((((own << 1) & inner) + inner) | RUNS(own, inner, >>, 1) >> 1 |
            AXIS_MOVES(own, other, 8) | AXIS_MOVES(own, inner, 7) | AXIS_MOVES(own, inner, 9)) &
           ~(own | other);
}

/* What a move on each of `squares` flips in one direction toward h8, in which `ray` leads from a1.
 * A subtraction finds the first square that the run cannot pass. */
LANES_INLINE Lanes ray_flips(Lanes own, Lanes through, Lanes squares, Squares ray)
{
    Lanes rays = lanes_of(ray) << squares;
    Lanes end = ~((rays & ~through) - 1) & (rays & own);

    return rays & ~((Lanes)(end == 0) - end);
}

LANES_INLINE Lanes later_rows_flips(Lanes own, Lanes other, Lanes squares)
{
    Lanes inner = other & INNER_COLUMNS;

    return ray_flips(own, inner, squares, 0x0002040810204080U) |
           ray_flips(own, other, squares, 0x0101010101010100U) |
           ray_flips(own, inner, squares, 0x8040201008040200U);
}

LANES_INLINE Lanes lanes_reverse_rows(Lanes squares)
{
#if defined(__AVX512BW__)
    return (Lanes)_mm512_shuffle_epi8(
        (__m512i)squares, (__m512i)(0x0001020304050607U + lanes_numbers() * 0x0808080808080808U));
#elif defined(__AVX2__) && !defined(__AVX512F__)
    return (Lanes)_mm256_shuffle_epi8(
        (__m256i)squares, (__m256i)(0x0001020304050607U + lanes_numbers() * 0x0808080808080808U));
#else
    for (int lane = 0; lane < LANE_COUNT; lane++) {
        squares[lane] = __builtin_bswap64(squares[lane]);
    }
    return squares;
#endif
}

/* Each lane of `squares` holds the number of an empty square. Subtraction works only toward h8, so
 * the earlier rows are found on the board's reflection. */
LANES_INLINE Lanes lanes_flips(Board board, Lanes squares)
{
    Lanes placed = lanes_of(1) << squares;
    /* Were the sides the same in every lane, the compiler would keep moving them in and out of
     * vectors. */
    Lanes own = board.own | placed;
    Lanes other = board.other & ~placed;
    Lanes inner = other & INNER_COLUMNS;
    Lanes leftward = RUNS(placed, inner, >>, 1);

    return CLOSED(leftward, own << 1) | ray_flips(own, inner, squares, 0xfe) |
           later_rows_flips(own, other, squares) |
           lanes_reverse_rows(
               later_rows_flips(lanes_reverse_rows(own), lanes_reverse_rows(other), squares ^ 56));
}
