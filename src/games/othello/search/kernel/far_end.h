/* The top of the exact search, where a position is worth a search to order its moves, a place in
 * the shared table and the help of other threads. */
#pragma once

#include "games/othello/search/kernel/near_end.h"

/* Below these, a proof and a guess go on with near_end.h. */
enum { SHARED_TABLE_EMPTIES = 13, GUESSED_EMPTIES = 11 };

/* A question that is being answered, and the ones that wait for it. */
typedef struct ScoreQuestion {
    Board board;
    Squares moves;
    int alpha;
    Rigour rigour;
    const struct ScoreQuestion *asker;
} ScoreQuestion;

static ScoreQuestion follow_up(const ScoreQuestion *asker, Board board, Squares moves)
{
    return (ScoreQuestion){board, moves, -asker->alpha - 1, asker->rigour, asker};
}

/* Guesses are filed with the empty squares given to both sides, so no guess can pass for a proof.
 */
static Board table_key(Board board, Rigour rigour)
{
    return rigour == RIGOUR_PROOF ? board : (Board){~board.other, ~board.own};
}

/* Whether the table answers the question. If not, `hint` is a move to try first, or OTHELLO_PASS.
 */
static bool recall(const ScoreQuestion *question, int *score, int *hint)
{
    ScoreBounds proved = shared_bounds_find(question->board);

    if (bounds_settle(proved, question->alpha, score)) {
        return true;
    }
    ScoreBounds guessed = shared_bounds_find(table_key(question->board, RIGOUR_GUESS));

    *hint = proved.move != OTHELLO_PASS ? proved.move : guessed.move;
    return question->rigour == RIGOUR_GUESS && bounds_settle(guessed, question->alpha, score);
}

/* Whether the evaluation, and in doubt a shallow search, lie so far from alpha that a guess can
 * take their word. */
static bool looks_decided(Searcher *searcher, const ScoreQuestion *question, int empties,
                          int *score)
{
    int alpha = question->alpha * EVAL_DISC;
    int lead = kernel_search(searcher, question->board, 0, -EVAL_INFINITE, EVAL_INFINITE) - alpha;
    int side = lead > 0 ? 1 : -1;
    int margin = 6 * EVAL_DISC + 2 * empties;
    int depth = (empties - 7) * 2 / 7;
    int mark = alpha + side * margin;

    *score = (question->alpha | 1) + side; /* scores are even */
    if (abs(lead) < margin - EVAL_DISC) {
        return false;
    }
    return abs(lead) > margin + 2 * (depth + 1) * EVAL_DISC ||
           (kernel_search(searcher, question->board, depth, mark, mark + 1) > mark) == (side > 0);
}

static bool has_company(const Searcher *searcher)
{
    return searcher->team != NULL &&
           atomic_load_explicit(&searcher->team->members, memory_order_relaxed) > 1;
}

/* Whether another thread has made a question pointless. */
static bool is_overtaken(const Searcher *searcher, const ScoreQuestion *question, int empties)
{
    int score;
    int hint;

    if (!has_company(searcher) || empties < SHARED_TABLE_EMPTIES + 2) {
        return false;
    }
    for (const ScoreQuestion *asker = question->asker; asker != NULL; asker = asker->asker) {
        if (recall(asker, &score, &hint)) {
            return true;
        }
    }
    return atomic_load_explicit(&searcher->team->done, memory_order_relaxed);
}

static int prove_far(Searcher *searcher, const ScoreQuestion *question);

static int ask_child(Searcher *searcher, const ScoreQuestion *question, const Children *children,
                     int child)
{
    ScoreQuestion next =
        follow_up(question, children_board(children, child), children->moves.of[child]);
    bool company = has_company(searcher);

    if (company) {
        shared_mark_busy(next.board, true);
    }
    int score = -prove_far(searcher, &next);

    if (company) {
        shared_mark_busy(next.board, false);
    }
    return score;
}

