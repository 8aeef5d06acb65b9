/* What Othello's test players are written with. */
#pragma once

#include "games/othello/move_effects.h"
#include "games/othello/rules/simulator.h"
#include "games/othello/search/search.h"
#include "zoo.h"

/* Enough to break ties, and no more. */
static const double slight = 0.01;

static inline Board board_of(const Choice *choice)
{
    return othello_table(choice)->board;
}

static inline bool is_in(Squares squares, Action move)
{
    return (square_bit(move) & squares) != 0;
}

static inline Squares beside_empty_corners(const Choice *choice)
{
    return board_beside_empty_corners(board_of(choice));
}

static inline double score_evaluation(const Choice *choice, Action move)
{
    return -search_score(board_play(board_of(choice), move), 1) / (double)EVAL_DISC;
}

/* A habit that always goes by a score, with noise of its amount. */
#define BY_SCORE(name, score)                                                                      \
    static Action name(const Choice *choice, Action usual, double noise, Rng *rng)                 \
    {                                                                                              \
        return habit_best_by(choice, score, noise, usual, rng);                                    \
    }

/* A habit that goes by a score, with the chance of its amount. */
#define AT_TIMES(name, score)                                                                      \
    static Action name(const Choice *choice, Action usual, double chance, Rng *rng)                \
    {                                                                                              \
        return rng_real(rng) < chance ? habit_best_by(choice, score, slight, usual, rng) : usual;  \
    }

#define SEARCH(depth) "{\"bot\": \"search\", \"depth\": " #depth "}"
#define RANDOM "\"random\""
