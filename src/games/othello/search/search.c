#include "games/othello/search/search.h"

#include <glib.h>
#include <stdlib.h>

#include "games/othello/search/searcher.h"

enum { GUESS_MARGIN = 3 * EVAL_DISC / 2 };

static int compare_moves(const void *first, const void *second)
{
    const ScoredMove *a = first;
    const ScoredMove *b = second;

    return a->score != b->score ? b->score - a->score : a->move - b->move;
}

int moves_rank(Board board, Scorer *score, int depth, ScoredMove moves[SQUARE_COUNT])
{
    int count = 0;

    for (Squares legal = board_moves(board); legal != 0; count++) {
        int move = squares_pop(&legal);

        moves[count] = (ScoredMove){move, -score(board_play(board, move), depth - 1)};
    }
    qsort(moves, count, sizeof *moves, compare_moves);
    return count;
}

/* The score if it is below beta, or else a bound. A narrow window around `guess` is tried first. */
static int search_around(Searcher *searcher, Board board, int depth, int guess, int beta)
{
    int low = MIN(guess, beta) - GUESS_MARGIN;
    int high = MIN(guess + GUESS_MARGIN, beta);
    int score = searcher->kernel->search(searcher, board, depth, low, high);

    if (score <= low) {
        return searcher->kernel->search(searcher, board, depth, -EVAL_INFINITE, score + 1);
    }
    if (score >= high && score < beta) {
        return searcher->kernel->search(searcher, board, depth, score - 1, beta);
    }
    return score;
}

/* Shallower passes first, because they leave a guess, and good moves in the table. */
static int deepen(Searcher *searcher, Board board, int depth, int alpha)
{
    int pass = depth < 5 ? depth : 2 + depth % 2;
    int score = searcher->kernel->search(searcher, board, pass, -EVAL_INFINITE, -alpha);

    while (pass < depth) {
        pass += 2;
        score = search_around(searcher, board, pass, score, -alpha);
    }
    return score;
}

int search_score(Board board, int depth)
{
    return deepen(searcher_get(), board, depth, -EVAL_INFINITE);
}

int search_all(Board board, int depth, ScoredMove moves[SQUARE_COUNT])
{
    return moves_rank(board, search_score, depth, moves);
}

ScoredMove search_best(Board board, int depth, Rng *ties)
{
    Searcher *searcher = searcher_get();
    ScoredMove moves[SQUARE_COUNT];
    int count = search_all(board, depth > 5 ? depth - 4 : 1, moves);
    int best = -EVAL_INFINITE + 1;
    Squares equals = 0;

    if (count == 0) {
        return (ScoredMove){OTHELLO_PASS, search_score(board, depth)};
    }
    for (int i = 0; i < count; i++) {
        int score = depth == 1
                        ? moves[i].score
                        : -deepen(searcher, board_play(board, moves[i].move), depth - 1, best - 1);

        if (score >= best) {
            equals = (score == best ? equals : 0) | square_bit(moves[i].move);
            best = score;
        }
    }
    return (ScoredMove){ties != NULL ? squares_pick(equals, ties) : squares_pop(&equals), best};
}
