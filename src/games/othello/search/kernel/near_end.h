/* The exact search, which only ever asks whether a score is above alpha. The further from the end,
 * the more a position is worth: first a quick order of moves, then the thread's own table, then an
 * order by evaluation. far_end.h goes on from there. */
#pragma once

#include <stdlib.h>

#include "games/othello/search/kernel/last_moves.h"
#include "games/othello/search/kernel/midgame.h"
#include "games/othello/search/kernel/own_table.h"

/* The fewest empty squares at which each is used; the last is for positions that look lost. */
enum {
    OWN_TABLE_EMPTIES = 7,
    LOOK_AHEAD_EMPTIES = 9,
    EVALUATED_EMPTIES = 11,
    ALWAYS_ORDERED_EMPTIES = 15
};

/* The quadrants with an odd number of empty squares. */
LANES_INLINE Squares odd_quadrants(Board board)
{
    static const uint8_t corners[] = {0, 7, 56, 63};
    Squares odd = 0;

    for (int i = 0; i < 4; i++) {
        Squares quadrant = quadrant_of(corners[i]);

        odd |= squares_count(board_empties(board) & quadrant) % 2 != 0 ? quadrant : 0;
    }
    return odd;
}

/* Proves a position with a fixed number of empty squares. `moves` are the mover's. */
typedef int Prover(Board board, Squares moves, int alpha, Squares odd);

LANES_INLINE int prove_pass(Prover *prove, Board board, int alpha, Squares odd)
{
    Squares moves = single_moves(board_pass(board));

    return moves == 0 ? board_final_score(board)
                      : -prove(board_pass(board), moves, -alpha - 1, odd);
}

LANES_INLINE int prove_board_4(Board board, [[maybe_unused]] Squares moves, int alpha, Squares odd)
{
    return prove_4(board.other, board_empties(board), alpha, odd);
}

/* Without a table, but with every move played first to find a secure or a cheap one. */
LANES_INLINE int prove_by_cost(Prover *prove_next, Board board, Squares moves, int alpha,
                               Squares odd)
{
    Children children;
    int best = children_secure(&children, board, moves, alpha, odd);

    for (int left = children.count; left > 0 && best <= alpha; left--) {
        int child = children_pick(&children);
        int score = -prove_next(children_board(&children, child), children.moves.of[child],
                                -alpha - 1, odd ^ quadrant_of(children.squares[child]));

        best = score > best ? score : best;
    }
    return best;
}

LANES_APART int prove_5(Board board, Squares moves, int alpha, Squares odd)
{
    COUNT_POSITIONS(1);
    if (moves == 0) {
        return prove_pass(prove_5, board, alpha, odd);
    }
    return has_discs_to_spare(board, alpha)
               ? prove_by_cost(prove_board_4, board, moves, alpha, odd)
               : move_by_parity(prove_4, 5, board.other, board_empties(board), moves, alpha, odd);
}

LANES_APART int prove_6(Board board, Squares moves, int alpha, Squares odd)
{
    COUNT_POSITIONS(1);
    return moves != 0 ? prove_by_cost(prove_5, board, moves, alpha, odd)
                      : prove_pass(prove_6, board, alpha, odd);
}

/* How far to search each move of a position whose evaluation is `margin` above alpha. A close one
 * has the largest proof, and the most moves that only seem to be good enough. */
LANES_INLINE int ordering_depth(int empties, int margin)
{
    int halves = empties - 13 - abs(margin) / (4 * EVAL_DISC);

    return halves > 0 ? halves / 2 : 0;
}

/* Blends the quick cost of each child that is left with a search beyond it. Once a move looks good
 * enough, being better still counts for less than being quick to prove. */
