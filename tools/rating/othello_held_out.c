/* Othello players that the curve is checked on. Many err as a reader of a text board might. */
#include <math.h>

#include "othello_habits.h"

/* Swaps row and column. Where that is no legal move, it guesses half of the time. */
static Action mixes_up_coordinates(const Choice *choice, Action usual, double chance, Rng *rng)
{
    Action swapped = (Action)(usual % 8 * 8 + usual / 8);

    return rng_real(rng) >= chance          ? usual
           : choice_allows(choice, swapped) ? swapped
                                            : habit_any_move(choice, usual, 0.5, rng);
}

/* Takes each disc for the other colour with this chance, and judges the board that it sees. */
static Action misreads_discs(const Choice *choice, Action usual, double chance, Rng *rng)
{
    Board board = board_of(choice);
    Squares misread = 0;
    int lowest = INT_MAX;

    for (Squares discs = ~board_empties(board); discs != 0;) {
        misread |= square_bit(squares_pop(&discs)) * (rng_real(rng) < chance);
    }
    for (int i = 0; i < choice->legal_count; i++) {
        Board after = board_play(board, choice->legal[i]);
        int score = search_score((Board){after.own ^ misread, after.other ^ misread}, 1);

        usual = score < lowest ? choice->legal[i] : usual;
        lowest = MIN(lowest, score);
    }
    return usual;
}

/* Looks at each option only with this chance. */
static Action skims_options(const Choice *choice, Action usual, double chance, Rng *rng)
{
    ScoredMove moves[SQUARE_COUNT];
    int count = search_all(board_of(choice), 2, moves);

    for (int i = 0; i < count; i++) {
        if (rng_real(rng) < chance) {
            return (Action)moves[i].move;
        }
    }
    return habit_any_move(choice, usual, 1, rng);
}

static int play_at_random(Board board, Rng *rng)
{
    int sign = 1;

    for (; !board_is_over(board); sign = -sign) {
        Squares moves = board_moves(board);

        board = board_play(board, moves != 0 ? squares_pick(moves, rng) : OTHELLO_PASS);
    }
    return sign * board_final_score(board);
}

static Action by_playouts(const Choice *choice, Action usual, double playouts, Rng *rng)
{
    int lowest = INT_MAX;

    for (int i = 0; i < choice->legal_count; i++) {
        int total = 0;

        for (int playout = 0; playout < (int)playouts; playout++) {
            total += play_at_random(board_play(board_of(choice), choice->legal[i]), rng);
        }
        usual = total < lowest ? choice->legal[i] : usual;
        lowest = MIN(lowest, total);
    }
    return usual;
}

/* Discs, with a corner as ten, after the reply that is best by the same count. */
static double score_count_after_reply(const Choice *choice, Action move)
{
    Board after = board_play(board_of(choice), move);
    Squares replies = board_moves(after);
    double lowest = INFINITY;

    do {
        Board next = board_play(after, replies != 0 ? squares_pop(&replies) : OTHELLO_PASS);

        lowest = fmin(lowest, squares_count(next.own) - squares_count(next.other) +
                                  18 * (squares_count(next.own & SQUARES_CORNERS) -
                                        squares_count(next.other & SQUARES_CORNERS)));
    } while (replies != 0);
    return lowest;
}

/* The advice of a strategy guide, in its order. */
static double score_checklist(const Choice *choice, Action move)
{
    Squares replies = board_moves(board_play(board_of(choice), move));

    return 30 * is_in(SQUARES_CORNERS, move) - 15 * ((replies & SQUARES_CORNERS) != 0) -
           8 * is_in(beside_empty_corners(choice), move) + 3 * is_in(SQUARES_EDGES, move) -
           0.5 * squares_count(replies);
}

static double score_near_last_move(const Choice *choice, Action move)
{
    const OthelloTable *table = choice->view.public_part;
    int last = table->history_length > 0 ? table->history[table->history_length - 1] : 0;
    int rows = move / 8 - last / 8;

    return -hypot(move % 8 - last % 8, rows);
}

static double score_dark_square(const Choice *choice, Action move)
{
    return (move + move / 8) % 2 == 0 ? score_evaluation(choice, move) : -INFINITY;
}

/* A move that turns discs only along a diagonal is not seen. */
static double score_straight(const Choice *choice, Action move)
{
    Squares lines = (Squares)0xff << (move & 56) | UINT64_C(0x0101010101010101) << move % 8;

    return (board_flips(board_of(choice), move) & lines) != 0 ? score_evaluation(choice, move)
                                                              : -INFINITY;
}

static double score_beside_own_discs(const Choice *choice, Action move)
{
    return squares_count(squares_neighbours(square_bit(move)) & board_of(choice).own);
}

BY_SCORE(by_count_after_reply, score_count_after_reply)
BY_SCORE(by_checklist, score_checklist)
AT_TIMES(answers_nearby, score_near_last_move)
AT_TIMES(likes_dark_squares, score_dark_square)
AT_TIMES(misses_diagonals, score_straight)
AT_TIMES(huddles, score_beside_own_discs)

static Action panics_when_behind(const Choice *choice, Action usual, double chance, Rng *rng)
{
    Board board = board_of(choice);

    return habit_any_move(choice, usual,
                          squares_count(board.own) < squares_count(board.other) ? chance : 0, rng);
}

static Action errs_among_many(const Choice *choice, Action usual, double per_option, Rng *rng)
{
    return habit_any_move(choice, usual, per_option * choice->legal_count, rng);
}

static Action picks_the_middle(const Choice *choice, Action usual, double chance, Rng *rng)
{
    return rng_real(rng) < chance ? choice->legal[choice->legal_count / 2] : usual;
}

static Action tires(const Choice *choice, Action usual, double at_the_end, Rng *rng)
{
    return habit_any_move(choice, usual, at_the_end * (1 - othello_empties(choice) / 60.0), rng);
}

const Family othello_held_out[] = {
    {"mixes up coordinates", SEARCH(2), mixes_up_coordinates, {0.15, 0.45, 0.9}},
    {"misreads discs", RANDOM, misreads_discs, {0.02, 0.08, 0.25}},
    {"skims options", RANDOM, skims_options, {0.85, 0.55, 0.25}},
    {"playouts", RANDOM, by_playouts, {1, 3, 8}},
    {"count after reply", RANDOM, by_count_after_reply, {0.5, 4, 12}},
    {"checklist", RANDOM, by_checklist, {0.3, 4, 15}},
    {"answers nearby", SEARCH(2), answers_nearby, {0.15, 0.45, 0.9}},
    {"likes dark squares", SEARCH(2), likes_dark_squares, {0.2, 0.5, 0.9}},
    {"misses diagonals", SEARCH(1), misses_diagonals, {0.3, 0.7, 1}},
    {"huddles", SEARCH(3), huddles, {0.1, 0.35, 0.7}},
    {"panics when behind", SEARCH(2), panics_when_behind, {0.15, 0.4, 0.8}},
    {"errs among many", SEARCH(3), errs_among_many, {0.01, 0.03, 0.07}},
    {"picks the middle", SEARCH(1), picks_the_middle, {0.15, 0.45, 0.9}},
    {"tires", SEARCH(2), tires, {0.15, 0.5, 1}},
    {},
};
