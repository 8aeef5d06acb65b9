#include "games/mahjong/self_play.h"

#include <string.h>

#include "games/record.h"

void self_play(const SelfPlay *table, uint64_t deal, Tallies *tallies)
{
    const Simulator *simulator = &mahjong_simulator;
    Sink sink = {mahjong_game.tallies->receive, tallies};
    Rng rng = rng_new(deal);
    MahjongState state;

    *tallies = (Tallies){0};
    g_assert_true(simulator->start(&state, table->rules, &(Start){.seed = 1, .deal = deal}, &sink));
    while (state.to_act != 0) {
        int seat = seat_set_first(state.to_act);
        Choice choice;

        choice_init(&choice, simulator, &state, seat, table->reveals[seat]);

        Action action = choice.legal_count == 1 ? choice.legal[0]
                                                : table->bots[seat]->choose(NULL, &choice, &rng);
        g_assert_nonnull(memchr(choice.legal, action, choice.legal_count));
        simulator->apply(&state, seat, action, &sink);
        if (rng_below(&rng, 32) == 0) {
            g_assert_cmpstr(simulator->audit(&state), ==, NULL);
        }
    }
    g_assert_cmpstr(simulator->audit(&state), ==, NULL);
}