static void order_for_proof(Searcher *searcher, Board board, Squares moves, Children *children,
                            int alpha)
{
    int empties = squares_count(board_empties(board));
    int level = empties - EVALUATED_EMPTIES;
    int poor = (alpha - 2) * EVAL_DISC;
    int enough = (alpha + 12) * EVAL_DISC;
    int certain = (alpha + 17) * EVAL_DISC;
    Node node;

    node_init(&node, searcher, board, moves);
    int margin = evaluate(searcher, &node) - alpha * EVAL_DISC;
    bool hopeless = margin < -(9 + 2 * level) * EVAL_DISC;

    /* When every move is likely to fail, or nearly every one to succeed, the quick cost will do. */
    if (hopeless ? empties < ALWAYS_ORDERED_EMPTIES : margin > (24 + 4 * level) * EVAL_DISC) {
        return;
    }
    int depth = hopeless ? 0 : ordering_depth(empties, margin);
    int too_costly =
        children_cost(children, children_cheapest(children)) + 44 + 36 * depth + 4 * level;

    for (int child = 0; child < children->count; child++) {
        if (!children_is_picked(children, child)) {
            int cost = children_cost(children, child);
            int score = cost > too_costly
                            ? poor - 16 * EVAL_DISC
                            : search_child(searcher, &node, children, child, depth, poor, certain);
            int merit = score > enough ? enough + (score - enough) / 2 : score;

            children_set_cost(children, child, cost * (24 + level) / 25 + EVAL_INFINITE - merit);
        }
    }
}

/* Whether the thread's table already shows a move to be good enough, and if so its bound. */
LANES_INLINE bool has_proved_move(const Searcher *searcher, const Children *children, int alpha,
                                  int *score)
{
    for (int child = 0; child < children->count; child++) {
        const ScoreBounds *known = own_bounds_find(searcher, children_board(children, child));

        if (known != NULL && -known->upper > alpha) {
            *score = -known->upper;
            return true;
        }
    }
    return false;
}

/* From OWN_TABLE_EMPTIES up to the shared table's. */
LANES_APART int prove_near(Searcher *searcher, Board board, Squares moves, int alpha, Squares odd)
{
    int empties = squares_count(board_empties(board));
    ScoreBounds bounds = BOUNDS_UNKNOWN;
    Children children;
    int best;
    int child = 0;

    COUNT_POSITIONS(1);
    if (moves == 0) {
        moves = single_moves(board_pass(board));
        return moves == 0 ? board_final_score(board)
                          : -prove_near(searcher, board_pass(board), moves, -alpha - 1, odd);
    }
    const ScoreBounds *known = own_bounds_find(searcher, board);

    own_bounds_prefetch(searcher, board);
    if (known != NULL) {
        bounds = *known;
        if (bounds_settle(bounds, alpha, &best)) {
            return best;
        }
    }
    best = children_secure(&children, board, moves, alpha, odd);
    if (best > alpha) {
        return best;
    }
    int hinted = bounds.move != OTHELLO_PASS;

    if (empties >= LOOK_AHEAD_EMPTIES && has_proved_move(searcher, &children, alpha, &best)) {
        return best;
    }
    if (hinted) {
        children_set_cost(&children, children_index(moves, bounds.move), 0);
    }
    best = NO_SCORE;
    for (int tried = 0; tried < children.count && best <= alpha; tried++) {
        if (empties >= EVALUATED_EMPTIES && tried == hinted && tried + 1 < children.count) {
            order_for_proof(searcher, board, moves, &children, alpha);
        }
        child = children_pick(&children);
        Board next = children_board(&children, child);
        Squares next_odd = odd ^ quadrant_of(children.squares[child]);
        int score =
            empties > OWN_TABLE_EMPTIES
                ? -prove_near(searcher, next, children.moves.of[child], -alpha - 1, next_odd)
                : -prove_6(next, children.moves.of[child], -alpha - 1, next_odd);

        best = score > best ? score : best;
    }
    own_bounds_set(searcher, board, bounds_narrow(bounds, alpha, best, children.squares[child]));
    return best;
}
