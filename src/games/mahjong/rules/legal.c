/* What a seat may do. Every list is in rising order of action code. */
#include "games/mahjong/rules/parts.h"

enum { RIICHI_LEAST_DRAWS = 4, NINE_TERMINALS = 9 };

/* For each byte, the places of its set bits, as the bytes of a word. */
#define PLACE(byte, n)                                                                             \
    (((uint64_t)(byte) >> (n) & 1) * (n) << 8 * __builtin_popcount((byte) & ((1 << (n)) - 1)))
#define PLACES(byte)                                                                               \
    (PLACE(byte, 1) | PLACE(byte, 2) | PLACE(byte, 3) | PLACE(byte, 4) | PLACE(byte, 5) |          \
     PLACE(byte, 6) | PLACE(byte, 7))

static const uint64_t bit_places[] = {EVERY_BYTE(PLACES)};
static const uint8_t bit_counts[] = {EVERY_BYTE(__builtin_popcount)};

static inline Action *list_each(Action *list, uint64_t bits, int first_code)
{
    for (; bits != 0; bits &= bits - 1) {
        *list++ = first_code + kinds_first(bits);
    }
    return list;
}

/* Bit n for tile n: the tiles of the allowed kinds that were held before the draw. */
static inline uint64_t tiles_before_draw(const MahjongHand *hand, KindSet allowed)
{
    const Tiles *tiles = &hand->tiles;
    KindSet red = tiles_red_kinds(tiles);
    uint64_t drawn = kind_bit(hand->drawn);
    KindSet plain_once = (tiles->over[0] & ~red) | tiles->over[1];
    KindSet plain_twice = (tiles->over[1] & ~red) | tiles->over[2];
    KindSet fives = (red & allowed) >> 4;
    uint64_t reds = ((fives | fives >> 8 | fives >> 16) & 7) << TILE_RED_FIVES;

    return ((plain_once & allowed) | reds) & (~drawn | plain_twice);
}

static inline Action *list_discards(Action *list, const MahjongHand *hand, KindSet allowed,
                                    int first_code)
{
    uint64_t tiles = tiles_before_draw(hand, allowed);

    /* Eight at a time, because the end of a loop over the tiles would be mispredicted. This writes
     * up to eight bytes past the list's end, for which it has room. */
    for (int first = 0; first < TILE_FACES; first += 8) {
        uint8_t some = tiles >> first;
        uint64_t codes = bit_places[some] + 0x0101010101010101U * (first_code + first);

        memcpy(list, &codes, sizeof codes);
        list += bit_counts[some];
    }
    if (hand->drawn != TILE_NONE && kinds_have(allowed, tile_kind(hand->drawn))) {
        *list++ = first_code + ACTION_DISCARD_DRAWN + hand->drawn;
    }
    return list;
}

static Action *list_riichi(Action *list, const MahjongTable *table, int seat,
                           const MahjongHand *hand)
{
    const Melds *melds = &table->seats[seat].melds;

    if (hand->shanten > 1 || melds->open || table->scores[seat] < RIICHI_STICK ||
        table->draws_left < RIICHI_LEAST_DRAWS || shanten_of(&hand->tiles, melds->count) > 0) {
        return list;
    }
    return list_discards(list, hand,
                         shanten_best_discards(&hand->tiles, melds->count, KINDS_ALL).kinds,
                         ACTION_RIICHI);
}

static inline bool kan_is_possible(const MahjongTable *table)
{
    return table->kans < MAX_KANS && table->draws_left > 0;
}

static bool kan_keeps_waits(const MahjongTable *table, int seat, const MahjongHand *hand, int kind)
{
    Meld kan = table_meld(table, seat, &hand->tiles, ACTION_CLOSED_KAN + kind);
    MahjongHand after = *hand;

    tiles_give(&after.tiles, &kan);
    hand_refresh(&after, table->seats[seat].melds.count + 1);
    return after.waits == hand->waits;
}

static Action *list_own_kans(Action *list, const MahjongTable *table, int seat,
                             const MahjongHand *hand)
{
    const MahjongSeat *own = &table->seats[seat];
    KindSet closed = hand->tiles.over[3];
    KindSet added = own->pons & hand->tiles.over[0];

    if ((closed | added) == 0 || !kan_is_possible(table)) {
        return list;
    }
    if (own->riichi != 0) {
        closed &= kind_bit(tile_kind(hand->drawn));
        if (closed == 0 || !kan_keeps_waits(table, seat, hand, kinds_first(closed))) {
            return list;
        }
    }
    return list_each(list_each(list, closed, ACTION_CLOSED_KAN), added, ACTION_ADDED_KAN);
}

