/* Alpha-beta over the pattern evaluation. Nothing is pruned that could change the value. */
#pragma once

#include "games/othello/search/kernel/children.h"
#include "games/othello/search/kernel/last_moves.h"
#include "games/othello/search/searcher.h"

enum { EVAL_MOST = SQUARE_COUNT * EVAL_DISC - 1 };

/* The least depth at which each pays: a null window for later moves, and an order by search. */
enum { SCOUT_DEPTH = 3, ORDERED_DEPTH = 4 };

typedef struct {
    Features features;
    Board board;
    Squares moves;
} Node;

static void node_init(Node *node, const Searcher *searcher, Board board, Squares moves)
{
    features_init(&node->features, searcher->patterns, board);
    node->board = board;
    node->moves = moves;
}

/* `board` follows the parent's move to `square`. */
LANES_INLINE void node_init_child(Node *restrict node, const Searcher *searcher,
                                  const Node *restrict parent, int square, Board board,
                                  Squares moves)
{
    const PatternSums *placed = &searcher->patterns->rows[square / 8][1 << square % 8];
    PatternSums flipped;

    node->board = board;
    node->moves = moves;
    patterns_sum(searcher->patterns, parent->board.other ^ node->board.own, &flipped);
    for (int i = 0; i < PATTERN_SLOTS; i++) {
        node->features.own.of[i] = parent->features.other.of[i] - flipped.of[i];
        node->features.other.of[i] = parent->features.own.of[i] + flipped.of[i] + placed->of[i];
    }
}

/* The mover has a move. Only a finished game scores a full board's worth. */
LANES_INLINE int evaluate(const Searcher *searcher, const Node *node)
{
    int empties = squares_count(board_empties(node->board));
    const int8_t *weights = searcher->weights->stages[searcher->patterns->stage[empties]];
    uint32_t picked[PATTERN_SLOTS];
    int sum = weights[WEIGHTS_EMPTIES + empties] +
              weights[WEIGHTS_OWN_MOVES + squares_count(node->moves)] +
              weights[WEIGHTS_OTHER_MOVES + squares_count(single_moves(board_pass(node->board)))];

    COUNT_POSITIONS(1);
    for (int i = 0; i < PATTERN_SLOTS; i++) {
        picked[i] = features_weight(&node->features, searcher->patterns, i);
    }
    /* Loading the places back from memory is quicker than taking them out of their vectors. */
    __asm__("" : "+m"(picked));
#pragma GCC unroll 48
    for (int i = 0; i < PATTERN_COUNT; i++) {
        sum += weights[picked[i]];
    }
    return sum > EVAL_MOST ? EVAL_MOST : sum < -EVAL_MOST ? -EVAL_MOST : sum;
}

LANES_INLINE EstimateEntry *estimate_slot(Searcher *searcher, Board board)
{
    return &searcher->estimates[board_hash(board) >> (64 - ESTIMATE_BITS)];
}

static int search_node(Searcher *searcher, const Node *node, int depth, int alpha, int beta);

/* The score of the move that led to `node`. */
LANES_INLINE int search_after(Searcher *searcher, const Node *node, int depth, int alpha, int beta)
{
    return depth == 0 && node->moves != 0 ? -evaluate(searcher, node)
                                          : -search_node(searcher, node, depth, -beta, -alpha);
}

LANES_INLINE int search_child(Searcher *searcher, const Node *parent, const Children *children,
                              int child, int depth, int alpha, int beta)
{
    Node node;

    node_init_child(&node, searcher, parent, children->squares[child],
                    children_board(children, child), children->moves.of[child]);
    return search_after(searcher, &node, depth, alpha, beta);
}

static int search_pass(Searcher *searcher, const Node *node, int depth, int alpha, int beta)
{
    Board board = board_pass(node->board);
    Node passed = {{node->features.other, node->features.own}, board, single_moves(board)};

    if (passed.moves == 0) {
        return board_final_score(node->board) * EVAL_DISC;
    }
    return -search_node(searcher, &passed, depth, -beta, -alpha);
}

/* One move is often enough here, so they are played one at a time: first the last that was enough
 * with as many empty squares, then corners. */
