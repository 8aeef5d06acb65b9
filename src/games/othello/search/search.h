/* Estimates from a full-width search of the pattern evaluation. Scores are the mover's expected
 * final lead in EVAL_DISC units (eighths of a disc). A pass uses no depth. Everything here is
 * thread-safe, and a function of its arguments alone. */
#pragma once

#include "games/othello/search/patterns.h"

typedef struct {
    int move; /* a square, or OTHELLO_PASS if the mover has none */
    int score;
} ScoredMove;

/* Any board, finished ones included. Depth 0 is the evaluation itself. */
int search_score(Board board, int depth);

/* The best move at a depth of 1 or more. `ties` picks among equals; if NULL, the lowest square. */
ScoredMove search_best(Board board, int depth, Rng *ties);

/* Scores every legal move, best first and equals by square. Returns how many: none for a pass. */
int search_all(Board board, int depth, ScoredMove moves[SQUARE_COUNT]);

typedef int Scorer(Board board, int depth);

/* search_all() with another way to score the board after each move. */
int moves_rank(Board board, Scorer *score, int depth, ScoredMove moves[SQUARE_COUNT]);
