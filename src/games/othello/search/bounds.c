#include "games/othello/search/bounds.h"

#include <sched.h>
#include <stdatomic.h>

enum { BUCKET_BITS = 19, BUCKET_SIZE = 3, BUSY_BITS = 14 };

/* One cache line. */
typedef struct {
    _Alignas(64) Board boards[BUCKET_SIZE];
    ScoreBounds bounds[BUCKET_SIZE];
    atomic_bool locked;
} Bucket;

/* Pages that are never touched cost nothing. */
static Bucket buckets[1 << BUCKET_BITS];
static _Atomic uint64_t busy_hashes[1 << BUSY_BITS];

/* A board's guess, which far_end.h files with the empty squares on both sides, shares its bucket.
 */
static Bucket *bucket_of(Board board)
{
    Board discs = {board.own & ~board.other, board.other & ~board.own};

    return &buckets[board_hash(discs) >> (64 - BUCKET_BITS)];
}

void shared_bounds_prefetch(Board board)
{
    __builtin_prefetch(bucket_of(board), 1);
}

static Bucket *lock_bucket(Board board)
{
    Bucket *bucket = bucket_of(board);

    while (atomic_exchange_explicit(&bucket->locked, true, memory_order_acquire)) {
        sched_yield();
    }
    return bucket;
}

static void unlock_bucket(Bucket *bucket)
{
    atomic_store_explicit(&bucket->locked, false, memory_order_release);
}

ScoreBounds shared_bounds_find(Board board)
{
    Bucket *bucket = lock_bucket(board);
    ScoreBounds bounds = BOUNDS_UNKNOWN;

    for (int slot = 0; slot < BUCKET_SIZE; slot++) {
        if (board_equal(bucket->boards[slot], board)) {
            bounds = bucket->bounds[slot];
        }
    }
    unlock_bucket(bucket);
    return bounds;
}

/* The board's slot. A new board takes the last, whose holder moves up if it was dearer to solve
 * than one of the others. */
static int claim_slot(Bucket *bucket, Board board)
{
    int cheapest = 0;
    int fewest = SQUARE_COUNT;

    for (int slot = 0; slot < BUCKET_SIZE; slot++) {
        if (board_equal(bucket->boards[slot], board)) {
            return slot;
        }
        /* An unused slot reads as 64 empty squares, and must count as the cheapest. */
        int empties = squares_count(board_empties(bucket->boards[slot])) % SQUARE_COUNT;

        if (empties < fewest) {
            fewest = empties;
            cheapest = slot;
        }
    }
    bucket->boards[cheapest] = bucket->boards[BUCKET_SIZE - 1];
    bucket->bounds[cheapest] = bucket->bounds[BUCKET_SIZE - 1];
    bucket->boards[BUCKET_SIZE - 1] = board;
    bucket->bounds[BUCKET_SIZE - 1] = BOUNDS_UNKNOWN;
    return BUCKET_SIZE - 1;
}

void shared_bounds_add(Board board, int alpha, int score, int move)
{
    Bucket *bucket = lock_bucket(board);
    int slot = claim_slot(bucket, board);

    bucket->bounds[slot] = bounds_narrow(bucket->bounds[slot], alpha, score, move);
    unlock_bucket(bucket);
}

void shared_mark_busy(Board board, bool busy)
{
    uint64_t hash = board_hash(board);

    atomic_store_explicit(&busy_hashes[hash >> (64 - BUSY_BITS)], busy ? hash : 0,
                          memory_order_relaxed);
}

bool shared_is_busy(Board board)
{
    uint64_t hash = board_hash(board);

    return atomic_load_explicit(&busy_hashes[hash >> (64 - BUSY_BITS)], memory_order_relaxed) ==
           hash;
}
