#include <string.h>

#include "games/mahjong/rules/parts.h"
#include "games/mahjong/rules/position.h"

static bool start_game(void *game, const void *rules, const Start *start, const Sink *sink)
{
    MahjongState *state = game;
    MahjongTable *table = &state->table;
    MahjongPosition position;

    if (mahjong_position_decode(start->position, start->position_size, rules, &position) != NULL) {
        return false;
    }
    memset(state, 0, sizeof *state);
    memcpy(&table->rules, rules, sizeof table->rules);
    table->round = position.round;
    table->honba = position.honba;
    table->sticks = position.sticks;
    state->total_points = position.sticks * RIICHI_STICK;
    for (int seat = 0; seat < MAHJONG_SEATS; seat++) {
        table->scores[seat] = position.scores[seat];
        state->total_points += position.scores[seat];
    }
    state->wall.start = *start;
    mahjong_start_hand(state, sink);
    return true;
}

static SeatSet to_act(const void *game)
{
    return ((const MahjongState *)game)->to_act;
}

static void make_view(const void *game, int seat, Reveal reveal, View *view)
{
    const MahjongState *state = game;

    view->seat = seat;
    view->public_part = &state->table;
    for (int other = 0; other < MAHJONG_SEATS; other++) {
        view->hands[other] = reveal != REVEAL_NONE ? &state->hands[other] : NULL;
    }
    view->hands[seat] = &state->hands[seat];
    view->undealt = reveal == REVEAL_ALL ? &state->wall : NULL;
}

const Simulator mahjong_simulator = {
    .seats = MAHJONG_SEATS,
    .rules_size = sizeof(MahjongRules),
    .state_size = sizeof(MahjongState),
    .public_size = sizeof(MahjongTable),
    .hand_size = sizeof(MahjongHand),
    .start = start_game,
    .to_act = to_act,
    .legal = mahjong_legal,
    .apply = mahjong_apply,
    .view = make_view,
    .shuffle_hidden = mahjong_shuffle_hidden,
    .audit = mahjong_audit,
};
