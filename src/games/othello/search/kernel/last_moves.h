/* The last five empty squares. Like all of the solver, these functions return a bound on the score
 * on the same side of alpha as the score.
 *
 * A position here is the other side's discs and the empty squares; the rest are the mover's. The
 * work on the empty squares then does not have to wait for the last move's flips. */
#pragma once

#include "games/othello/search/kernel/lines.h"
#include "games/othello/search/searcher.h"

/* `condition ? yes : no` with both sides worked out first, which here is quicker than a branch that
 * the processor cannot foresee. */
#define SELECT(condition, yes, no)                                                                 \
    __extension__({                                                                                \
        __auto_type yes_ = AS_WRITTEN(yes);                                                        \
        __typeof__(yes_) no_ = AS_WRITTEN(no);                                                     \
        __builtin_expect_with_probability(condition, true, 0.5) ? yes_ : no_;                      \
    })

/* The mover's discs, after a move that flips `flips` and leaves `empties`. */
LANES_INLINE Squares own_after(Squares other, Squares flips, Squares empties)
{
    return AS_WRITTEN(~(other | empties)) ^ flips;
}

/* Here the mover has `own`, and the other side all the rest but the cross's square. */
LANES_INLINE int prove_1(Squares own, const Cross *cross)
{
    int lead = 2 * squares_count(own) - (SQUARE_COUNT - 1);
    unsigned counts = 0;

    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        counts += cross->flip_counts[axis][line_number(cross, own, axis)];
    }
    if (__builtin_expect(counts == 0, false)) {
        return lead + (lead < 0 ? -1 : 1);
    }
    int by_mover = counts % 256;
    int by_other = counts / 256;

    return lead + SELECT(by_mover != 0, 1 + 2 * by_mover, -1 - 2 * by_other);
}

/* The move_ functions return NO_SCORE if the mover must pass. The pass_ functions then take over,
 * out of the way of the usual path. With two empty squares, it is quickest to play both. */
LANES_INLINE int move_2(Squares other, const Cross *a, const Cross *b)
{
    Squares at_a = cross_flips(a, other, a->hidden[b->square]);
    Squares at_b = cross_flips(b, other, b->hidden[a->square]);

    if ((at_a | at_b) == 0) {
        return NO_SCORE;
    }
    COUNT_POSITIONS((at_a != 0) + (at_b != 0));
    int after_a = SELECT(at_a != 0, prove_1(other ^ at_a, b), -NO_SCORE);
    int after_b = SELECT(at_b != 0, prove_1(other ^ at_b, a), -NO_SCORE);

    return -(after_a < after_b ? after_a : after_b);
}

LANES_APART int pass_2(Squares other, const Cross *a, const Cross *b)
{
    Squares own = ~(other | a->bit | b->bit);
    int score = move_2(own, a, b);

    return score != NO_SCORE ? -score : board_final_score((Board){own, other});
}

LANES_INLINE int prove_2(Squares other, const Cross *a, const Cross *b)
{
    COUNT_POSITIONS(1);
    int score = move_2(other, a, b);

    return score != NO_SCORE ? score : pass_2(other, a, b);
}

/* Tries `a` first. */
LANES_INLINE int move_3(Squares other, int alpha, const Cross *a, const Cross *b, const Cross *c)
{
    int best = NO_SCORE;

#pragma GCC unroll 1
    for (int turn = 0; turn < 3; turn++) {
        Squares flips = cross_flips(a, other, a->hidden[b->square] | a->hidden[c->square]);
        const Cross *tried = a;

        if (flips != 0) {
            int score = -prove_2(own_after(other, flips, b->bit | c->bit), b, c);

            if (score > alpha) {
                return score;
            }
            best = score > best ? score : best;
        }
        a = b;
        b = c;
        c = tried;
    }
    return best;
}

LANES_APART int pass_3(Squares other, int alpha, const Cross *a, const Cross *b, const Cross *c)
{
    Squares own = ~(other | a->bit | b->bit | c->bit);
    int score = move_3(own, -alpha - 1, a, b, c);

    return score != NO_SCORE ? -score : board_final_score((Board){own, other});
}

/* `odd` is the quadrants with an odd number of empty squares: moving there first tends to win their
 * last move. */
LANES_INLINE int prove_3(Squares other, Squares empties, int alpha, Squares odd)
{
    const Cross *a = cross_pop(&(Squares){empties & odd});
    Squares rest = empties ^ (empties & odd & -(empties & odd));
    const Cross *b = cross_pop(&rest);
    const Cross *c = cross_pop(&rest);

    COUNT_POSITIONS(1);
    int score = move_3(other, alpha, a, b, c);

    return score != NO_SCORE ? score : pass_3(other, alpha, a, b, c);
}

/* The quarter of the board that holds a square. */
LANES_INLINE Squares quadrant_of(unsigned square)
{
    return UINT64_C(0x0f0f0f0f) << (square & 36);
}

LANES_INLINE Squares prefer(Squares moves, Squares wanted)
{
    return SELECT((moves & wanted) != 0, moves & wanted, moves);
}

typedef int LastProver(Squares other, Squares empties, int alpha, Squares odd);

/* With four or five empty squares, a better order than by parity, lone squares and corners costs
 * more than it saves. `tries` is not empty, and holds every legal move. */
LANES_INLINE int move_by_parity(LastProver *prove_next, int empty_count, Squares other,
                                Squares empties, Squares tries, int alpha, Squares odd)
{
    Squares lone = ~squares_neighbours(empties);
    int best = NO_SCORE;

    do {
        size_t square = __builtin_ctzll(prefer(prefer(prefer(tries, odd), lone), SQUARES_CORNERS));
        const Cross *cross = AS_WRITTEN(&crosses[square]);
        Squares left = empties ^ square_bit(square);
        Squares rest = left;
        Squares hidden = 0;

        for (int i = 1; i < empty_count; i++) {
            hidden |= cross->hidden[(unsigned)squares_pop(&rest)];
        }
        Squares flips = cross_flips(cross, other, hidden);

        if (flips != 0) {
            int score = -prove_next(own_after(other, flips, left), left, -alpha - 1,
                                    odd ^ quadrant_of(square));

            if (score > alpha) {
                return score;
            }
            best = score > best ? score : best;
        }
        tries ^= square_bit(square);
    } while (tries != 0);
    return best;
}

/* A function for each level lets the processor learn each level's branches apart. */
LANES_APART int prove_4(Squares other, Squares empties, int alpha, Squares odd)
{
    COUNT_POSITIONS(1);
    int score = move_by_parity(prove_3, 4, other, empties, empties, alpha, odd);
    Board board = {~(other | empties), other};

    if (score != NO_SCORE) {
        return score;
    }
    return single_moves(board_pass(board)) == 0 ? board_final_score(board)
                                                : -prove_4(board.own, empties, -alpha - 1, odd);
}
