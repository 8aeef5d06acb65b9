/* Moves, square names and symmetries of an Othello board. */
#pragma once

#include "games/othello/rules/bitboard.h"

/* One of the board's reflections and rotations; symmetry 0 changes nothing. */
Squares squares_transform(Squares squares, int symmetry);

/* "a1" to "h8", or "pass". Static. */
const char *square_name(int square);

/* The square that the first two characters name, in either case, or -1. */
int square_parse(const char *text);

Squares board_moves(Board board);

/* The discs that a move on an empty square would turn; none if it is not legal. */
Squares board_flips(Board board, int square);

/* The board after a legal move or OTHELLO_PASS, seen from the other side. */
Board board_play(Board board, int square);

/* Neither side can move. */
bool board_is_over(Board board);

/* The same board for all that are reflections or rotations of each other. */
Board board_canonical(Board board);