static bool can_tsumo(const MahjongTable *table, int seat, const MahjongHand *hand)
{
    if (!kinds_have(hand->waits, tile_kind(hand->drawn))) {
        return false;
    }

    Win win = table_win(table, seat, &hand->tiles, hand->drawn, true);
    Score score;
    return !win.melds->open || score_win(&win, &score);
}

static Action *list_after_draw(Action *list, const MahjongTable *table, int seat,
                               const MahjongHand *hand)
{
    if (table->seats[seat].riichi != 0) {
        *list++ = ACTION_DISCARD_DRAWN + hand->drawn;
    } else {
        list = list_discards(list, hand, KINDS_ALL, ACTION_DISCARD);
        list = list_riichi(list, table, seat, hand);
    }
    list = list_own_kans(list, table, seat, hand);
    if (can_tsumo(table, seat, hand)) {
        *list++ = ACTION_TSUMO;
    }
    if (hand->tiles.orphans_over[0] >= NINE_TERMINALS && table->rules.abortive_draws &&
        table_is_first_turn(table, seat)) {
        *list++ = ACTION_NINE_TERMINALS;
    }
    return list;
}

/* Bit n for ACTION_CHI + n. A chi must leave a tile that may be discarded. */
static unsigned chi_choices(const Tiles *tiles, Tile offer)
{
    int kind = tile_kind(offer);
    KindSet with_offer = tiles->over[0] | kind_bit(kind);
    KindSet starts = with_offer & with_offer >> 1 & with_offer >> 2 & KINDS_OF_RANKS(0x7f);
    KindSet red = tiles_red_kinds(tiles);
    unsigned choices = 0;

    for (starts &= (KindSet)7 << kind >> 2; starts != 0; starts &= starts - 1) {
        Meld chi = {.type = MELD_CHI, .kind = kinds_first(starts), .called = offer};
        KindSet given = meld_kinds(&chi) & ~kind_bit(kind);
        KindSet left = (tiles->over[0] & ~given) | tiles->over[1];
        bool with_red = (given & red) != 0;
        bool without_red = (given & red & ~tiles->over[1]) == 0;

        if ((left & ~meld_bans(&chi)) != 0) {
            choices |= (without_red | with_red << 3) << (kind - chi.kind);
        }
    }
    return choices;
}

static Action *list_claims(Action *list, const MahjongTable *table, const MahjongHand *hand)
{
    int kind = tile_kind(table->offer);

    list = list_each(list, hand->claims / CLAIM_CHI, ACTION_CHI);
    if (hand->claims & CLAIM_PON) {
        int plain = tiles_count(&hand->tiles, kind);

        if (plain >= 2) {
            *list++ = ACTION_PON;
        }
        if (plain < hand->tiles.counts[kind]) {
            *list++ = ACTION_PON_RED;
        }
        if (hand->tiles.counts[kind] == 3 && kan_is_possible(table)) {
            *list++ = ACTION_OPEN_KAN;
        }
    }
    if (hand->claims & CLAIM_RON) {
        *list++ = ACTION_RON;
    }
    *list++ = ACTION_PASS;
    return list;
}

int mahjong_legal(const void *game, int seat, Action legal[MAX_LEGAL_ACTIONS])
{
    const MahjongState *state = game;
    const MahjongTable *table = &state->table;
    const MahjongHand *hand = &state->hands[seat];

    if (table_has_offer(table)) {
        return list_claims(legal, table, hand) - legal;
    }
    if (table->phase == PHASE_CALLED) {
        return list_discards(legal, hand, KINDS_ALL & ~table->banned, ACTION_DISCARD) - legal;
    }
    return list_after_draw(legal, table, seat, hand) - legal;
}

static bool can_ron(const MahjongTable *table, int seat, const MahjongHand *hand)
{
    const MahjongSeat *own = &table->seats[seat];
    Score score;

    return kinds_have(hand->waits, tile_kind(table->offer)) &&
           (hand->waits & table_genbutsu(table, seat)) == 0 &&
           (own->riichi != 0 ||
            table_ron_scores(table, seat, &hand->tiles, &own->melds, table->offer, &score));
}

uint16_t mahjong_claims(const MahjongTable *table, int seat, const MahjongHand *hand)
{
    unsigned claims = can_ron(table, seat, hand) ? CLAIM_RON : 0;

    if (table->phase == PHASE_CLAIM && table->seats[seat].riichi == 0 && table->draws_left > 0 &&
        !table_kans_abort(table)) {
        claims |= kinds_have(hand->tiles.over[1], tile_kind(table->offer)) * CLAIM_PON;
        if (seat == seat_after(table->turn, 1)) {
            claims |= chi_choices(&hand->tiles, table->offer) * CLAIM_CHI;
        }
    }
    return claims;
}
