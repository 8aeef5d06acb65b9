/* The last four empty squares. Like all of the solver, these functions return a bound on the score
 * on the same side of alpha as the score. */
#pragma once

#include "games/othello/rules/lanes.h"
#include "games/othello/search/searcher.h"

/* `condition ? yes : no` with both sides worked out first, which here is quicker than a branch that
 * the processor cannot foresee. */
#define SELECT(condition, yes, no)                                                                 \
    __extension__({                                                                                \
        __auto_type yes_ = (yes);                                                                  \
        __typeof__(yes_) no_ = (no);                                                               \
        __asm__("" : "+r"(yes_), "+r"(no_));                                                       \
        __builtin_expect_with_probability(condition, true, 0.5) ? yes_ : no_;                      \
    })

/* `own` is the mover's discs, less those that an empty square hides from `square`. No run then ends
 * past an empty square, so the board can be taken as full. */
LANES_INLINE Squares visible_flips(const Cross *cross, Squares own, size_t square)
{
    Squares flips = 0;

    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        const Squares *table = axis == AXIS_COLUMN ? cross->flips_down : cross->flips_across;

        flips |= table[cross_line(cross, own, square, axis)] & cross->axes[axis];
    }
    return flips;
}

/* For a board with exactly `empty_count` empty squares. */
LANES_INLINE Squares table_flips(const Lines *lines, Board board, size_t square, int empty_count)
{
    const Cross *cross = &lines->crosses[square];
    Squares rest = board_empties(board) ^ square_bit(square);

    for (int i = 1; i < empty_count; i++) {
        board.own &= cross->visible[(size_t)squares_pop(&rest)];
    }
    return visible_flips(cross, board.own, square);
}

/* The mover has `own`, and the other side all the rest but `square`. */
LANES_INLINE int prove_1(const Lines *lines, Squares own, size_t square)
{
    const Cross *cross = &lines->crosses[square];
    int lead = 2 * squares_count(own) - (SQUARE_COUNT - 1);
    unsigned counts = 0;

    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        counts += cross->flip_counts[axis][cross_line(cross, own, square, axis)];
    }
    if (__builtin_expect(counts == 0, false)) {
        return lead + (lead < 0 ? -1 : 1);
    }
    int by_mover = counts % 256;
    int by_other = counts / 256;

    return lead + SELECT(by_mover != 0, 1 + 2 * by_mover, -1 - 2 * by_other);
}

/* The move_N functions return NO_SCORE if the mover must pass. The pass_N functions then take over,
 * out of the way of the usual path. */
LANES_INLINE int move_2(const Lines *lines, Board board, int alpha, size_t a, size_t b)
{
    const Cross *crosses = lines->crosses;
    Squares at_a = visible_flips(&crosses[a], board.own & crosses[a].visible[b], a);
    Squares at_b = visible_flips(&crosses[b], board.own & crosses[b].visible[a], b);

    if ((at_a | at_b) == 0) {
        return NO_SCORE;
    }
    COUNT_POSITIONS(1);
    int first =
        -prove_1(lines, board.other ^ SELECT(at_a != 0, at_a, at_b), SELECT(at_a != 0, b, a));

    if (first > alpha) {
        return first;
    }
    COUNT_POSITIONS(at_a != 0 && at_b != 0);
    int second = SELECT(at_b != 0, -prove_1(lines, board.other ^ at_b, a), NO_SCORE);

    return first > second ? first : second;
}

LANES_APART int pass_2(const Lines *lines, Board board, int alpha, size_t a, size_t b)
{
    int score = move_2(lines, board_pass(board), -alpha - 1, a, b);

    return score != NO_SCORE ? -score : board_final_score(board);
}

LANES_INLINE int prove_2(const Lines *lines, Board board, int alpha, size_t a, size_t b)
{
    COUNT_POSITIONS(1);
    int score = move_2(lines, board, alpha, a, b);

    return score != NO_SCORE ? score : pass_2(lines, board, alpha, a, b);
}

/* The quarter of the board that holds a square. */
LANES_INLINE Squares quadrant_of(unsigned square)
{
    return UINT64_C(0x0f0f0f0f) << (square & 36);
}

/* `odd` is the quadrants with an odd number of empty squares: moving there first tends to win their
 * last move. */
LANES_INLINE int move_3(const Lines *lines, Board board, int alpha, Squares odd)
{
    size_t a = __builtin_ctzll(board_empties(board) & odd);
    Squares rest = board_empties(board) ^ square_bit(a);
    size_t b = squares_pop(&rest);
    size_t c = squares_pop(&rest);
    int best = NO_SCORE;

#pragma GCC unroll 1
    for (int turn = 0; turn < 3; turn++) {
        const Cross *cross = &lines->crosses[a];
        Squares flips = visible_flips(cross, board.own & cross->visible[b] & cross->visible[c], a);
        size_t tried = a;

        if (flips != 0) {
            int score = -prove_2(lines, board_after(board, a, flips), -alpha - 1, b, c);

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

LANES_APART int pass_3(const Lines *lines, Board board, int alpha, Squares odd)
{
    int score = move_3(lines, board_pass(board), -alpha - 1, odd);

    return score != NO_SCORE ? -score : board_final_score(board);
}

LANES_INLINE int prove_3(const Lines *lines, Board board, int alpha, Squares odd)
{
    COUNT_POSITIONS(1);
    int score = move_3(lines, board, alpha, odd);

    return score != NO_SCORE ? score : pass_3(lines, board, alpha, odd);
}

/* Proves a position with a fixed number of empty squares. `moves` are the mover's. */
typedef int Prover(const Lines *lines, Board board, Squares moves, int alpha, Squares odd);

LANES_INLINE int prove_pass(Prover *prove, const Lines *lines, Board board, int alpha, Squares odd)
{
    Squares moves = single_moves(board_pass(board));

    return moves == 0 ? board_final_score(board)
                      : -prove(lines, board_pass(board), moves, -alpha - 1, odd);
}

LANES_INLINE Squares prefer(Squares moves, Squares wanted)
{
    return SELECT((moves & wanted) != 0, moves & wanted, moves);
}

/* With four or five empty squares, a better order than by parity, lone squares and corners costs
 * more than it saves. `prove_next` is for four, or NULL if three are left after the move. */
LANES_INLINE int prove_by_parity(Prover *prove_next, const Lines *lines, Board board, Squares moves,
                                 int alpha, Squares odd)
{
    Squares lone = ~squares_neighbours(board_empties(board));
    int best = NO_SCORE;

    do {
        size_t square = __builtin_ctzll(prefer(prefer(prefer(moves, odd), lone), SQUARES_CORNERS));
        Squares flips = table_flips(lines, board, square, prove_next != NULL ? 5 : 4);
        Board next = board_after(board, square, flips);
        Squares next_odd = odd ^ quadrant_of(square);
        int score = prove_next != NULL
                        ? -prove_next(lines, next, single_moves(next), -alpha - 1, next_odd)
                        : -prove_3(lines, next, -alpha - 1, next_odd);

        best = score > best ? score : best;
        moves ^= square_bit(square);
    } while (best <= alpha && moves != 0);
    return best;
}

/* A function for each level lets the processor learn each level's branches apart. */
LANES_APART int prove_4(const Lines *lines, Board board, Squares moves, int alpha, Squares odd)
{
    COUNT_POSITIONS(1);
    return moves != 0 ? prove_by_parity(NULL, lines, board, moves, alpha, odd)
                      : prove_pass(prove_4, lines, board, alpha, odd);
}
