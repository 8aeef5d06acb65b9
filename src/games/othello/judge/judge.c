/* Discs lost against the best move: exact near the end, and by search before that. */
#include "games/judge.h"
#include "games/othello/game.h"

#include <math.h>

#include "games/othello/rules/simulator.h"
#include "games/othello/search/solver.h"

/* Empty squares from which a move is solved. */
enum { EXACT_IN_A_GAME = 18, EXACT_IN_ONE_POSITION = 22, EXACT_AT_A_GLANCE = 8 };
enum { SEARCH_DEPTH = 8, GLANCE_DEPTH = 3, BLUNDER_DISCS = 8 };
enum { MARK_BLUNDER, MARK_THROWN };
enum { CORNER_GIVEN, CORNER_MISSED, X_SQUARE, C_SQUARE, PARITY, ENDING, MOBILITY, OTHER };
enum { FIGURE_LEAD, FIGURE_OWN_MOVES, FIGURE_REPLIES, FIGURE_FLIPS };

static const Squares x_squares = 0x0042000000004200U;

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

/* What a player would notice about a move. */
typedef struct {
    bool corner, x_square, c_square; /* the last two only beside an empty corner */
    bool odd_region;
    int corners_given, own_moves, replies;
} MoveTraits;

/* The empty squares that touch this one, directly or through others. */
static Squares region_of(Board board, int square)
{
    Squares region = square_bit(square);

    for (Squares before = 0; region != before;) {
        before = region;
        region |= squares_neighbours(region) & board_empties(board);
    }
    return region;
}

static MoveTraits find_traits(Board board, int move)
{
    Board after = board_play(board, move);
    Squares square = square_bit(move);
    Squares beside_corners = squares_neighbours(SQUARES_CORNERS & board_empties(board));

    return (MoveTraits){
        .corner = (square & SQUARES_CORNERS) != 0,
        .x_square = (square & beside_corners & x_squares) != 0,
        .c_square = (square & beside_corners & ~x_squares) != 0,
        .odd_region = squares_count(region_of(board, move)) % 2 == 1,
        .corners_given = squares_count(board_moves(after) & SQUARES_CORNERS),
        .own_moves = squares_count(board_moves(board_pass(after))),
        .replies = squares_count(board_moves(after)),
    };
}

/* The first thing that sets a worse move apart from the best one. */
static int find_kind(MoveTraits move, MoveTraits best, bool exact)
{
    if (best.corner && !move.corner) {
        return CORNER_MISSED;
    }
    if (move.corners_given > best.corners_given) {
        return CORNER_GIVEN;
    }
    if (move.x_square && !best.x_square) {
        return X_SQUARE;
    }
    if (move.c_square && !best.c_square && !best.x_square) {
        return C_SQUARE;
    }
    if (exact) {
        return best.odd_region && !move.odd_region ? PARITY : ENDING;
    }
    return move.own_moves - move.replies < best.own_moves - best.replies ? MOBILITY : OTHER;
}

static double score_move(Board board, int move, bool exact, int depth)
{
    Board after = board_play(board, move);

    return exact ? -solver_best(after).score : -search_score(after, depth - 1) / (double)EVAL_DISC;
}

static void value_moves(const Choice *choice, const ReviewSettings *settings, Valuation *valuation)
{
    Board board = ((const OthelloTable *)choice->view.public_part)->board;
    int depth = settings->rough ? GLANCE_DEPTH : SEARCH_DEPTH;
    int usual = settings->rough   ? EXACT_AT_A_GLANCE
                : settings->alone ? EXACT_IN_ONE_POSITION
                                  : EXACT_IN_A_GAME;
    bool exact = squares_count(board_empties(board)) <=
                 (settings->exact_from > 0 ? settings->exact_from : usual);
    ScoredMove best = exact ? solver_best(board) : search_best(board, depth, NULL);
    double best_score = exact ? best.score : best.score / (double)EVAL_DISC;
    MoveTraits best_traits = find_traits(board, best.move);

    valuation->best = (Action)best.move;
    valuation->exact = exact;
    for (int i = 0; i < valuation->count; i++) {
        MoveValue *value = &valuation->moves[i];
        MoveTraits traits = find_traits(board, value->move);
        double score =
            value->move == best.move ? best_score : score_move(board, value->move, exact, depth);

        value->loss = best_score - score;
        value->standard_error = exact ? 0 : NAN;
        value->kind = value->loss > 0 ? kinds[find_kind(traits, best_traits, exact)] : NULL;
        value->figures[FIGURE_LEAD] = score;
        value->figures[FIGURE_OWN_MOVES] = traits.own_moves;
        value->figures[FIGURE_REPLIES] = traits.replies;
        value->figures[FIGURE_FLIPS] = squares_count(board_flips(board, value->move));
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
