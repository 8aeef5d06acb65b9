#include "games/mahjong/rules/shanten.h"

#include "games/mahjong/rules/shanten_tables.h"

/* The standard form's look-ups, kept so that a change to one suit costs only two more. */
typedef struct {
    const uint8_t *classes[SUITS]; /* at each suit's key */
    const uint8_t *lacking[SUITS]; /* by that suit's class, the other suits as they are */
    int shanten;
} Standard;

static inline int least(int a, int b)
{
    return a < b ? a : b;
}

static inline const uint8_t *class_at(const uint32_t keys[SUITS], int suit)
{
    return shanten_classes + (suit == SUIT_HONOURS ? HONOUR_KEYS_AT : SUIT_KEYS_AT) + keys[suit];
}

static inline int standard_of_keys(const uint32_t keys[SUITS], int meld_count)
{
    int low = shanten_merged[*class_at(keys, 0)][*class_at(keys, 1)];
    int high = shanten_merged[*class_at(keys, 2)][*class_at(keys, 3)];

    return shanten_lacking[meld_count][low][high] - 1;
}

static inline void standard_init(Standard *standard, const uint32_t keys[SUITS], int meld_count)
{
    int classes[SUITS];

    for (int suit = 0; suit < SUITS; suit++) {
        standard->classes[suit] = class_at(keys, suit);
        classes[suit] = *standard->classes[suit];
    }

    int halves[2] = {shanten_merged[classes[0]][classes[1]],
                     shanten_merged[classes[2]][classes[3]]};
    for (int suit = 0; suit < SUITS; suit++) {
        int others = shanten_merged[halves[suit < 2]][classes[suit ^ 1]];

        standard->lacking[suit] = shanten_lacking[meld_count][others];
    }
    standard->shanten = shanten_lacking[meld_count][halves[0]][halves[1]] - 1;
}

/* The kinds of which one more (direction 1) or one fewer (-1) changes the standard form's shanten.
 * That is by one, so its lowest bit tells. The bits of kinds that cannot change so are arbitrary.
 */
[[gnu::always_inline]] static inline KindSet standard_changers(const Standard *standard,
                                                               int direction)
{
    KindSet odd = 0;

#pragma GCC unroll 4
    for (int suit = 0; suit < SUITS; suit++) {
        unsigned ranks = 0;
        int step = direction * (suit == SUIT_HONOURS ? HONOUR_KEYS : SUIT_KEYS) / 5;

#pragma GCC unroll 9
        for (; step != 0; step /= 5) {
            ranks = 2 * ranks + (standard->lacking[suit][standard->classes[suit][step]] & 1);
        }
        odd |= (KindSet)ranks << (9 * suit);
    }
    return odd ^ kinds_if(standard->shanten % 2 == 0, KINDS_ALL);
}

/* The draws that advance the standard form, if it is at `shanten`. */
[[gnu::always_inline]] static inline KindSet standard_accepted(const Standard *standard,
                                                               int shanten)
{
    return kinds_if(standard->shanten == shanten, standard_changers(standard, 1));
}

static inline int seven_pairs(int kinds, int pairs)
{
    return 13 - pairs - least(kinds, 7);
}

static inline int thirteen_orphans(int kinds, int pairs)
{
    return 13 - kinds - (pairs > 0);
}

int shanten_standard(const Tiles *tiles, int meld_count)
{
    return standard_of_keys(tiles->keys, meld_count);
}

int shanten_seven_pairs(const Tiles *tiles)
{
    return seven_pairs(tiles->kinds_over[0], tiles->kinds_over[1]);
}

int shanten_orphans(const Tiles *tiles)
{
    return thirteen_orphans(tiles->orphans_over[0], tiles->orphans_over[1]);
}

/* Melds put the two closed forms out of reach by this penalty, which spares a branch. */
static inline int closed_only(int shanten, int meld_count)
{
    return shanten + 16 * meld_count;
}

static inline int closed_shanten(const Tiles *tiles, int meld_count)
{
    return closed_only(least(shanten_seven_pairs(tiles), shanten_orphans(tiles)), meld_count);
}

int shanten_of(const Tiles *tiles, int meld_count)
{
    return least(shanten_standard(tiles, meld_count), closed_shanten(tiles, meld_count));
}

/* Folds bytes into a base-5 number: by twos, by fours, then all eight. */
static inline uint32_t key_of_eight(uint64_t word)
{
    word = ((word * (0x100 + 5)) >> 8) & 0x00ff00ff00ff00ffU;
    word = ((word * (0x10000 + 25)) >> 16) & 0x0000ffff0000ffffU;
    return (word * (0x100000000U + 625)) >> 32;
}

