#include "games/othello/wording/facts.h"

#include "games/othello/rules/simulator.h"

enum { CORNER, OPENS_CORNER, BESIDE_CORNER, BEST_MOBILITY, QUIET, FEWEST_FLIPS, MOST_FLIPS };

const char *const othello_fact_names[] = {
    "corner", "opens_corner", "beside_corner", "best_mobility",
    "quiet",  "fewest_flips", "most_flips",    NULL,
};

void othello_find_facts(const Choice *choice, const Action *moves, int count, FactRow *rows)
{
    Board board = ((const OthelloTable *)choice->view.public_part)->board;
    Squares beside_corners = squares_neighbours(SQUARES_CORNERS & board_empties(board));
    int mobility[MAX_LEGAL_ACTIONS];
    int flipped[MAX_LEGAL_ACTIONS];
    int best_mobility = -SQUARE_COUNT;
    int fewest = SQUARE_COUNT;
    int most = 0;

    for (int i = 0; i < count; i++) {
        Squares flips = board_flips(board, moves[i]);
        Board after = board_after(board, moves[i], flips);
        Squares replies = board_moves(after);
        uint8_t *truths = rows[i].truths;

        truths[CORNER] = truth_of(square_bit(moves[i]) & SQUARES_CORNERS);
        truths[OPENS_CORNER] = truth_of(replies & SQUARES_CORNERS);
        truths[BESIDE_CORNER] = truth_of(square_bit(moves[i]) & beside_corners);
        truths[QUIET] = truth_of((flips & squares_neighbours(board_empties(after))) == 0);
        mobility[i] = squares_count(board_moves(board_pass(after))) - squares_count(replies);
        flipped[i] = squares_count(flips);
        best_mobility = MAX(best_mobility, mobility[i]);
        fewest = MIN(fewest, flipped[i]);
        most = MAX(most, flipped[i]);
    }
    for (int i = 0; i < count; i++) {
        rows[i].truths[BEST_MOBILITY] = truth_of(mobility[i] == best_mobility);
        rows[i].truths[FEWEST_FLIPS] = truth_of(flipped[i] == fewest);
        rows[i].truths[MOST_FLIPS] = truth_of(flipped[i] == most);
    }
}
