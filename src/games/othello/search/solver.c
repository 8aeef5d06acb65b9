#include "games/othello/search/solver.h"

#include <glib.h>

#include "games/othello/search/searcher.h"

enum { FEWEST_EMPTIES_TO_GUESS = 14 };

/* The legal moves, likeliest first, each with an estimate rounded to an even number of discs. */
static int estimate_moves(Board board, ScoredMove moves[SQUARE_COUNT])
{
    int empties = squares_count(board_empties(board));
    int count = search_all(board, CLAMP((empties - 11) / 2, 1, 12), moves);

    for (int i = 0; i < count; i++) {
        moves[i].score =
            (moves[i].score + (SQUARE_COUNT + 1) * EVAL_DISC) / (2 * EVAL_DISC) * 2 - SQUARE_COUNT;
    }
    return count;
}

/* The first of `moves` that scores `target` or more, with a lower bound on its score. If there is
 * none, an upper bound on them all. */
static ScoredMove reach(Board board, const ScoredMove *moves, int count, int target, Rigour rigour)
{
    Searcher *searcher = searcher_get();
    ScoredMove best = {OTHELLO_PASS, -SQUARE_COUNT};

    for (int i = 0; i < count; i++) {
        int score =
            -searcher->kernel->prove(searcher, board_play(board, moves[i].move), -target, rigour);

        if (score >= target || score == -SOLVER_ABANDONED) {
            return (ScoredMove){moves[i].move, score};
        }
        best.score = MAX(best.score, score);
    }
    return best;
}

/* Walks from `target` to the best score, by yes-or-no questions. Scores are even. The
 * move is the first in the list that reaches that score, whatever the tables held. */
static ScoredMove best_of(Board board, const ScoredMove *moves, int count, int target,
                          Rigour rigour)
{
    ScoredMove best = {moves[0].move, -SQUARE_COUNT};
    int upper = SQUARE_COUNT;

    while (best.score < upper) {
        target = CLAMP(target, best.score + 2, upper);
        ScoredMove found = reach(board, moves, count, target, rigour);

        if (found.score == -SOLVER_ABANDONED) {
            break;
        }
        if (found.score >= target) {
            best = found;
        } else {
            upper = found.score;
        }
    }
    return best;
}

ScoredMove solver_best(Board board)
{
    ScoredMove moves[SQUARE_COUNT];
    int count = estimate_moves(board, moves);

    if (count > 0) {
        int target = moves[0].score;

        if (squares_count(board_empties(board)) >= FEWEST_EMPTIES_TO_GUESS) {
            target = best_of(board, moves, count, target, RIGOUR_GUESS).score;
        }
        return best_of(board, moves, count, target, RIGOUR_PROOF);
    }
    int score =
        board_is_over(board) ? board_final_score(board) : -solver_best(board_pass(board)).score;
    return (ScoredMove){OTHELLO_PASS, score};
}

static int exact_score(Board board, G_GNUC_UNUSED int depth)
{
    return solver_best(board).score;
}

int solver_all(Board board, ScoredMove moves[SQUARE_COUNT])
{
    return moves_rank(board, exact_score, SQUARE_COUNT, moves);
}