int shanten_of_counts(const uint8_t counts[KINDS], int meld_count)
{
    uint64_t words[SUITS] = {eight_counts(counts), eight_counts(counts + 9),
                             eight_counts(counts + 18), eight_counts(counts + 26) >> 8};
    uint64_t nines = counts[8] | counts[17] << 8 | counts[26] << 16;
    uint32_t keys[SUITS];
    int kinds_over[2];
    int orphans_over[2];

    for (int suit = 0; suit < SUITS; suit++) {
        keys[suit] = key_of_eight(words[suit]) + (uint8_t)(nines >> (8 * suit)) * NINE_KEY;
    }
    for (int level = 0; level < 2; level++) {
        uint64_t numbers =
            bytes_over(words[0], level) + bytes_over(words[1], level) + bytes_over(words[2], level);
        uint64_t orphans = bytes_over(words[SUIT_HONOURS], level) + bytes_over(nines, level);

        kinds_over[level] = sum_of_bytes(numbers + orphans);
        orphans_over[level] = sum_of_bytes((uint8_t)numbers + orphans);
    }

    int closed = least(seven_pairs(kinds_over[0], kinds_over[1]),
                       thirteen_orphans(orphans_over[0], orphans_over[1]));
    return least(standard_of_keys(keys, meld_count), closed_only(closed, meld_count));
}

/* The draws that advance seven pairs or thirteen orphans, whichever is at `shanten` once one tile
 * of `gone` (a held kind's bit, or no kinds) is discarded. */
static inline KindSet closed_accepted(const Tiles *tiles, int meld_count, KindSet gone, int shanten)
{
    KindSet lost_kind = gone & ~tiles->over[1];
    KindSet lost_pair = gone & tiles->over[1] & ~tiles->over[2];
    KindSet absent = (KINDS_ALL & ~tiles->over[0]) | lost_kind;
    KindSet singles = ((tiles->over[0] & ~tiles->over[1]) | lost_pair) & ~lost_kind;
    int kinds = tiles->kinds_over[0] - (lost_kind != 0);
    int pairs = tiles->kinds_over[1] - (lost_pair != 0);
    int orphans = tiles->orphans_over[0] - ((lost_kind & KINDS_ORPHANS) != 0);
    int orphan_pairs = tiles->orphans_over[1] - ((lost_pair & KINDS_ORPHANS) != 0);

    return kinds_if(closed_only(seven_pairs(kinds, pairs), meld_count) == shanten,
                    singles | kinds_if(kinds < 7, absent)) |
           kinds_if(closed_only(thirteen_orphans(orphans, orphan_pairs), meld_count) == shanten,
                    KINDS_ORPHANS & (absent | kinds_if(orphan_pairs == 0, singles)));
}

ShantenKinds shanten_accepted(const Tiles *tiles, int meld_count)
{
    Standard standard;

    standard_init(&standard, tiles->keys, meld_count);

    int shanten = least(standard.shanten, closed_shanten(tiles, meld_count));
    KindSet kinds = standard_accepted(&standard, shanten) & ~tiles->over[3];
    return (ShantenKinds){shanten, kinds | closed_accepted(tiles, meld_count, 0, shanten)};
}

void shanten_accepted_after(const Tiles *tiles, int meld_count, ShantenKinds discards,
                            KindSet accepted[KINDS])
{
    bool closed_forms = closed_shanten(tiles, meld_count) <= discards.shanten;

    for (KindSet kinds = discards.kinds; kinds != 0; kinds &= kinds - 1) {
        int kind = kinds_first(kinds);
        uint32_t keys[SUITS];
        Standard standard;

        memcpy(keys, tiles->keys, sizeof keys);
        keys_change(keys, kind, -1);
        standard_init(&standard, keys, meld_count);
        accepted[kind] =
            standard_accepted(&standard, discards.shanten) & (~tiles->over[3] | kind_bit(kind));
        if (closed_forms) {
            accepted[kind] |= closed_accepted(tiles, meld_count, kind_bit(kind), discards.shanten);
        }
    }
}

ShantenKinds shanten_best_discards(const Tiles *tiles, int meld_count, KindSet allowed)
{
    Standard standard;

    standard_init(&standard, tiles->keys, meld_count);

    int pairs = closed_only(shanten_seven_pairs(tiles), meld_count);
    int orphans = closed_only(shanten_orphans(tiles), meld_count);
    int shanten = least(standard.shanten, least(pairs, orphans));
    KindSet spare = kinds_if(standard.shanten == shanten, ~standard_changers(&standard, -1));

    spare |= kinds_if(pairs == shanten,
                      tiles->over[2] | kinds_if(tiles->kinds_over[0] > 7, ~tiles->over[1]));
    if (orphans == shanten) {
        spare |=
            ~KINDS_ORPHANS | tiles->over[2] | kinds_if(tiles->orphans_over[1] > 1, tiles->over[1]);
    }

    /* Any other discard costs exactly one step, as does every discard from a complete hand. */
    allowed &= tiles->over[0];
    if (shanten < 0 || (spare & allowed) == 0) {
        return (ShantenKinds){shanten + 1, allowed};
    }
    return (ShantenKinds){shanten, spare & allowed};
}
