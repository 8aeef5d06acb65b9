#include "games/othello/wording/facts.h"

#include "games/othello/move_effects.h"
#include "games/othello/rules/simulator.h"

enum { CORNER, OPENS_CORNER, BESIDE_CORNER, BEST_MOBILITY, QUIET, FEWEST_FLIPS, MOST_FLIPS };

const char *const othello_fact_names[] = {
    "corner", "opens_corner", "beside_corner", "best_mobility",
    "quiet",  "fewest_flips", "most_flips",    NULL,
};

void othello_find_facts(const Choice *choice, const Action *moves, int count, FactRow *rows)
{
    int mobility[MAX_LEGAL_ACTIONS];
    int flipped[MAX_LEGAL_ACTIONS];
    int best_mobility = -SQUARE_COUNT;
    int fewest = SQUARE_COUNT;
    int most = 0;

    for (int i = 0; i < count; i++) {
        MoveEffects move = move_effects(othello_table(choice)->board, moves[i]);
        uint8_t *truths = rows[i].truths;

        truths[CORNER] = truth_of(move.corner);
        truths[OPENS_CORNER] = truth_of(move.replies & SQUARES_CORNERS);
        truths[BESIDE_CORNER] = truth_of(move.x_square || move.c_square);
        truths[QUIET] = truth_of((move.flips & squares_neighbours(board_empties(move.after))) == 0);
        mobility[i] = move_mobility(&move);
        flipped[i] = squares_count(move.flips);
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
