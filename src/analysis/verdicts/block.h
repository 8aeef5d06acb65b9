/* Gathers games, taken in order of id, into the blocks that are the unit of evidence. */
#pragma once

#include "games/scoreboard.h"
#include "store/store.h"

typedef struct {
    int size;
    int count;
    GameResult games[MAX_SEATS];

    /* Set by adjuster_take(), which leaves in each game's `luck` only the part to take out. */
    bool adjusted;
} Block;

/* An empty block for a store's games. An imported game is a block by itself. */
static inline Block block_for(const Experiment *experiment)
{
    return (Block){.size = experiment != NULL ? experiment_block_size(experiment) : 1};
}

static inline bool block_continues(const Block *block, const GameResult *result)
{
    return block->count < block->size &&
           (block->games[0].id - 1) / block->size == (result->id - 1) / block->size;
}

/* True if the game makes the block whole. A game of another block starts afresh. */
static inline bool block_add(Block *block, const GameResult *result)
{
    if (!block_continues(block, result)) {
        block->count = 0;
    }
    block->games[block->count++] = *result;
    block->adjusted = false;
    return block->count == block->size;
}

/* One seat's part in a metric. An adjusted metric needs a game of an adjusted block. */
static inline Fraction result_measure(const Game *game, const Metric *metric,
                                      const GameResult *result, int seat)
{
    Fraction part = metric_measure(metric, &result->tallies, game->simulator->seats, seat,
                                   result->ending != ENDING_CUT_SHORT);

    if (metric->raw != NULL && result->has_luck && part.per > 0) {
        part.count -= result->luck[metric - game->scoreboard->adjusted][seat];
    }
    return part;
}
