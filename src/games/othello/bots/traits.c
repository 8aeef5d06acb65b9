/* What a player may go by when it picks a move. */
#include <math.h>
#include <string.h>

#include "games/othello/game.h"
#include "games/othello/move_effects.h"
#include "games/othello/rules/simulator.h"
#include "games/othello/search/search.h"

enum { DISCS_A_UNIT = 4, MOVES_A_UNIT = 2, EMPTIES_AT_HALF_TIME = 26, SQUARE_KINDS = 9 };

/* Squares that are reflections of each other are of one kind, by their distances from the edges. */
static int square_kind(int row, int column)
{
    static const int kinds[4][4] = {{0, 1, 2, 3}, {1, 4, 5, 6}, {2, 5, 7, 8}, {3, 6, 8, 8}};

    return kinds[MIN(row, 7 - row)][MIN(column, 7 - column)];
}

static double worth_of(Board after, int depth)
{
    return -search_score(after, depth) / (double)(DISCS_A_UNIT * EVAL_DISC);
}

static double units_of(Squares squares)
{
    return squares_count(squares) / (double)MOVES_A_UNIT;
}

static void describe_move(Board board, int move, double progress, float traits[MOVE_TRAITS])
{
    Squares square = square_bit(move);
    MoveEffects effects = move_effects(board, move);
    int row = move / 8;
    int column = move % 8;
    double at_once = worth_of(effects.after, 0);
    double after_reply = worth_of(effects.after, 1);
    bool is_edge = (square & SQUARES_EDGES) != 0;
    const double listed[] = {
        at_once,
        after_reply,
        at_once * progress,
        after_reply * progress,
        units_of(effects.flips),
        units_of(effects.flips) * progress,
        units_of(effects.replies),
        units_of(effects.replies) * progress,
        units_of(effects.own_moves),
        units_of((effects.flips | square) & squares_neighbours(board_empties(effects.after))),
        (effects.replies & SQUARES_CORNERS) != 0,
        effects.x_square,
        effects.c_square,
        (square & SQUARES_DIAGONALS) != 0,
        is_edge,
        is_edge * progress,
        hypot(row - 3.5, column - 3.5),
        row / 2.0,
        column / 2.0,
    };

    static_assert(G_N_ELEMENTS(listed) + SQUARE_KINDS == MOVE_TRAITS);
    memset(traits, 0, sizeof(float[MOVE_TRAITS]));
    for (size_t i = 0; i < G_N_ELEMENTS(listed); i++) {
        traits[i] = (float)listed[i];
    }
    traits[G_N_ELEMENTS(listed) + square_kind(row, column)] = 1;
}

double othello_describe_moves(const Choice *choice, float traits[][MOVE_TRAITS])
{
    Board board = othello_table(choice)->board;
    double progress = 1 - squares_count(board_empties(board)) / (double)EMPTIES_AT_HALF_TIME;

    for (int i = 0; i < choice->legal_count; i++) {
        describe_move(board, choice->legal[i], progress, traits[i]);
    }
    return progress;
}
