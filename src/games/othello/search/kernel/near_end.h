/* The exact search, which only ever asks whether a score is above alpha. The further from the end,
 * the more a position is worth: first a quick order of moves, then the thread's own table, then an
 * order by evaluation. far_end.h goes on from there. */
#pragma once

#include "games/othello/search/kernel/last_moves.h"
#include "games/othello/search/kernel/midgame.h"

/* The fewest empty squares at which each is used. */
enum { OWN_TABLE_EMPTIES = 7, LOOK_AHEAD_EMPTIES = 9, EVALUATED_EMPTIES = 11 };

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

/* Without a table, but with every move played first to find a secure or a cheap one. */
LANES_INLINE int prove_by_cost(Prover *prove_next, const Lines *lines, Board board, Squares moves,
                               int alpha, Squares odd)
{
    Children children;
    int best = children_secure(&children, board, moves, alpha, odd);

    for (int left = children.count; left > 0 && best <= alpha; left--) {
        int child = children_pick(&children);
        int score = -prove_next(lines, children_board(&children, child), children.moves.of[child],
                                -alpha - 1, odd ^ quadrant_of(children.squares[child]));

        best = score > best ? score : best;
    }
    return best;
}

LANES_APART int prove_5(const Lines *lines, Board board, Squares moves, int alpha, Squares odd)
{
    COUNT_POSITIONS(1);
    if (moves == 0) {
        return prove_pass(prove_5, lines, board, alpha, odd);
    }
    return has_discs_to_spare(board, alpha)
               ? prove_by_cost(prove_4, lines, board, moves, alpha, odd)
               : prove_by_parity(prove_4, lines, board, moves, alpha, odd);
}

LANES_APART int prove_6(const Lines *lines, Board board, Squares moves, int alpha, Squares odd)
{
    COUNT_POSITIONS(1);
    return moves != 0 ? prove_by_cost(prove_5, lines, board, moves, alpha, odd)
                      : prove_pass(prove_6, lines, board, alpha, odd);
}

/* Blends the quick cost of each child that is left with a search of `depth` beyond it. Once a move
 * looks good enough, being better still counts for less than being quick to prove. */
static void order_for_proof(Searcher *searcher, Board board, Squares moves, Children *children,
                            int depth, int alpha)
{
    int hopeless = (alpha - 9) * EVAL_DISC;
    int enough = (alpha + 6) * EVAL_DISC;
    int certain = (alpha + 15) * EVAL_DISC;
    int too_costly = children_cost(children, children_cheapest(children)) + 40 + 26 * depth;
    Node node;

    node_init(&node, searcher, board, moves);
    /* When every move is likely to fail, their order hardly matters. */
    if (evaluate(searcher, &node) < hopeless) {
        if (depth == 0) {
            return;
        }
        depth = 0;
    }
    for (int child = 0; child < children->count; child++) {
        if (children->keys[child] != UINT32_MAX) {
            int cost = children_cost(children, child);
            int score = cost > too_costly ? -EVAL_INFINITE
                                          : search_child(searcher, &node, children, child, depth,
                                                         hopeless, certain);
            int merit = score > enough ? enough + (score - enough) / 2 : score;

            children_set_cost(children, child, cost + EVAL_INFINITE - merit);
        }
    }
}

LANES_INLINE ProofEntry *proof_slot(Searcher *searcher, Board board)
{
    return &searcher->proofs[board_hash(board) >> (64 - PROOF_BITS)];
}

/* Whether the thread's table already shows a move to be good enough, and if so its bound. */
LANES_INLINE bool has_proved_move(Searcher *searcher, const Children *children, int alpha,
                                  int *score)
{
    for (int child = 0; child < children->count; child++) {
        Board next = children_board(children, child);
        const ProofEntry *entry = proof_slot(searcher, next);

        if (board_equal(entry->board, next) && -entry->bounds.upper > alpha) {
            *score = -entry->bounds.upper;
            return true;
        }
    }
    return false;
}

/* From OWN_TABLE_EMPTIES up to the shared table's. */
LANES_APART int prove_near(Searcher *searcher, Board board, Squares moves, int alpha, Squares odd)
{
    int empties = squares_count(board_empties(board));
    ProofEntry *slot = proof_slot(searcher, board);
    Children children;
    int best;
    int child = 0;

    COUNT_POSITIONS(1);
    if (moves == 0) {
        moves = single_moves(board_pass(board));
        return moves == 0 ? board_final_score(board)
                          : -prove_near(searcher, board_pass(board), moves, -alpha - 1, odd);
    }
    /* The moves are played while the table's entry is on its way, though it may make them needless.
     */
    __builtin_prefetch(slot);
    best = children_secure(&children, board, moves, alpha, odd);
    if (best > alpha) {
        return best;
    }
    ScoreBounds bounds = board_equal(slot->board, board) ? slot->bounds : BOUNDS_UNKNOWN;
    int hinted = bounds.move != OTHELLO_PASS;

    if (bounds_settle(bounds, alpha, &best)) {
        return best;
    }
    for (int i = 0; empties > OWN_TABLE_EMPTIES && i < children.count; i++) {
        __builtin_prefetch(proof_slot(searcher, children_board(&children, i)));
    }
    if (empties >= LOOK_AHEAD_EMPTIES && has_proved_move(searcher, &children, alpha, &best)) {
        return best;
    }
    if (hinted) {
        children_set_cost(&children, children_index(moves, bounds.move), 0);
    }
    best = NO_SCORE;
    for (int tried = 0; tried < children.count && best <= alpha; tried++) {
        if (empties >= EVALUATED_EMPTIES && tried == hinted && tried + 1 < children.count) {
            order_for_proof(searcher, board, moves, &children, 0, alpha);
        }
        child = children_pick(&children);
        Board next = children_board(&children, child);
        Squares next_odd = odd ^ quadrant_of(children.squares[child]);
        int score =
            empties > OWN_TABLE_EMPTIES
                ? -prove_near(searcher, next, children.moves.of[child], -alpha - 1, next_odd)
                : -prove_6(searcher->lines, next, children.moves.of[child], -alpha - 1, next_odd);

        best = score > best ? score : best;
    }
    *slot = (ProofEntry){board, bounds_narrow(bounds, alpha, best, children.squares[child])};
    return best;
}
