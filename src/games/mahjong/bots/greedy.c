/* Races to tenpai by shanten alone and never looks at another seat. */
#include "games/mahjong/bots/bots.h"
#include "games/mahjong/bots/lapses.h"
#include "games/mahjong/rules/shanten.h"

int greedy_loosest(const Tiles *tiles, KindSet kinds)
{
    kinds = kinds_prefer(kinds, ~(tiles->over[1] | kinds_within(tiles->over[0], 2)));
    kinds = kinds_prefer(kinds, ~tiles->over[1]);
    kinds = kinds_prefer(kinds, KINDS_HONOURS);
    kinds = kinds_prefer(kinds, KINDS_TERMINALS);
    kinds = kinds_prefer(kinds, ~kinds_within(tiles->over[0], 1));
    kinds = kinds_prefer(kinds, KINDS_OF_RANKS(0x082));
    return kinds_first(kinds);
}

/* Calls what lowers its shanten, once a triplet of a value honour assures it a yaku. */
static Action choose_claim(const Choice *choice, const MahjongTable *table, const MahjongHand *hand)
{
    int seat = choice->view.seat;
    const MahjongSeat *own = &table->seats[seat];
    KindSet triplets = own->pons | hand->tiles.over[2] | kind_bit(table->offer);

    if ((triplets & table_value_kinds(table, seat)) == 0) {
        return ACTION_PASS;
    }
    for (int i = choice->legal_count - 2; i >= 0; i--) {
        Action action = choice->legal[i];
        Meld meld = table_meld(table, seat, &hand->tiles, action);
        Tiles rest = hand->tiles;

        tiles_give(&rest, &meld);
        if (!meld_is_kan(&meld) && shanten_of(&rest, own->melds.count + 1) < hand->shanten) {
            return action;
        }
    }
    return ACTION_PASS;
}

static Action intend(const Choice *choice)
{
    const MahjongTable *table = choice->view.public_part;
    const MahjongSeat *own = &table->seats[choice->view.seat];
    const MahjongHand *hand = choice->view.hands[choice->view.seat];
    Action win = choice_win(choice);

    if (win != ACTION_PASS) {
        return win;
    }
    if (table_has_offer(table)) {
        return choose_claim(choice, table, hand);
    }
    if (own->riichi != 0) {
        return choice->legal[choice->legal_count - 1]; /* the kan, which costs nothing */
    }

    ShantenKinds best = shanten_best_discards(&hand->tiles, own->melds.count, ~table->banned);
    return hand_discard(hand, greedy_loosest(&hand->tiles, best.kinds), choice_has_riichi(choice));
}

static Action choose(const void *settings, const Choice *choice, Rng *rng)
{
    return lapses_apply(settings, choice, intend(choice), rng);
}

const Bot mahjong_greedy_bot = {
    .name = "greedy",
    .help = "keeps the least shanten, declares riichi at once and never folds",
    .options = lapse_options,
    .settings_size = sizeof(Lapses),
    .plays_to_win = true,
    .choose = choose,
};
