#include "games/othello/openings.h"

#include "base/assets.h"
#include "games/othello/rules/simulator.h"

enum { LINE_SIZE = 2 * OPENING_MOVES + 1, SHUFFLE_ROUNDS = 6 };

/* A permutation of the openings' numbers: each step can be undone, so no two numbers meet. */
static uint64_t shuffle(uint64_t number, Rng *rng)
{
    for (int round = 0; round < SHUFFLE_ROUNDS; round++) {
        uint64_t key = rng_next(rng);

        number = (number * (key | 1) + (key >> 32)) % OPENING_COUNT;
        number ^= number >> OPENING_BITS / 2;
    }
    return number;
}

static void *load_list(G_GNUC_UNUSED void *unused)
{
    size_t size = 0;
    const char *list = asset_get("games/othello/openings.txt", &size);

    g_assert(size == OPENING_COUNT * LINE_SIZE);
    return (void *)list;
}

size_t othello_deal(const void *rules, uint64_t seed, uint64_t deal,
                    uint8_t position[MAX_DEALT_POSITION])
{
    static GOnce once = G_ONCE_INIT;

    if (((const OthelloRules *)rules)->openings == OTHELLO_OPENINGS_NONE) {
        return 0;
    }
    const char *list = g_once(&once, load_list, NULL);
    Rng rng = rng_new(seed_mix(seed_mix(seed, STREAM_OPENING), deal / OPENING_COUNT));
    const char *line = list + shuffle(deal % OPENING_COUNT, &rng) * LINE_SIZE;

    position[0] = OTHELLO_POSITION_OPENING;
    for (int i = 0; i < OPENING_MOVES; i++) {
        position[1 + i] = square_parse(line + 2 * i);
    }
    return 1 + OPENING_MOVES;
}
