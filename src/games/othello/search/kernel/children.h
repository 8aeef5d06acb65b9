/* Every move of a position played at once, a lane each, and the order in which to try them. */
#pragma once

#include "games/othello/search/kernel/stability.h"
#include "games/othello/search/searcher.h"

enum { CHILD_INDEX_BITS = 6, FURTHER_COST_EMPTIES = 7 };

/* So many keys are always set, so that children_cheapest() nearly always needs no branch. */
enum { USUAL_CHILDREN = 8 };

typedef union {
    Lanes lanes[SQUARE_COUNT / LANE_COUNT];
    Squares of[SQUARE_COUNT];
} ChildSquares;

#define KEY_PICKED UINT64_MAX

/* In the order of their squares. Each is seen from the side that moves next. */
typedef struct {
    ChildSquares own, other, moves;
    ChildSquares keys; /* a cost above the child's index; the lowest is tried first */
    uint8_t squares[SQUARE_COUNT];
    int count;
    Squares unplayed;
} Children;

LANES_INLINE Lanes lanes_count(Lanes squares)
{
#ifdef __AVX512VPOPCNTDQ__
    return (Lanes)_mm512_popcnt_epi64((__m512i)squares);
#elif defined(__AVX2__) && !defined(__AVX512F__)
    __m256i counts =
        _mm256_broadcastsi128_si256(_mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4));
    __m256i low = _mm256_shuffle_epi8(counts, (__m256i)(squares & 0x0f0f0f0f0f0f0f0fU));
    __m256i high = _mm256_shuffle_epi8(counts, (__m256i)(squares >> 4 & 0x0f0f0f0f0f0f0f0fU));

    return (Lanes)_mm256_sad_epu8(_mm256_add_epi8(low, high), _mm256_setzero_si256());
#else
    for (int lane = 0; lane < LANE_COUNT; lane++) {
        squares[lane] = squares_count(squares[lane]);
    }
    return squares;
#endif
}

/* Of lanes that hold counts. */
LANES_INLINE int lanes_highest(Lanes counts)
{
    int32_t halves[2 * LANE_COUNT];
    int32_t highest = 0;

    memcpy(halves, &counts, sizeof halves);
#pragma GCC unroll 1
    for (int i = 0; i < 2 * LANE_COUNT; i++) {
        highest = halves[i] > highest ? halves[i] : highest;
    }
    return highest;
}

/* Takes the lowest squares out of `moves`, which is not empty, one to a lane, and lists them in
 * `squares` too. Lanes that are left over repeat the last. */
LANES_INLINE Lanes lanes_take(Squares *moves, uint8_t squares[LANE_COUNT])
{
    int last = SQUARE_COUNT - 1 - __builtin_clzll(*moves);
#ifdef __AVX512VBMI2__
    __m512i every = (__m512i)(0x0706050403020100U + lanes_numbers() * 0x0808080808080808U);
    __m128i listed =
        _mm512_castsi512_si128(_mm512_mask_compress_epi8(_mm512_set1_epi8(last), *moves, every));

    _mm_storel_epi64((__m128i *)squares, listed);
    *moves = _pdep_u64(~UINT64_C(0xff), *moves);
    return (Lanes)_mm512_cvtepu8_epi64(listed);
#else
    Lanes taken = {0};

    for (int lane = 0; lane < LANE_COUNT; lane++) {
        taken[lane] = squares[lane] = __builtin_ctzll(*moves | square_bit(last));
        *moves &= *moves - 1;
    }
    return taken;
#endif
}

/* The lanes that lanes_take() leaves over when `count` moves remain. */
LANES_INLINE Lanes lanes_left_over(int count)
{
    typedef int64_t Signed __attribute__((vector_size(sizeof(Lanes))));

    return (Lanes)((Signed)lanes_numbers() > count - 1);
}

/* `cost` in the lanes whose square is not one of `wanted`. */
LANES_INLINE Lanes cost_outside(Lanes placed, Squares wanted, Squares cost)
{
    return (Lanes)((placed & wanted) == 0) & cost;
}

/* A quick guess at how poor a move is and how long its refutation takes: it should leave few
 * replies, above all on squares with no empty neighbour, where nothing can be played in answer. The
 * weights here and in order_for_proof() were tuned to visit the fewest positions in endings from
 * self-play. */
LANES_INLINE Lanes quick_cost(Lanes placed, Lanes empties, Lanes replies, Squares odd)
{
    return lanes_count(replies) * 16 + lanes_count(replies & ~NEIGHBOURS(empties)) * 8 +
           (cost_outside(placed, SQUARES_CORNERS, 12) + cost_outside(placed, odd, 4));
}

/* Further from the end, it pays to count as well the replies in corners, the empty squares beside
 * the mover's discs, and the flips away from the edges. */
