#include "games/mahjong/luck/menus.h"

#include "games/mahjong/bots/bots.h"
#include "games/mahjong/bots/plan.h"
#include "games/mahjong/bots/prospect.h"
#include "games/mahjong/bots/safety.h"
#include "games/mahjong/bots/weights.h"

/* A flush is far from this many tiles of one suit and honours, and near from that many. */
enum { FAR_FLUSH_TILES = 8, NEAR_FLUSH_TILES = 10 };

void menu_context_init(MenuContext *context, const Choice *choice)
{
    const MahjongTable *table = choice->view.public_part;
    int seat = choice->view.seat;
    Action advice = cautious_choose(cautious_weights, choice);

    *context = (MenuContext){
        .choice = choice,
        .table = table,
        .hand = choice->view.hands[seat],
        .own = &table->seats[seat],
        .advice = advice,
        .advised_discard = action_is_discard(advice) ? kind_bit(tile_kind(action_tile(advice))) : 0,
        .may_riichi = choice_has_riichi(choice),
        .threats = safety_riichi_seats(table, seat),
    };
}

static void start_menu(Menu *menu, const MenuContext *context, int shanten, KindSet options,
                       Feature first, Feature end)
{
    menu->situation =
        (context->may_riichi ? 3 : MIN(shanten, 2)) + (context->threats != 0) * SITUATIONS / 2;
    menu->options = options;
    menu->first = first;
    menu->end = end;
}

typedef struct {
    KindSet suit;
    int tiles; /* of that suit and honours, melds included */
} Flush;

static Flush longest_suit(const MenuContext *context)
{
    const Melds *melds = &context->own->melds;
    int lengths[SUITS];
    int longest = 0;

    for (int suit = 0; suit < SUITS; suit++) {
        lengths[suit] = tiles_suit_length(&context->hand->tiles, suit);
    }
    for (int i = 0; i < melds->count; i++) {
        lengths[kind_suit(melds->items[i].kind)] += 3;
    }
    for (int suit = 1; suit < SUIT_HONOURS; suit++) {
        longest = lengths[suit] > lengths[longest] ? suit : longest;
    }
    return (Flush){KINDS_OF_SUIT(longest), lengths[longest] + lengths[SUIT_HONOURS]};
}

static void describe_call(KindSet *features, KindSet option, const MenuContext *context,
                          Action action)
{
    const MahjongTable *table = context->table;
    int seat = context->choice->view.seat;
    Tiles tiles = context->hand->tiles;
    Melds melds = context->own->melds;
    Meld meld = table_meld(table, seat, &tiles, action);
    KindSet kinds = meld_kinds(&meld);
    Flush flush = longest_suit(context);
    bool open = melds.open;

    tiles_give(&tiles, &meld);
    melds_add(&melds, &meld);

    bool advances = shanten_of(&tiles, melds.count) < context->hand->shanten;
    bool has_yaku = plan_kinds(&tiles, &melds, table, seat) != 0;
    features[CALL_CHI_OR_PON] |= option;
    features[CALL_PON] |= kinds_if(meld.type == MELD_PON, option);
    features[CALL_VALUE_HONOUR] |= kinds_if(kinds & table_value_kinds(table, seat), option);
    features[CALL_ADVANCES] |= kinds_if(advances, option);
    features[CALL_NO_YAKU] |= kinds_if(!has_yaku, option);
    features[CALL_ALREADY_OPEN] |= kinds_if(open, option);
    features[CALL_ADVANCES_OPEN_HAND] |= kinds_if(advances && open, option);
    features[CALL_ADVANCES_WITH_YAKU] |= kinds_if(advances && has_yaku, option);
    features[CALL_TOWARD_FLUSH] |=
        kinds_if(flush.tiles >= FAR_FLUSH_TILES && (kinds & (flush.suit | KINDS_HONOURS)), option);
    features[CALL_SIMPLES] |= kinds_if((melds.kinds & KINDS_ORPHANS) == 0, option);
    features[CALL_DORA] |= kinds_if(meld.red || (kinds & table->dora), option);
}

int menu_of_calls(Menu *menu, const MenuContext *context, Action actions[KINDS])
{
    const Choice *choice = context->choice;
    Action advice = action_is_discard(context->advice) ? ACTION_PASS : context->advice;
    int end = choice->legal_count - table_has_offer(context->table);
    int first = end;

    while (first > 0 && !action_is_discard(choice->legal[first - 1])) {
        first--;
    }

    int count = end - first + 1;
    actions[count - 1] = ACTION_PASS;
    if (count == 1) {
        return count;
    }
    memcpy(actions, choice->legal + first, count - 1);
    start_menu(menu, context, context->hand->shanten, kind_bit(count) - 1, CALL_ADVISED,
               TILE_ADVISED);

    KindSet *features = memset(menu->features, 0, menu->end * sizeof(KindSet));
    features[CALL_LISTED_FIRST] = first == 0;
    for (int i = 0; i < count; i++) {
        Action action = actions[i];
        KindSet option = kind_bit(i);

        features[CALL_ADVISED] |= kinds_if(action == advice, option);
        features[CALL_WIN] |= kinds_if(action_is_win(action), option);
        features[CALL_NINE_TERMINALS] |= kinds_if(action == ACTION_NINE_TERMINALS, option);
        features[CALL_OWN_KAN] |= kinds_if(action < ACTION_CHI, option);
        features[CALL_OPEN_KAN] |= kinds_if(action == ACTION_OPEN_KAN, option);
        if (action >= ACTION_CHI && action < ACTION_OPEN_KAN) {
            describe_call(features, option, context, action);
        }
    }
    return count;
}

