/* One thread's tables, and the kernel that works on them. The kernel is one source, built once for
 * each instruction set; all builds give the same answers. search.h and solver.h are the way in. */
#pragma once

#include <stdatomic.h>

#include "games/othello/search/bounds.h"
#include "games/othello/search/patterns.h"

enum { ESTIMATE_BITS = 17, PROOF_BITS = 17, EVAL_INFINITE = SQUARE_COUNT * EVAL_DISC + 1 };

typedef struct {
    Board board;
    int16_t lower, upper;
    uint8_t depth, move;
} EstimateEntry;

typedef struct {
    Board board;
    ScoreBounds bounds;
} ProofEntry;

/* Shared by the threads that solve one position together. */
typedef struct {
    atomic_int members;
    atomic_bool done; /* once set, unfinished searches return SOLVER_ABANDONED */
} Team;

enum { NO_SCORE = -SQUARE_COUNT - 2, SOLVER_ABANDONED = 127 };

/* A benchmark defines this to count the positions that its own build of the kernel visits. */
#ifndef COUNT_POSITIONS
#define COUNT_POSITIONS(count) ((void)0)
#endif

/* A guess skips what looks hopeless. It is quick and seldom far out, and leaves good moves in the
 * shared table for the proof. */
typedef enum { RIGOUR_GUESS, RIGOUR_PROOF } Rigour;

typedef struct Searcher Searcher;

typedef struct {
    const char *name;

    /* The minimax value of the evaluation `depth` moves ahead, in EVAL_DISC, if it lies strictly
     * between alpha and beta; otherwise a bound beyond the one that it crosses. */
    int (*search)(Searcher *searcher, Board board, int depth, int alpha, int beta);

    /* A lower bound on the exact score that is above alpha, or an upper bound that is not. */
    int (*prove)(Searcher *searcher, Board board, int alpha, Rigour rigour);

    /* The positions `depth` actions ahead; a game that ends sooner counts once. */
    uint64_t (*perft)(Board board, int depth);
} Kernel;

struct Searcher {
    const Kernel *kernel;
    const Weights *weights;
    const Patterns *patterns;
    Team *team;                     /* NULL when alone */
    Squares refuters[SQUARE_COUNT]; /* by empty squares; see search_leaves() */
    EstimateEntry estimates[1 << ESTIMATE_BITS];
    ProofEntry proofs[1 << PROOF_BITS];
    uint8_t proof_tags[1 << PROOF_BITS]; /* see own_table.h */
};

/* The kernels that this processor can run, fastest first. NULL-terminated. */
const Kernel *const *searcher_kernels(void);

/* The calling thread's, with the fastest kernel and the built-in weights. Freed with the thread. */
Searcher *searcher_get(void);
