/* What a player would notice about a move. Prompts' facts, the kinds of mistake and imitations of
 * players all go by these. */
#pragma once

#include "games/othello/rules/board.h"

#define SQUARES_EDGES UINT64_C(0xff818181818181ff)
#define SQUARES_DIAGONALS UINT64_C(0x8142241818244281)

typedef struct {
    Board after; /* seen from the other side */
    Squares flips;
    Squares replies;
    Squares own_moves; /* if the other side were to pass */
    bool corner;
    bool x_square, c_square; /* beside an empty corner: on the diagonal, or on an edge */
} MoveEffects;

static inline Squares board_beside_empty_corners(Board board)
{
    return squares_neighbours(SQUARES_CORNERS & board_empties(board));
}

/* Of a legal move. */
static inline MoveEffects move_effects(Board board, int move)
{
    Squares flips = board_flips(board, move);
    Board after = board_after(board, move, flips);
    Squares beside_corner = square_bit(move) & board_beside_empty_corners(board);

    return (MoveEffects){
        .after = after,
        .flips = flips,
        .replies = board_moves(after),
        .own_moves = board_moves(board_pass(after)),
        .corner = (square_bit(move) & SQUARES_CORNERS) != 0,
        .x_square = (beside_corner & SQUARES_DIAGONALS) != 0,
        .c_square = (beside_corner & SQUARES_EDGES) != 0,
    };
}

/* How many more moves it leaves the mover than the other side. */
static inline int move_mobility(const MoveEffects *move)
{
    return squares_count(move->own_moves) - squares_count(move->replies);
}