/* Counting accepted tiles is the dearest feature, so it is left to hands near tenpai. */
static void describe_widths(KindSet *features, const MenuContext *context, ShantenKinds best)
{
    KindSet accepted[KINDS];
    int widths[KINDS];
    int widest = 0;
    Unseen unseen;

    features[TILE_WIDEST] = kinds_if(best.shanten <= 1, best.kinds);
    features[TILE_NARROW] = 0;
    if (best.shanten > 1 || (best.kinds & (best.kinds - 1)) == 0) {
        return;
    }
    unseen_init(&unseen, &context->choice->view);
    shanten_accepted_after(&context->hand->tiles, context->own->melds.count, best, accepted);
    for (KindSet kinds = best.kinds; kinds != 0; kinds &= kinds - 1) {
        int kind = kinds_first(kinds);

        widths[kind] = unseen_among(&unseen, accepted[kind]);
        widest = MAX(widest, widths[kind]);
    }
    for (KindSet kinds = best.kinds; kinds != 0; kinds &= kinds - 1) {
        int kind = kinds_first(kinds);

        features[TILE_WIDEST] ^= kinds_if(widths[kind] < widest, kind_bit(kind));
        features[TILE_NARROW] |= kinds_if(3 * widths[kind] < 2 * widest, kind_bit(kind));
    }
}

static void describe_shapes(KindSet *features, const Tiles *tiles)
{
    KindSet held = tiles->over[0];
    KindSet one_above = held << 1 & KINDS_OF_RANKS(0x1fe);
    KindSet one_below = held >> 1 & KINDS_OF_RANKS(0x0ff);
    KindSet two_above = held << 2 & KINDS_OF_RANKS(0x1fc);
    KindSet two_below = held >> 2 & KINDS_OF_RANKS(0x07f);
    KindSet runs = held & one_below & two_below;

    features[TILE_PAIR] = tiles->over[1];
    features[TILE_TRIPLET] = tiles->over[2];
    features[TILE_ONE_AWAY] = one_above | one_below;
    features[TILE_ONE_AWAY_TWICE] = one_above & one_below;
    features[TILE_TWO_AWAY] = two_above | two_below;
    features[TILE_TWO_AWAY_TWICE] = two_above & two_below;
    features[TILE_ISOLATED] =
        ~(features[TILE_PAIR] | features[TILE_ONE_AWAY] | features[TILE_TWO_AWAY]);
    features[TILE_IN_TWO_SIDED] = kinds_two_sided(held);
    features[TILE_IN_RUN] = runs | runs << 1 | runs << 2;
    features[TILE_PAIR_WITH_NEIGHBOUR] = features[TILE_PAIR] & features[TILE_ONE_AWAY];
    features[TILE_BESIDE_PAIR] = kinds_within(tiles->over[1], 1);
}

/* The kinds whose count, of at most 4, is over `level`. */
static KindSet kinds_over(const uint8_t counts[KINDS], int level)
{
    KindSet kinds = 0;

#pragma GCC unroll 5
    for (int next = 0; next < KINDS; next += 8) {
        int first = MIN(next, KINDS - 8);
        uint64_t over = bytes_over(eight_counts(counts + first), level);

        kinds |= over * 0x0102040810204080U >> 56 << first;
    }
    return kinds;
}

static void describe_values(KindSet *features, const MenuContext *context)
{
    const MahjongTable *table = context->table;
    const Tiles *tiles = &context->hand->tiles;
    int seat = context->choice->view.seat;
    KindSet plan = plan_kinds(tiles, &context->own->melds, table, seat);
    Flush flush = longest_suit(context);
    KindSet outside_flush = ~(flush.suit | KINDS_HONOURS);

    features[TILE_HONOUR] = KINDS_HONOURS;
    features[TILE_VALUE_HONOUR] = table_value_kinds(table, seat);
    features[TILE_VALUE_PAIR] = features[TILE_VALUE_HONOUR] & tiles->over[1];
    features[TILE_HONOUR_SEEN] = kinds_over(table->seen, 0) & KINDS_HONOURS;
    features[TILE_SEEN_TWICE] = kinds_over(table->seen, 1);
    features[TILE_MAN] = KINDS_OF_SUIT(0);
    features[TILE_PIN] = KINDS_OF_SUIT(1);
    features[TILE_LOW] = KINDS_OF_RANKS(0x00f);
    features[TILE_ORPHAN] = KINDS_ORPHANS;
    features[TILE_TWO_OR_EIGHT] = KINDS_OF_RANKS(0x082);
    features[TILE_ORPHAN_AMONG_SIMPLES] =
        kinds_if(tiles->orphans_over[0] + tiles->orphans_over[1] <= 2, KINDS_ORPHANS);
    features[TILE_DORA] = table->dora;
    features[TILE_RED_FIVE] = tiles_red_kinds(tiles) & ~tiles->over[1];
    features[TILE_NEAR_DORA] = kinds_within(table->dora, 1);
    features[TILE_IN_LONGEST_SUIT] = flush.suit;
    features[TILE_OUTSIDE_FAR_FLUSH] = kinds_if(flush.tiles >= FAR_FLUSH_TILES, outside_flush);
    features[TILE_OUTSIDE_NEAR_FLUSH] = kinds_if(flush.tiles >= NEAR_FLUSH_TILES, outside_flush);
    features[TILE_OUTSIDE_PLAN] = ~plan;
}

