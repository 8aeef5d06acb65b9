/* Counting positions, which checks move generation and times it. */
#pragma once

#include "games/othello/search/kernel/children.h"

/* The last ply is counted, not played: a position has its moves, or else one pass or one end. */
LANES_APART uint64_t count_grandchildren(Board board, Squares moves)
{
    uint8_t squares[LANE_COUNT];
    uint64_t total = 0;
    Lanes counts = {0};

    while (moves != 0) {
        Lanes left_over = lanes_left_over(squares_count(moves));
        Lanes taken = lanes_take(&moves, squares);
        Lanes placed = lanes_of(1) << taken;
        Lanes flips = lanes_flips(board, taken);
        Lanes replies = lanes_moves(board.other ^ flips, board.own | placed | flips);

        counts += lanes_count(replies | ((Lanes)(replies == 0) & 1)) & ~left_over;
    }
    for (int lane = 0; lane < LANE_COUNT; lane++) {
        total += counts[lane];
    }
    return total;
}

static uint64_t count_positions(Board board, Squares moves, int depth)
{
    if (depth == 0) {
        return 1;
    }
    if (moves == 0) {
        Squares replies = single_moves(board_pass(board));

        return replies == 0 ? 1 : count_positions(board_pass(board), replies, depth - 1);
    }
    Children children;
    uint64_t total = 0;

    children_init(&children, board, moves);
    for (int child = 0; child < children.count; child++) {
        Board next = children_board(&children, child);
        Squares replies = children.moves.of[child];

        total += depth == 3 && replies != 0 ? count_grandchildren(next, replies)
                                            : count_positions(next, replies, depth - 1);
    }
    return total;
}

static uint64_t kernel_perft(Board board, int depth)
{
    return count_positions(board, single_moves(board), depth);
}
