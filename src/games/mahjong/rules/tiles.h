/* Tiles, sets of kinds, concealed hands and melds. The numbers are part of the stored format. */
#pragma once

#include <stdint.h>
#include <string.h>

/* A kind is 0-8 man, 9-17 pin, 18-26 sou, 27-30 east to north, 31-33 white, green, red.
 * A tile is its kind, or 34-36 for the red five of man, pin and sou. */
typedef uint8_t Tile;

enum {
    KIND_EAST = 27,
    KIND_WHITE = 31,
    KINDS = 34,
    TILE_RED_FIVES = 34,
    TILE_FACES = 37,
    TILE_NONE = 37, /* absent or unknown */
    SUIT_HONOURS = 3,
    SUITS = 4,
    MAX_MELDS = 4,
    MAX_HAND_TILES = 14,
};

/* Bit n stands for kind n. */
typedef uint64_t KindSet;

/* The same ranks (bit 0 for the ones) in all three numbered suits. */
#define KINDS_OF_RANKS(ranks) ((KindSet)(ranks) * 0x40201U)
#define KINDS_OF_SUIT(suit) (((KindSet)0x1ff << (9 * (suit))) & KINDS_ALL)
#define KINDS_ALL (((KindSet)1 << KINDS) - 1)
#define KINDS_WINDS ((KindSet)0xf << KIND_EAST)
#define KINDS_DRAGONS ((KindSet)0x7 << KIND_WHITE)
#define KINDS_HONOURS (KINDS_WINDS | KINDS_DRAGONS)
#define KINDS_TERMINALS KINDS_OF_RANKS(0x101)
#define KINDS_ORPHANS (KINDS_TERMINALS | KINDS_HONOURS)

static inline KindSet kind_bit(int kind)
{
    return (KindSet)1 << kind;
}

static inline bool kinds_have(KindSet kinds, int kind)
{
    return (kinds >> kind) & 1;
}

/* The lowest of a set that is not empty. Walk a set with `kinds &= kinds - 1`. */
static inline int kinds_first(KindSet kinds)
{
    return __builtin_ctzll(kinds);
}

/* Eight counts as the bytes of a word, the first lowest. */
static inline uint64_t eight_counts(const uint8_t *counts)
{
    uint64_t word;

    _Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "counts are read as words");
    memcpy(&word, counts, sizeof word);
    return word;
}

/* The entries of a table with a constant for each byte. */
#define EVERY_BYTE(f) BYTES_64(f, 0), BYTES_64(f, 64), BYTES_64(f, 128), BYTES_64(f, 192)
#define BYTES_64(f, n)                                                                             \
    BYTES_16(f, n), BYTES_16(f, (n) + 16), BYTES_16(f, (n) + 32), BYTES_16(f, (n) + 48)
#define BYTES_16(f, n) BYTES_4(f, n), BYTES_4(f, (n) + 4), BYTES_4(f, (n) + 8), BYTES_4(f, (n) + 12)
#define BYTES_4(f, n) f(n), f((n) + 1), f((n) + 2), f((n) + 3)

/* For each set of eight kinds, a mask of their counts in such a word. */
extern const uint64_t count_masks[256];

/* 1 in each byte whose count is over `level`. */
static inline uint64_t bytes_over(uint64_t word, int level)
{
    return ((word + 0x0101010101010101U * (7 - level)) >> 3) & 0x0101010101010101U;
}

static inline int sum_of_bytes(uint64_t word)
{
    return (int)((word * 0x0101010101010101U) >> 56);
}

/* Spelled out because the builtin is a library call on the oldest x86-64. */
static inline int kinds_count(KindSet kinds)
{
    kinds -= (kinds >> 1) & 0x5555555555555555U;
    kinds = (kinds & 0x3333333333333333U) + ((kinds >> 2) & 0x3333333333333333U);
    return sum_of_bytes((kinds + (kinds >> 4)) & 0x0f0f0f0f0f0f0f0fU);
}

