#include <stdlib.h>

#include "games/othello/boards.h"
#include "games/othello/search/searcher.h"
#include "games/othello/search/solver_pool.h"
#include "support/files.h"

/* Without pruning or tables. A depth beyond the empty squares makes it exact. */
static int minimax(Board board, int depth)
{
    Squares moves = board_moves(board);
    int best = -EVAL_INFINITE;

    if (moves == 0) {
        return board_is_over(board) ? board_final_score(board) * EVAL_DISC
                                    : -minimax(board_pass(board), depth);
    }
    if (depth == 0) {
        return search_score(board, 0);
    }
    while (moves != 0) {
        int score = -minimax(board_play(board, squares_pop(&moves)), depth - 1);

        best = MAX(best, score);
    }
    return best;
}

typedef struct {
    const Kernel *kernel;
    void (*check)(void);
} Trial;

static void *run_trial(void *data)
{
    const Trial *trial = data;

    searcher_get()->kernel = trial->kernel;
    trial->check();
    return NULL;
}

/* A new thread has empty tables, so no kernel leans on what another found. */
static void on_each_kernel(void (*check)(void))
{
    for (const Kernel *const *kernel = searcher_kernels(); *kernel != NULL; kernel++) {
        g_thread_join(g_thread_new((*kernel)->name, run_trial, &(Trial){*kernel, check}));
    }
}

static void check_search(void)
{
    Rng rng = rng_new(1);

    for (int i = 0; i < 40; i++) {
        bool deep = i >= 30; /* enough to start from a shallower pass's guess */
        Board board =
            i % 3 == 0 ? scattered_board(&rng, 12) : played_board(&rng, deep ? 12 : 58 - 2 * i);
        int depth = deep ? 5 + i % 2 : 1 + i % 4;
        ScoredMove best = search_best(board, depth, &rng);

        g_assert_cmpint(best.score, ==, minimax(board, depth));
        g_assert_cmpint(search_score(board, depth), ==, best.score);
        if (best.move != OTHELLO_PASS) {
            g_assert_cmpint(-search_score(board_play(board, best.move), depth - 1), ==, best.score);
        }
    }
}

static void test_search_is_minimax(void)
{
    on_each_kernel(check_search);
}

/* The search, checked above, is exact when it reaches the end, and shares none of the solver's
 * cuts. */
static void check_solver(void)
{
    Rng rng = rng_new(2);

    for (int i = 0; i < 260; i++) {
        int empties = i % 13;
        Board board = i % 2 == 0 ? scattered_board(&rng, empties) : played_board(&rng, empties);
        ScoredMove best = solver_best(board);

        g_assert_cmpint(best.score * EVAL_DISC, ==,
                        empties < 7 ? minimax(board, empties) : search_score(board, empties));
        g_assert_cmpint(-solver_best(board_play(board, best.move)).score, ==, best.score);
    }
}

static void test_solver_is_exact(void)
{
    on_each_kernel(check_solver);
}

/* From 14 empty squares the solver guesses first, and files its guesses beside its proofs. */
static void test_guesses_leave_scores_exact(void)
{
    Rng rng = rng_new(7);

    for (int i = 0; i < 2; i++) {
        Board board = played_board(&rng, 14);

        g_assert_cmpint(solver_best(board).score * EVAL_DISC, ==, search_score(board, 14));
    }
}

static void test_deep_searches_ignore_what_came_before(void)
{
    Rng rng = rng_new(3);
    Board board = played_board(&rng, 22);
    ScoredMove moves[SQUARE_COUNT];
    ScoredMove first = search_best(board, 6, NULL);

    search_score(board, 7);
    search_all(board, 6, moves);
    ScoredMove again = search_best(board, 6, NULL);

    g_assert_cmpmem(&again, sizeof again, &first, sizeof first);
    g_assert_cmpmem(&moves[0], sizeof first, &first, sizeof first);
}

static void test_evaluation_is_symmetric(void)
{
    Rng rng = rng_new(4);

    for (int empties = 1; empties < 60; empties++) {
        Board board = played_board(&rng, empties);

        for (int symmetry = 1; symmetry < BOARD_SYMMETRIES; symmetry++) {
            Board turned = {squares_transform(board.own, symmetry),
                            squares_transform(board.other, symmetry)};

            g_assert_cmpint(search_score(turned, 0), ==, search_score(board, 0));
        }
    }
}

/* Guessing zero would be some 20 discs out on these boards. */
static void test_evaluation_predicts_exact_scores(void)
{
    enum { BOARDS = 100 };
    Rng rng = rng_new(5);
    int error = 0;

    for (int i = 0; i < BOARDS; i++) {
        Board board = played_board(&rng, 10);

        error += abs(search_score(board, 0) - solver_best(board).score * EVAL_DISC);
    }
    g_assert_cmpint(error / BOARDS, <, 9 * EVAL_DISC);
}

/* The reflection has the same score, and is new to the tables. */
static void test_threads_share_one_position(void)
{
    Rng rng = rng_new(6);
    Board board = played_board(&rng, 17);
    Board turned = {squares_transform(board.own, 1), squares_transform(board.other, 1)};
    g_autoptr(SolverPool) pool = solver_pool_start(&board, 1, false, 4);
    ScoredMove alone = solver_best(turned);

    g_assert_cmpuint(solver_pool_wait(pool, 200000), ==, 1);
    g_assert_cmpint(solver_pool_solution(pool, 0)->moves[0].score, ==, alone.score);
    g_assert_cmpint(solver_pool_solution(pool, 0)->moves[0].move, ==, solver_best(board).move);
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/othello/search/minimax", test_search_is_minimax);
    g_test_add_func("/othello/search/repeatable", test_deep_searches_ignore_what_came_before);
    g_test_add_func("/othello/evaluation/symmetric", test_evaluation_is_symmetric);
    g_test_add_func("/othello/evaluation/accurate", test_evaluation_predicts_exact_scores);
    g_test_add_func("/othello/solver/exact", test_solver_is_exact);
    g_test_add_func("/othello/solver/guesses", test_guesses_leave_scores_exact);
    g_test_add_func("/othello/solver/threads", test_threads_share_one_position);
    return g_test_run();
}
