/* A thread's own table of proofs. Nine in ten looks find nothing, so each entry has a tag, a byte
 * of its board's hash. The tags stay in the processor's cache, which the entries cannot. */
#pragma once

#include "games/othello/rules/lanes.h"
#include "games/othello/search/searcher.h"

typedef struct {
    size_t index;
    uint8_t tag;
} ProofKey;

LANES_INLINE ProofKey proof_key(Board board)
{
    uint64_t bits = board_hash(board) >> (64 - PROOF_BITS - 8);

    return (ProofKey){bits >> 8, bits};
}

/* NULL if the table does not hold the board. */
LANES_INLINE const ScoreBounds *own_bounds_find(const Searcher *searcher, Board board)
{
    ProofKey key = proof_key(board);
    const ProofEntry *entry = &searcher->proofs[key.index];

    if (__builtin_expect(searcher->proof_tags[key.index] != key.tag, true)) {
        return NULL;
    }
    return board_equal(entry->board, board) ? &entry->bounds : NULL;
}

/* Starts to fetch what own_bounds_set() will overwrite. */
LANES_INLINE void own_bounds_prefetch(const Searcher *searcher, Board board)
{
    __builtin_prefetch(&searcher->proofs[proof_key(board).index], 1);
}

LANES_INLINE void own_bounds_set(Searcher *searcher, Board board, ScoreBounds bounds)
{
    ProofKey key = proof_key(board);

    searcher->proof_tags[key.index] = key.tag;
    searcher->proofs[key.index] = (ProofEntry){board, bounds};
}
