#include "games/othello/bots/bots.h"
#include "games/othello/rules/simulator.h"
#include "games/othello/search/solver.h"

/* Solving this many empty squares takes about as long as a search of half the depth. */
enum { MOST_EMPTIES_SOLVED = 22 };

typedef struct {
    int depth;
    double blunders;
} Settings;

static const Option options[] = {
    {
        .name = "depth",
        .type = OPTION_INT,
        .offset = offsetof(Settings, depth),
        .help = "moves to look ahead; play is perfect from twice as many empty squares, up to 22",
        .initial = "4",
        .min = 1,
        .max = 14,
    },
    {
        .name = "blunders",
        .type = OPTION_REAL,
        .offset = offsetof(Settings, blunders),
        .help = "the chance that a move is any at all",
        .initial = "0",
        .max = 1,
    },
    {0},
};

static Action choose(const void *data, const Choice *choice, Rng *rng)
{
    const Settings *settings = data;
    const OthelloTable *table = choice->view.public_part;

    /* Without blunders no number is drawn, since that would change how ties are broken. */
    if (settings->blunders > 0 && rng_real(rng) < settings->blunders) {
        return random_bot.choose(NULL, choice, rng);
    }
    if (squares_count(board_empties(table->board)) <=
        MIN(2 * settings->depth, MOST_EMPTIES_SOLVED)) {
        return solver_best(table->board).move;
    }
    return search_best(table->board, settings->depth, rng).move;
}

const Bot othello_search_bot = {
    .name = "search",
    .help = "looks ahead with a trained evaluation, and solves the ending",
    .options = options,
    .settings_size = sizeof(Settings),
    .choose = choose,
};