static void describe_safety(KindSet *features, const MenuContext *context)
{
    const MahjongTable *table = context->table;

    features[TILE_DISCARDED_BEFORE] = context->own->discarded;
    features[TILE_SAFE_FROM_MELDS] = KINDS_ALL;
    for (int steps = 1; steps < MAHJONG_SEATS; steps++) {
        int seat = seat_after(context->choice->view.seat, steps);

        features[TILE_SAFE_FROM_MELDS] &=
            table->seats[seat].melds.count >= 2 ? table_genbutsu(table, seat) : KINDS_ALL;
    }
    features[TILE_SAFE_FROM_ALL] = KINDS_ALL;
    features[TILE_SAFE_FROM_ONE] = 0;
    features[TILE_SUJI] = KINDS_ALL;
    for (SeatSet seats = context->threats; seats != 0; seats &= seats - 1) {
        KindSet safe = table_genbutsu(table, seat_set_first(seats));

        features[TILE_SAFE_FROM_ALL] &= safe;
        features[TILE_SAFE_FROM_ONE] |= safe;
        features[TILE_SUJI] &= safe | kinds_suji(safe);
    }
    features[TILE_SAFE_AND_ADVISED] = features[TILE_SAFE_FROM_ALL] & features[TILE_ADVISED];
    features[TILE_SAFE_AND_KEEPS_SHANTEN] =
        features[TILE_SAFE_FROM_ALL] & features[TILE_KEEPS_SHANTEN];
}

void menu_of_discards(Menu *menu, const MenuContext *context)
{
    const MahjongHand *hand = context->hand;
    KindSet options = hand->tiles.over[0] & ~context->table->banned;
    ShantenKinds best = shanten_best_discards(&hand->tiles, context->own->melds.count, options);
    KindSet *features = menu->features;

    start_menu(menu, context, best.shanten, options, TILE_ADVISED,
               context->threats != 0 ? RIICHI_ANY : TILE_SAFE_FROM_ALL);
    features[TILE_ADVISED] = context->advised_discard;
    features[TILE_KEEPS_SHANTEN] = best.kinds;
    features[TILE_ADVISED_AND_KEEPS_SHANTEN] = features[TILE_ADVISED] & best.kinds;
    features[TILE_ALLOWS_RIICHI] = kinds_if(context->may_riichi, best.kinds);
    features[TILE_ADVISED_FOR_RIICHI] =
        kinds_if(action_is_riichi(context->advice), context->advised_discard);
    features[TILE_LOOSEST] = kind_bit(greedy_loosest(&hand->tiles, best.kinds));
    features[TILE_JUST_DRAWN] = hand->drawn != TILE_NONE ? kind_bit(tile_kind(hand->drawn)) : 0;
    features[TILE_LOWEST] = options & -options;
    features[TILE_HIGHEST] = kind_bit(63 - __builtin_clzll(options));
    describe_widths(features, context, best);
    describe_shapes(features, &hand->tiles);
    describe_values(features, context);
    describe_safety(features, context);
}

bool menu_of_riichi(Menu *menu, const MenuContext *context, int kind)
{
    enum { RIICHI = 2, FEW_WAITS = 4, LATE_DRAWS = 20 };

    if (!context->may_riichi ||
        !choice_allows(context->choice, hand_discard(context->hand, kind, true))) {
        return false;
    }

    Tiles tiles = context->hand->tiles;
    KindSet *features = menu->features;
    Unseen unseen;

    unseen_init(&unseen, &context->choice->view);
    tiles_remove(&tiles, tiles_plainest(&tiles, kind));

    KindSet waits = shanten_accepted(&tiles, context->own->melds.count).kinds;
    start_menu(menu, context, 0, RIICHI | 1, RIICHI_ANY, FEATURES);
    features[RIICHI_ANY] = RIICHI;
    features[RIICHI_ADVISED] = kinds_if(action_is_riichi(context->advice), RIICHI);
    features[RIICHI_FEW_WAITS] = kinds_if(unseen_among(&unseen, waits) <= FEW_WAITS, RIICHI);
    features[RIICHI_FURITEN] = kinds_if(waits & (context->own->discarded | kind_bit(kind)), RIICHI);
    features[RIICHI_LATE] = kinds_if(context->table->draws_left < LATE_DRAWS, RIICHI);
    return true;
}