static int search_leaves(Searcher *searcher, const Node *node, int beta)
{
    Squares *refuter = &searcher->refuters[squares_count(board_empties(node->board))];
    int best = -EVAL_INFINITE;

    for (Squares left = node->moves; left != 0;) {
        int square = __builtin_ctzll(prefer(prefer(left, *refuter), SQUARES_CORNERS));
        Board board = board_after(node->board, square, single_flips(node->board, square));
        Node leaf;

        node_init_child(&leaf, searcher, node, square, board, single_moves(board));
        int score = search_after(searcher, &leaf, 0, best, beta);

        if (score >= beta) {
            *refuter = square_bit(square);
            return score;
        }
        best = score > best ? score : best;
        left ^= square_bit(square);
    }
    return best;
}

/* Blends the quick cost of each child that is left with a shallow search. At an even depth the
 * leaves are the replies' to multiply, so the quick cost, which counts replies, weighs more. */
static void order_by_search(Searcher *searcher, const Node *node, Children *children, int depth,
                            int alpha, int beta)
{
    int shallow = depth >= 9 ? 2 : depth >= 7 ? 1 : 0;
    int quarters = depth % 2 == 0 ? 5 : 2;

    for (int child = 0; child < children->count; child++) {
        if (!children_is_picked(children, child)) {
            int score = search_child(searcher, node, children, child, shallow,
                                     alpha - 4 * EVAL_DISC, beta + 8 * EVAL_DISC);

            children_set_cost(children, child,
                              children_cost(children, child) * quarters / 4 + EVAL_INFINITE -
                                  score);
        }
    }
}

/* Tries `*move` first if it is a square, and leaves the best there. */
static int search_moves(Searcher *searcher, const Node *node, int depth, int alpha, int beta,
                        uint8_t *move)
{
    Children children;
    int best = -EVAL_INFINITE;
    int hinted = *move != OTHELLO_PASS;

    children_init(&children, node->board, node->moves);
    for (int child = 0; depth > 2 && child < children.count; child++) {
        __builtin_prefetch(estimate_slot(searcher, children_board(&children, child)));
    }
    if (hinted) {
        children_set_cost(&children, children_index(node->moves, *move), 0);
    }
    for (int tried = 0; tried < children.count && best < beta; tried++) {
        if (tried == hinted && depth >= ORDERED_DEPTH) {
            order_by_search(searcher, node, &children, depth, alpha, beta);
        }
        int child = children_pick(&children);
        bool scout = tried > 0 && depth >= SCOUT_DEPTH && alpha + 1 < beta;
        int score = search_child(searcher, node, &children, child, depth - 1, alpha,
                                 scout ? alpha + 1 : beta);

        if (scout && score > alpha && score < beta) {
            score = search_child(searcher, node, &children, child, depth - 1, score - 1, beta);
        }
        if (score > best) {
            best = score;
            alpha = score > alpha ? score : alpha;
            *move = children.squares[child];
        }
    }
    return best;
}

/* Only an entry of the same depth ends a search, so the table never changes a value and
 * is never cleared. */
static int search_with_table(Searcher *searcher, const Node *node, int depth, int alpha, int beta)
{
    EstimateEntry *slot = estimate_slot(searcher, node->board);
    EstimateEntry entry = {node->board, -EVAL_INFINITE, EVAL_INFINITE, depth, OTHELLO_PASS};

    if (board_equal(slot->board, entry.board)) {
        entry.move = slot->move;
        if (slot->depth == depth) {
            entry = *slot;
        }
    }
    if (entry.lower >= beta || entry.lower == entry.upper) {
        return entry.lower;
    }
    if (entry.upper <= alpha) {
        return entry.upper;
    }
    uint8_t move = entry.move;
    int score = search_moves(searcher, node, depth, alpha, beta, &move);

    if (score > alpha) {
        entry.lower = score;
        entry.move = move;
    }
    if (score < beta) {
        entry.upper = score;
    }
    *slot = entry;
    return score;
}

static int search_node(Searcher *searcher, const Node *node, int depth, int alpha, int beta)
{
    if (node->moves == 0) {
        return search_pass(searcher, node, depth, alpha, beta);
    }
    if (depth == 0) {
        return evaluate(searcher, node);
    }
    if (depth == 1) {
        return search_leaves(searcher, node, beta);
    }
    return search_with_table(searcher, node, depth, alpha, beta);
}

static int kernel_search(Searcher *searcher, Board board, int depth, int alpha, int beta)
{
    Node node;

    node_init(&node, searcher, board, single_moves(board));
    return search_node(searcher, &node, depth, alpha, beta);
}
