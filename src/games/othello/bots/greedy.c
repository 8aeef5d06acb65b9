#include "games/othello/bots/bots.h"
#include "games/othello/rules/simulator.h"

static Action choose(G_GNUC_UNUSED const void *settings, const Choice *choice, Rng *rng)
{
    const OthelloTable *table = choice->view.public_part;
    Squares best = 0;
    int most = 0;

    for (int i = 0; i < choice->legal_count; i++) {
        int flipped = squares_count(board_flips(table->board, choice->legal[i]));

        if (flipped > most) {
            most = flipped;
            best = 0;
        }
        if (flipped == most) {
            best |= square_bit(choice->legal[i]);
        }
    }
    return squares_pick(best, rng);
}

const Bot othello_greedy_bot = {
    .name = "greedy",
    .help = "flips the most discs",
    .choose = choose,
};
