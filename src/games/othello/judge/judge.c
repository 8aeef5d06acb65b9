/* Discs lost against the best move: exact near the end, and by search before that. */
#include "games/judge.h"
#include "games/othello/game.h"

#include <math.h>

#include "games/othello/move_effects.h"
#include "games/othello/rules/simulator.h"
#include "games/othello/search/solver.h"

/* Empty squares from which a move is solved. */
enum { EXACT_IN_A_GAME = 18, EXACT_IN_ONE_POSITION = 22, EXACT_AT_A_GLANCE = 8 };
enum { SEARCH_DEPTH = 8, GLANCE_DEPTH = 3, BLUNDER_DISCS = 8 };
enum { MARK_BLUNDER, MARK_THROWN };
enum { CORNER_GIVEN, CORNER_MISSED, X_SQUARE, C_SQUARE, PARITY, ENDING, MOBILITY, OTHER };
enum { FIGURE_LEAD, FIGURE_OWN_MOVES, FIGURE_REPLIES, FIGURE_FLIPS };

static const char *const marks[] = {[MARK_BLUNDER] = "blunder", [MARK_THROWN] = "thrown", NULL};

static const char *const kinds[] = {
    [CORNER_GIVEN] = "corner_given",
    [CORNER_MISSED] = "corner_missed",
    [X_SQUARE] = "x_square",
    [C_SQUARE] = "c_square",
    [PARITY] = "parity",
    [ENDING] = "miscounted_ending",
    [MOBILITY] = "mobility",
    [OTHER] = "other",
    NULL,
};

static const MoveFigure figures[] = {
    [FIGURE_LEAD] = {"final_lead", {.decimals = 1, .plus = true}},
    [FIGURE_OWN_MOVES] = {"own_moves"},
    [FIGURE_REPLIES] = {"replies"},
    [FIGURE_FLIPS] = {"flips"},
    {},
};

/* Whether the empty squares that this one touches, directly or through others, are odd in number
 * with it. */
static bool is_in_odd_region(Board board, int square)
{
    Squares region = square_bit(square);

    for (Squares before = 0; region != before;) {
        before = region;
        region |= squares_neighbours(region) & board_empties(board);
    }
    return squares_count(region) % 2 == 1;
}

/* The first thing that sets a worse move apart from the best one. */
static int find_kind(Board board, int worse_move, int best_move, bool exact)
{
    MoveEffects worse = move_effects(board, worse_move);
    MoveEffects best = move_effects(board, best_move);

    if (best.corner && !worse.corner) {
        return CORNER_MISSED;
    }
    if (squares_count(worse.replies & SQUARES_CORNERS) >
        squares_count(best.replies & SQUARES_CORNERS)) {
        return CORNER_GIVEN;
    }
    if (worse.x_square && !best.x_square) {
        return X_SQUARE;
    }
    if (worse.c_square && !best.c_square && !best.x_square) {
        return C_SQUARE;
    }
    if (exact) {
        return is_in_odd_region(board, best_move) && !is_in_odd_region(board, worse_move) ? PARITY
                                                                                          : ENDING;
    }
    return move_mobility(&worse) < move_mobility(&best) ? MOBILITY : OTHER;
}

/* Sets the final lead in discs that each legal move promises, and returns the best move. */
static int score_moves(Board board, bool exact, int depth, double leads[SQUARE_COUNT])
{
    ScoredMove moves[SQUARE_COUNT];
    int count = exact ? solver_all(board, moves) : search_all(board, depth, moves);

    for (int i = 0; i < count; i++) {
        leads[moves[i].move] = exact ? moves[i].score : moves[i].score / (double)EVAL_DISC;
    }
    /* Among equals, the solver prefers the move that looks best, not the lowest square. */
    return exact ? solver_best(board).move : moves[0].move;
}

static void value_moves(const Choice *choice, const ReviewSettings *settings, Valuation *valuation)
{
    Board board = othello_table(choice)->board;
    int depth = settings->rough ? GLANCE_DEPTH : SEARCH_DEPTH;
    int usual = settings->rough   ? EXACT_AT_A_GLANCE
                : settings->alone ? EXACT_IN_ONE_POSITION
                                  : EXACT_IN_A_GAME;
    bool exact = squares_count(board_empties(board)) <=
                 (settings->exact_from > 0 ? settings->exact_from : usual);
    double leads[SQUARE_COUNT];
    int best = score_moves(board, exact, depth, leads);
    double best_score = leads[best];

    valuation->best = (Action)best;
    valuation->exact = exact;
    for (int i = 0; i < valuation->count; i++) {
        MoveValue *value = &valuation->moves[i];
        MoveEffects effects = move_effects(board, value->move);
        double score = leads[value->move];

        value->loss = best_score - score;
        value->standard_error = exact ? 0 : NAN;
        value->kind = value->loss > 0 ? kinds[find_kind(board, value->move, best, exact)] : NULL;
        value->figures[FIGURE_LEAD] = score;
        value->figures[FIGURE_OWN_MOVES] = squares_count(effects.own_moves);
        value->figures[FIGURE_REPLIES] = squares_count(effects.replies);
        value->figures[FIGURE_FLIPS] = squares_count(effects.flips);
        move_value_mark(value, MARK_BLUNDER, value->loss >= BLUNDER_DISCS);
        if (exact && best_score > 0) {
            move_value_mark(value, MARK_THROWN, score <= 0);
        }
    }
}

const Judge othello_judge = {
    .unit = "discs",
    .most_loss = SQUARE_COUNT,
    .version = 2,
    .marks = marks,
    .kinds = kinds,
    .figures = figures,
    .labels = "games/othello/judge/judge.ini",
    .value_moves = value_moves,
};
