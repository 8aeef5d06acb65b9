/* The evaluation's terms. A pattern is a fixed list of squares, and its contents, read as a number
 * in base three (empty, own, other), pick one weight. The sum of the weights, with three more for
 * each side's mobility and the count of empty squares, estimates the mover's final lead. */
#pragma once

#include "games/othello/rules/board.h"

enum {
    EVAL_DISC = 8, /* the units in one disc */
    EVAL_STAGES = 8,

    PATTERN_COUNT = 46,
    PATTERN_SLOTS = 48, /* a whole number of vectors */
    PATTERN_WEIGHTS = 226233,

    WEIGHTS_OWN_MOVES = PATTERN_WEIGHTS,
    WEIGHTS_OTHER_MOVES = WEIGHTS_OWN_MOVES + SQUARE_COUNT,
    WEIGHTS_EMPTIES = WEIGHTS_OTHER_MOVES + SQUARE_COUNT,
    STAGE_WEIGHTS = WEIGHTS_EMPTIES + SQUARE_COUNT,
};

/* Also the layout of weights.bin, in eighths of a disc, which is used where it lies. */
typedef struct {
    int8_t stages[EVAL_STAGES][STAGE_WEIGHTS];
} Weights;

/* What a set of squares adds to each pattern's number, if they are the mover's. */
typedef struct {
    _Alignas(32) uint16_t of[PATTERN_SLOTS];
} PatternSums;

typedef struct {
    PatternSums rows[8][256];
    uint32_t first_weight[PATTERN_SLOTS]; /* reflections of one shape share their weights */
    uint8_t stage[SQUARE_COUNT];          /* by empty squares */
} Patterns;

/* Built on first use. Thread-safe. */
const Patterns *patterns_get(void);

/* For each pattern weight, the lowest one that a reflection of the board can exchange it with.
 * Training keeps the two equal, so that the evaluation is symmetric. */
void patterns_find_twins(uint32_t twins[PATTERN_WEIGHTS]);

static inline void patterns_sum(const Patterns *patterns, Squares squares, PatternSums *sums)
{
    const uint16_t *rows[8];

    for (int row = 0; row < 8; row++) {
        rows[row] = patterns->rows[row][(uint8_t)(squares >> 8 * row)].of;
    }
    for (int i = 0; i < PATTERN_SLOTS; i++) {
        sums->of[i] = rows[0][i] + rows[1][i] + rows[2][i] + rows[3][i] + rows[4][i] + rows[5][i] +
                      rows[6][i] + rows[7][i];
    }
}

/* A board's patterns, kept by side so that a move updates them cheaply. */
typedef struct {
    PatternSums own, other;
} Features;

static inline void features_init(Features *features, const Patterns *patterns, Board board)
{
    patterns_sum(patterns, board.own, &features->own);
    patterns_sum(patterns, board.other, &features->other);
}

/* The place in a stage's weights that a pattern picks. */
static inline uint32_t features_weight(const Features *features, const Patterns *patterns,
                                       int pattern)
{
    return patterns->first_weight[pattern] +
           (uint16_t)(features->own.of[pattern] + 2 * features->other.of[pattern]);
}