static inline KindSet kinds_if(bool condition, KindSet kinds)
{
    return -(KindSet)condition & kinds;
}

/* `kinds` narrowed to `preferred`, unless that leaves none. A branch would often be mispredicted.
 */
static inline KindSet kinds_prefer(KindSet kinds, KindSet preferred)
{
    KindSet narrowed = kinds & preferred;

    return __builtin_expect_with_probability(narrowed != 0, true, 0.5) ? narrowed : kinds;
}

/* The other numbered kinds of the same suit that are at most `reach` (1 or 2) ranks from one. */
static inline KindSet kinds_within(KindSet kinds, int reach)
{
    KindSet one = (kinds << 1 & KINDS_OF_RANKS(0x1fe)) | (kinds >> 1 & KINDS_OF_RANKS(0x0ff));
    KindSet two = (kinds << 2 & KINDS_OF_RANKS(0x1fc)) | (kinds >> 2 & KINDS_OF_RANKS(0x07f));

    return reach == 1 ? one : one | two;
}

/* The kinds that make a run with two held ones. */
static inline KindSet kinds_making_runs(KindSet held)
{
    return (held >> 1 & held >> 2 & KINDS_OF_RANKS(0x07f)) |
           (held << 1 & held >> 1 & KINDS_OF_RANKS(0x0fe)) |
           (held << 1 & held << 2 & KINDS_OF_RANKS(0x1fc));
}

/* The held kinds that wait on two sides with a neighbour, as 34 does and 12 does not. */
static inline KindSet kinds_two_sided(KindSet held)
{
    KindSet lower = held & held >> 1 & KINDS_OF_RANKS(0x7e);

    return lower | lower << 1;
}

/* A suit's key has its counts as the digits of a base-5 number. */
enum { NINE_KEY = 390625 }; /* 5^8 */

/* What one tile adds to each suit's key. */
extern const uint32_t kind_keys[KINDS][SUITS];

/* Adds to all four, which is one vector instruction and has no address to wait for. */
static inline void keys_change(uint32_t keys[SUITS], int kind, int copies)
{
    for (int suit = 0; suit < SUITS; suit++) {
        keys[suit] += copies * kind_keys[kind][suit];
    }
}

extern const uint8_t kind_suits[KINDS];
extern const uint8_t tile_kinds[TILE_FACES];

static inline int kind_suit(int kind)
{
    return kind_suits[kind];
}

/* 0 for a one or for east. */
static inline int kind_rank(int kind)
{
    return kind - 9 * kind_suit(kind);
}

static inline int tile_kind(Tile tile)
{
    return tile_kinds[tile];
}

static inline bool tile_is_red(Tile tile)
{
    return tile >= TILE_RED_FIVES;
}

static inline Tile tile_red_five(int suit)
{
    return TILE_RED_FIVES + suit;
}

/* The kind that an indicator makes dora. */
int tile_indicated(Tile indicator);

/* "1m" to "9s", "0p" for a red five, "1z" to "7z" for the honours. Static. */
const char *tile_name(Tile tile);

/* Concealed tiles, with all that shanten and calls look up kept in step. Zeros are empty. */
typedef struct {
    KindSet over[4]; /* over[n]: the kinds held more than n times */
    uint32_t keys[SUITS];
    union {
        struct {
            uint8_t kinds_over[4];   /* the size of over[n] */
            uint8_t orphans_over[4]; /* and how many of those are terminals or honours */
        };
        uint64_t sizes;
    };
    uint8_t counts[KINDS]; /* red fives included */
    uint8_t reds;          /* bit n: suit n's red five is among the counts */
} Tiles;

/* What a kind that joins over[level] adds to `sizes`. */
static inline uint64_t kind_sizes(int kind, int level)
{
    return (1 | (uint64_t)kinds_have(KINDS_ORPHANS, kind) << 32) << (8 * level);
}