LANES_INLINE Lanes further_cost(Lanes mover, Lanes flips, Lanes empties, Lanes replies)
{
    return lanes_count(replies & SQUARES_CORNERS) * 16 +
           lanes_count(NEIGHBOURS(mover) & empties) * 4 + lanes_count(flips & INNER_SQUARES) * 2;
}

/* Plays as many of the unplayed moves as there are lanes; see children_secure(). Inlined into a
 * loop, it would spill dozens of vectors for a second turn that seldom comes. */
LANES_APART int children_add(Children *children, int group, Board board, int alpha, Squares odd)
{
    Squares unplayed = children->unplayed;
    Lanes left_over = lanes_left_over(squares_count(unplayed));
    Lanes squares = lanes_take(&unplayed, &children->squares[group * LANE_COUNT]);
    Lanes placed = lanes_of(1) << squares;
    Lanes flips = lanes_flips(board, squares);
    Lanes own = board.other ^ flips;
    Lanes other = board.own | placed | flips;
    Lanes empties = board_empties(board) ^ placed;
    Lanes cost = {0};

    children->unplayed = unplayed;
    if (has_discs_to_spare(board, alpha)) {
        Lanes stable = lanes_count(lanes_stable(other, empties));
        int secured = 2 * lanes_highest(stable) - SQUARE_COUNT;

        if (secured > alpha) {
            return secured;
        }
        cost = (SQUARE_COUNT - stable) * 2;
    }
    Lanes replies = lanes_moves(own, other);

    cost += quick_cost(placed, empties, replies, odd);
    if (squares_count(board_empties(board)) >= FURTHER_COST_EMPTIES) {
        cost += further_cost(other, flips, empties, replies);
    }
    children->own.lanes[group] = own;
    children->other.lanes[group] = other;
    children->moves.lanes[group] = replies;
    children->keys.lanes[group] =
        cost << CHILD_INDEX_BITS | (lanes_numbers() + group * LANE_COUNT) | left_over;
    return NO_SCORE;
}

/* Plays `moves`, which is not empty, and returns NO_SCORE; those into `odd` are preferred. If
 * stable discs alone secure one of them a score above alpha, it stops and returns that score. */
LANES_INLINE int children_secure(Children *children, Board board, Squares moves, int alpha,
                                 Squares odd)
{
    int secured = NO_SCORE;

    children->count = squares_count(moves);
    children->unplayed = moves;
    memset(&children->keys, 0xff, USUAL_CHILDREN * sizeof *children->keys.of);
    for (int group = 0; secured == NO_SCORE && children->unplayed != 0; group++) {
        secured = children_add(children, group, board, alpha, odd);
    }
    return secured;
}

/* Plays all of `moves`, which is not empty. */
LANES_INLINE void children_init(Children *children, Board board, Squares moves)
{
    children_secure(children, board, moves, SQUARE_COUNT, 0);
}

LANES_INLINE Board children_board(const Children *children, int child)
{
    return (Board){children->own.of[child], children->other.of[child]};
}

LANES_INLINE int children_cost(const Children *children, int child)
{
    return children->keys.of[child] >> CHILD_INDEX_BITS;
}

/* `cost` is not negative. */
LANES_INLINE void children_set_cost(Children *children, int child, int cost)
{
    children->keys.of[child] = (uint64_t)cost << CHILD_INDEX_BITS | child;
}

/* The child that a legal move leads to. */
LANES_INLINE int children_index(Squares moves, int square)
{
    return squares_count(moves & (square_bit(square) - 1));
}

LANES_INLINE bool children_is_picked(const Children *children, int child)
{
    return children->keys.of[child] == KEY_PICKED;
}

LANES_INLINE uint64_t lesser_key(uint64_t a, uint64_t b)
{
    return AS_WRITTEN(a < b ? a : b);
}

LANES_INLINE uint64_t least_of_four(const uint64_t *keys)
{
    return lesser_key(lesser_key(keys[0], keys[1]), lesser_key(keys[2], keys[3]));
}

/* The cheapest child that has not been picked; one must be left. The next search waits for this,
 * and it comes sooner without vectors. */
LANES_INLINE int children_cheapest(const Children *children)
{
    const uint64_t *keys = children->keys.of;
    uint64_t least = lesser_key(least_of_four(keys), least_of_four(keys + 4));

    for (int i = USUAL_CHILDREN; __builtin_expect(i < children->count, false); i++) {
        least = lesser_key(keys[i], least);
    }
    return least % SQUARE_COUNT;
}

/* Takes the cheapest child out of those that are left. */
LANES_INLINE int children_pick(Children *children)
{
    int child = children_cheapest(children);

    children->keys.of[child] = KEY_PICKED;
    return child;
}
