/* Ways to play Othello badly. */
#include <math.h>

#include "othello_habits.h"

static double score_flips(const Choice *choice, Action move)
{
    return squares_count(board_flips(board_of(choice), move));
}

static double score_few_flips(const Choice *choice, Action move)
{
    return -score_flips(choice, move);
}

static double score_corners(const Choice *choice, Action move)
{
    return is_in(SQUARES_CORNERS, move) -
           is_in(beside_empty_corners(choice) & SQUARES_DIAGONALS, move);
}

static double score_square(const Choice *choice, Action move)
{
    return 4 * score_corners(choice, move) + is_in(SQUARES_EDGES, move) -
           3 * is_in(beside_empty_corners(choice) & SQUARES_EDGES, move);
}

static double score_mobility(const Choice *choice, Action move)
{
    Squares replies = board_moves(board_play(board_of(choice), move));

    return 10 * score_corners(choice, move) - squares_count(replies) -
           8 * squares_count(replies & SQUARES_CORNERS);
}

static double score_beginner(const Choice *choice, Action move)
{
    return 3 * score_square(choice, move) + score_flips(choice, move);
}

static double score_edge(const Choice *choice, Action move)
{
    return is_in(SQUARES_EDGES, move) ? score_flips(choice, move) : -INFINITY;
}

static double score_centre(G_GNUC_UNUSED const Choice *choice, Action move)
{
    int row = move / 8;

    return -hypot(move % 8 - 3.5, row - 3.5);
}

static double score_upper_rows(const Choice *choice, Action move)
{
    return move < 48 ? score_evaluation(choice, move) : -INFINITY;
}

static double score_quiet(const Choice *choice, Action move)
{
    Board board = board_of(choice);
    Squares turned = board_flips(board, move) | square_bit(move);

    return 6 * is_in(SQUARES_CORNERS, move) -
           squares_count(turned & squares_neighbours(board_empties(board) & ~turned));
}

static double score_beside_corner(const Choice *choice, Action move)
{
    return is_in(beside_empty_corners(choice), move) ? 0 : -INFINITY;
}

static double score_left(G_GNUC_UNUSED const Choice *choice, Action move)
{
    return -(move % 8);
}

static double score_diagonal(const Choice *choice, Action move)
{
    return is_in(SQUARES_DIAGONALS, move) ? score_evaluation(choice, move) : -INFINITY;
}

static double score_inside(const Choice *choice, Action move)
{
    return is_in(SQUARES_EDGES & ~SQUARES_CORNERS, move) ? -INFINITY
                                                         : score_evaluation(choice, move);
}

static double score_own_mobility(const Choice *choice, Action move)
{
    return 5 * score_corners(choice, move) +
           squares_count(board_moves(board_pass(board_play(board_of(choice), move))));
}

static double score_phase(const Choice *choice, Action move)
{
    return 8 * score_corners(choice, move) +
           (othello_empties(choice) > 24 ? -1 : 1) * score_flips(choice, move);
}

BY_SCORE(by_corners, score_corners)
BY_SCORE(by_square, score_square)
BY_SCORE(by_mobility, score_mobility)
BY_SCORE(as_a_beginner, score_beginner)
BY_SCORE(by_evaluation, score_evaluation)
BY_SCORE(by_quietness, score_quiet)
BY_SCORE(by_own_mobility, score_own_mobility)
BY_SCORE(by_phase, score_phase)
AT_TIMES(keeps_left, score_left)
AT_TIMES(takes_diagonals, score_diagonal)
AT_TIMES(shuns_edges, score_inside)
AT_TIMES(most_flips, score_flips)
AT_TIMES(fewest_flips, score_few_flips)
AT_TIMES(takes_edges, score_edge)
AT_TIMES(keeps_central, score_centre)
AT_TIMES(overlooks_last_rows, score_upper_rows)
AT_TIMES(goes_beside_corners, score_beside_corner)