/* A move that the table already shows to be good enough, or else `hint`. */
static int find_proved_move(const Children *children, int alpha, int hint)
{
    for (int child = 0; child < children->count; child++) {
        shared_bounds_prefetch(children_board(children, child));
    }
    for (int child = 0; child < children->count; child++) {
        if (-shared_bounds_find(children_board(children, child)).upper > alpha) {
            return children->squares[child];
        }
    }
    return hint;
}

/* All threads search the first move together. After it, a move that another thread is on goes to
 * the back of the queue. Returns -SOLVER_ABANDONED if a child was abandoned. */
static int prove_moves(Searcher *searcher, const ScoreQuestion *question, int hint)
{
    int empties = squares_count(board_empties(question->board));
    Children children;
    uint8_t put_off[SQUARE_COUNT];
    int put_off_count = 0;
    int best = children_secure(&children, question->board, question->moves, question->alpha,
                               odd_quadrants(question->board));
    int child = 0;

    if (best > question->alpha) {
        return best;
    }
    if (empties > SHARED_TABLE_EMPTIES) {
        hint = find_proved_move(&children, question->alpha, hint);
    }
    int hinted = hint != OTHELLO_PASS;

    if (hinted) {
        children_set_cost(&children, children_index(question->moves, hint), 0);
    }
    for (int tried = 0; tried < children.count + put_off_count && best <= question->alpha;
         tried++) {
        if (tried == hinted && tried + 1 < children.count) {
            order_for_proof(searcher, question->board, question->moves, &children, question->alpha);
        }
        child = tried < children.count ? children_pick(&children) : put_off[tried - children.count];
        if (tried > 0 && tried < children.count && has_company(searcher) &&
            shared_is_busy(children_board(&children, child))) {
            put_off[put_off_count++] = child;
            continue;
        }
        int score = ask_child(searcher, question, &children, child);

        if (score == -SOLVER_ABANDONED) {
            return score;
        }
        best = score > best ? score : best;
    }
    shared_bounds_add(table_key(question->board, question->rigour), question->alpha, best,
                      children.squares[child]);
    return best;
}

static int prove_far(Searcher *searcher, const ScoreQuestion *question)
{
    Board board = question->board;
    int empties = squares_count(board_empties(board));
    bool guessing = question->rigour == RIGOUR_GUESS;
    int score;
    int hint;

    if (empties < (guessing ? GUESSED_EMPTIES : SHARED_TABLE_EMPTIES)) {
        if (guessing && looks_decided(searcher, question, empties, &score)) {
            return score;
        }
        return prove_near(searcher, board, question->moves, question->alpha, odd_quadrants(board));
    }
    COUNT_POSITIONS(1);
    if (question->moves == 0) {
        ScoreQuestion passed =
            follow_up(question, board_pass(board), single_moves(board_pass(board)));

        score = passed.moves == 0 ? board_final_score(board) : -prove_far(searcher, &passed);
        return score == -SOLVER_ABANDONED ? SOLVER_ABANDONED : score;
    }
    /* A child gives up when this question or an earlier one has been answered: look again. */
    while (!recall(question, &score, &hint)) {
        if (is_overtaken(searcher, question, empties)) {
            return SOLVER_ABANDONED;
        }
        if (guessing && question->asker != NULL &&
            looks_decided(searcher, question, empties, &score)) {
            return score;
        }
        score = prove_moves(searcher, question, hint);
        if (score != -SOLVER_ABANDONED) {
            return score;
        }
    }
    return score;
}

static int kernel_prove(Searcher *searcher, Board board, int alpha, Rigour rigour)
{
    int empties = squares_count(board_empties(board));

    if (empties < OWN_TABLE_EMPTIES) {
        return kernel_search(searcher, board, empties, -EVAL_INFINITE, EVAL_INFINITE) / EVAL_DISC;
    }
    prepare_crosses();
    return prove_far(searcher, &(ScoreQuestion){board, single_moves(board), alpha, rigour, NULL});
}
