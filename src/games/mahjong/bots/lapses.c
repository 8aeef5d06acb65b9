#include "games/mahjong/bots/lapses.h"

#include "games/mahjong/rules/action.h"
#include "games/mahjong/rules/shanten.h"
#include "games/mahjong/rules/state.h"

const Option lapse_options[] = {
    {.name = "slips",
     .type = OPTION_REAL,
     .offset = offsetof(Lapses, slips),
     .initial = "0",
     .max = 1,
     .help = "the chance that a discard is any that keeps the least shanten"},
    {.name = "blunders",
     .type = OPTION_REAL,
     .offset = offsetof(Lapses, blunders),
     .initial = "0",
     .max = 1,
     .help = "the chance that a discard is any at all"},
    {0},
};

/* One of the legal discards of these kinds, with or without riichi; `otherwise` if there is none.
 */
static Action any_discard(const Choice *choice, KindSet kinds, bool riichi, Action otherwise,
                          Rng *rng)
{
    Action discards[MAX_LEGAL_ACTIONS];
    int count = 0;

    for (int i = 0; i < choice->legal_count; i++) {
        Action action = choice->legal[i];

        if (action_is_discard(action) && action_is_riichi(action) == riichi &&
            kinds_have(kinds, tile_kind(action_tile(action)))) {
            discards[count++] = action;
        }
    }
    return count > 0 ? discards[rng_below(rng, count)] : otherwise;
}

Action lapses_draw(const Lapses *lapses, const Choice *choice, Action action, Rng *rng)
{
    if (!action_is_discard(action)) {
        return action;
    }

    double chance = rng_real(rng);
    if (chance < lapses->blunders) {
        return any_discard(choice, KINDS_ALL, false, action, rng);
    }
    if (chance >= lapses->blunders + lapses->slips) {
        return action;
    }

    const MahjongTable *table = choice->view.public_part;
    const MahjongHand *hand = choice->view.hands[choice->view.seat];
    int meld_count = table->seats[choice->view.seat].melds.count;
    KindSet kinds = shanten_best_discards(&hand->tiles, meld_count, ~table->banned).kinds;
    return any_discard(choice, kinds, action_is_riichi(action), action, rng);
}