static Action slips_early(const Choice *choice, Action usual, double chance, Rng *rng)
{
    return habit_any_move(choice, usual, othello_empties(choice) > 30 ? chance : 0, rng);
}

static Action slips_late(const Choice *choice, Action usual, double chance, Rng *rng)
{
    return habit_any_move(choice, usual, othello_empties(choice) <= 20 ? chance : 0, rng);
}

static Action picks_first(const Choice *choice, Action usual, double chance, Rng *rng)
{
    return rng_real(rng) < chance ? choice->legal[0] : usual;
}

static Action picks_second_best(const Choice *choice, Action usual, double chance, Rng *rng)
{
    ScoredMove moves[SQUARE_COUNT];

    return rng_real(rng) < chance && search_all(board_of(choice), 2, moves) > 1
               ? (Action)moves[1].move
               : usual;
}

static Action picks_last(const Choice *choice, Action usual, double chance, Rng *rng)
{
    return rng_real(rng) < chance ? choice->legal[choice->legal_count - 1] : usual;
}

static Action picks_among_three(const Choice *choice, Action usual, double chance, Rng *rng)
{
    ScoredMove moves[SQUARE_COUNT];
    int count = search_all(board_of(choice), 2, moves);

    return rng_real(rng) < chance ? (Action)moves[rng_below(rng, MIN(count, 3))].move : usual;
}

const Family othello_zoo[] = {
    {"random", RANDOM},
    {"greedy", "\"greedy\""},
    {"depth 1, any move", SEARCH(1), habit_any_move, {0, 0.15, 0.4, 0.7}},
    {"depth 2, any move", SEARCH(2), habit_any_move, {0, 0.1, 0.25, 0.55}},
    {"depth 3, any move", SEARCH(3), habit_any_move, {0, 0.05, 0.2}},
    {"depth 4, any move", SEARCH(4), habit_any_move, {0, 0.05, 0.35}},
    {"depth 5", SEARCH(5)},
    {"slips early", SEARCH(2), slips_early, {0.3, 0.8}},
    {"slips late", SEARCH(2), slips_late, {0.3, 0.8}},
    {"most flips", SEARCH(2), most_flips, {0.15, 0.4, 0.7}},
    {"takes edges", SEARCH(2), takes_edges, {0.2, 0.5, 1}},
    {"corners only", RANDOM, by_corners, {0.1, 1}},
    {"by square", RANDOM, by_square, {0.2, 2, 5}},
    {"by mobility", RANDOM, by_mobility, {0.3, 2, 6}},
    {"beginner", RANDOM, as_a_beginner, {0.3, 4}},
    {"noisy evaluation", RANDOM, by_evaluation, {2, 4, 8, 20}},
    {"picks first", SEARCH(2), picks_first, {0.15, 0.5, 1}},
    {"second best", SEARCH(3), picks_second_best, {0.2, 0.5, 1}},
    {"keeps central", SEARCH(2), keeps_central, {0.25, 0.6, 1}},
    {"fewest flips", SEARCH(1), fewest_flips, {0.2, 0.5, 1}},
    {"overlooks rows", SEARCH(2), overlooks_last_rows, {0.4, 1}},
    {"quiet moves", RANDOM, by_quietness, {0.1, 1, 3}},
    {"beside corners", SEARCH(2), goes_beside_corners, {0.05, 0.15, 0.4}},
    {"picks last", SEARCH(1), picks_last, {0.2, 0.5, 0.9}},
    {"keeps left", SEARCH(2), keeps_left, {0.1, 0.35, 0.8}},
    {"likes diagonals", SEARCH(3), takes_diagonals, {0.15, 0.5, 1}},
    {"shuns edges", SEARCH(2), shuns_edges, {0.2, 0.6, 0.9}},
    {"own mobility", RANDOM, by_own_mobility, {0.2, 1.5, 4}},
    {"few flips, then many", RANDOM, by_phase, {0.2, 2}},
    {"one of the best three", SEARCH(2), picks_among_three, {0.3, 0.6, 1}},
    {},
};