/* The kind must be held fewer than four times. */
static inline void tiles_add(Tiles *tiles, Tile tile)
{
    int kind = tile_kind(tile);
    int level = tiles->counts[kind]++;

    tiles->over[level] |= kind_bit(kind);
    keys_change(tiles->keys, kind, 1);
    tiles->sizes += kind_sizes(kind, level);
    tiles->reds |= kind_bit(tile) >> TILE_RED_FIVES;
}

/* The tile must be held. */
static inline void tiles_remove(Tiles *tiles, Tile tile)
{
    int kind = tile_kind(tile);
    int level = --tiles->counts[kind];

    tiles->over[level] ^= kind_bit(kind);
    keys_change(tiles->keys, kind, -1);
    tiles->sizes -= kind_sizes(kind, level);
    tiles->reds &= ~(kind_bit(tile) >> TILE_RED_FIVES);
}

/* The fives of which the red one is held. */
static inline KindSet tiles_red_kinds(const Tiles *tiles)
{
    return (((KindSet)tiles->reds * 0x10101U) & KINDS_OF_RANKS(1)) << 4;
}

/* Copies of exactly this tile: a red five is not a plain one. */
static inline int tiles_count(const Tiles *tiles, Tile tile)
{
    int red = kinds_have(tiles_red_kinds(tiles), tile_kind(tile));

    return tile_is_red(tile) ? red : tiles->counts[tile] - red;
}

/* How many tiles of the suit are held. */
static inline int tiles_suit_length(const Tiles *tiles, int suit)
{
    return suit == SUIT_HONOURS
               ? sum_of_bytes(eight_counts(tiles->counts + KIND_EAST - 1) >> 8)
               : sum_of_bytes(eight_counts(tiles->counts + 9 * suit)) + tiles->counts[9 * suit + 8];
}

/* A held tile of this kind, plain if there is one. */
static inline Tile tiles_plainest(const Tiles *tiles, int kind)
{
    return kinds_have(tiles_red_kinds(tiles) & ~tiles->over[1], kind)
               ? tile_red_five(kind_suit(kind))
               : kind;
}

/* Lists the tiles by kind, a red five before the plain ones, and returns how many there are. */
int tiles_list(const Tiles *tiles, Tile list[MAX_HAND_TILES]);

typedef enum { MELD_CHI, MELD_PON, MELD_OPEN_KAN, MELD_ADDED_KAN, MELD_CLOSED_KAN } MeldType;

typedef struct {
    uint8_t type; /* MeldType */
    uint8_t kind; /* the lowest */
    bool red;     /* holds a red five, whichever tile that is */
    uint8_t from; /* the seat whose discard was called; the owner for a closed kan */
    Tile called;  /* TILE_NONE for a closed kan */
    Tile added;   /* TILE_NONE except for an added kan */
} Meld;

static inline bool meld_is_kan(const Meld *meld)
{
    return meld->type >= MELD_OPEN_KAN;
}

static inline KindSet meld_kinds(const Meld *meld)
{
    return (KindSet)(meld->type == MELD_CHI ? 7 : 1) << meld->kind;
}

/* Lists all of the meld's tiles as tiles_list() would, and returns 3 or 4. */
int meld_list(const Meld *meld, Tile list[4]);

/* The same without the called and the added tile: 2 for chi, pon and added kan, else 3 or 4. */
int meld_list_own(const Meld *meld, Tile list[4]);

typedef struct {
    KindSet kinds;         /* of all their tiles */
    Meld items[MAX_MELDS]; /* in the order made */
    uint8_t count;
    bool open; /* one of them is not a closed kan */
} Melds;

/* An added kan replaces its pon. */
void melds_add(Melds *melds, const Meld *meld);

/* The kan that a tile makes of the pon of its kind, which must be there. */
Meld melds_added_kan(const Melds *melds, Tile tile);
