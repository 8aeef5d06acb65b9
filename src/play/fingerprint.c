#include "play/fingerprint.h"

#include "games/record.h"
#include "players/preview.h"

/* About two games of Othello or three hands of mahjong, so even for a slow bot it is less than the
 * smallest run. */
enum { DECISIONS = 128 };

/* A model's moves are unknown, so its games go on at random. */
static Action take_decision(const Player *player, Decision *decision, uint64_t *digest)
{
    g_autoptr(GPtrArray) requests = player_preview(player, decision, NULL, NULL);
    Action action = requests->len == 0 ? player_step(player, decision).action
                                       : random_bot.choose(NULL, &decision->choice, decision->rng);

    for (guint i = 0; i < requests->len; i++) {
        *digest = seed_mix(*digest, g_str_hash(((const Request *)requests->pdata[i])->hash));
    }
    *digest = seed_mix(*digest, action);
    return action;
}

char *fingerprint_take(const Experiment *experiment, const Player *player)
{
    const Simulator *simulator = experiment->game->simulator;
    g_autofree void *state = g_malloc0(simulator->state_size);
    GString *digests = g_string_new(NULL);
    uint8_t position[MAX_DEALT_POSITION];
    Rng rng = rng_new(0);
    uint64_t digest = 0;
    uint64_t deal = 0;

    for (int decisions = 0, checkpoint = 1; checkpoint <= DECISIONS;) {
        if (deal == 0 || simulator->to_act(state) == 0) {
            Start start = game_deal(experiment->game, experiment->rules, 0, deal++, position);

            simulator->start(state, experiment->rules, &start, NULL);
        }

        int seat = seat_set_first(simulator->to_act(state));
        Decision decision = {.rng = &rng, .order_seed = decisions};
        choice_init(&decision.choice, simulator, state, seat, player_reveal(player));
        bool forced = decision.choice.legal_count == 1;
        simulator->apply(
            state, seat,
            forced ? decision.choice.legal[0] : take_decision(player, &decision, &digest), NULL);
        if (!forced && ++decisions == checkpoint) {
            g_string_append_printf(digests, "%08x", (uint32_t)digest);
            checkpoint *= 2;
        }
    }
    return g_string_free(digests, FALSE);
}
