/* Mahjong's bots. Their settings are Lapses, without which they are deterministic. */
#pragma once

#include "games/game.h"
#include "games/mahjong/rules/action.h"
#include "games/mahjong/rules/state.h"

extern const Bot mahjong_tsumogiri_bot;
extern const Bot mahjong_greedy_bot;
extern const Bot mahjong_cautious_bot;

/* `cautious` with any weights (bots/weights.h). */
Action cautious_choose(const float *weights, const Choice *choice);

/* What `greedy` discards among kinds of equal shanten: the one with the fewest ties to the rest. */
int greedy_loosest(const Tiles *tiles, KindSet kinds);

/* The legal ron or tsumo, or ACTION_PASS if there is none. Legal lists rise, so it is one of the
 * last two. */
static inline Action choice_win(const Choice *choice)
{
    Action last = choice->legal[choice->legal_count - 1];
    Action action = last > ACTION_TSUMO ? choice->legal[choice->legal_count - 2] : last;

    return action_is_win(action) ? action : ACTION_PASS;
}

/* Whether any riichi is legal. */
static inline bool choice_has_riichi(const Choice *choice)
{
    int last = choice->legal_count - 1;

    while (last > 0 && !action_is_discard(choice->legal[last])) {
        last--;
    }
    return action_is_riichi(choice->legal[last]);
}

/* Discards a held kind: a plain tile before a red one, and the drawn one if it is the same. */
static inline Action hand_discard(const MahjongHand *hand, int kind, bool riichi)
{
    Tile tile = tiles_plainest(&hand->tiles, kind);

    return action_discard(tile, tile == hand->drawn, riichi);
}
