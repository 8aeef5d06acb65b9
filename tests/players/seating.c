#include "players/seating.h"

#include "games/record.h"
#include "games/wording.h"
#include "players/preview.h"
#include "players/sample.h"

enum { SAMPLES_OF_A_KIND = 3 };

Player *seat_player(const Game *game, const char *spec, ...)
{
    g_autoptr(GError) error = NULL;
    va_list arguments;

    va_start(arguments, spec);
    g_autofree char *text = g_strdelimit(g_strdup_vprintf(spec, arguments), "'", '"');
    va_end(arguments);

    g_autoptr(json_t) members = json_loads(text, 0, NULL);
    Player *player = player_new(game, "player", members, NULL, NULL, NULL, &error);
    g_assert_no_error(error);
    return player;
}

static void visit_game(const Game *game, const void *rules, int deal, int stride,
                       DecisionVisitor visit, void *context)
{
    const Simulator *simulator = game->simulator;
    const Bot *greedy = game_find_bot(game, "greedy", NULL);
    g_autofree void *settings = bot_new_settings(greedy);
    g_autofree void *state = g_malloc0(simulator->state_size);
    uint8_t position[MAX_DEALT_POSITION];
    Start start = game_deal(game, rules, 7, deal, position);
    Rng rng = rng_new(deal);

    simulator->start(state, rules, &start, NULL);
    for (SeatSet seats; (seats = simulator->to_act(state)) != 0;) {
        Action moves[MAX_LEGAL_ACTIONS];
        Choice choice;

        choice_init(&choice, simulator, state, seat_set_first(seats), REVEAL_NONE);
        Action action = choice.legal[0];
        if (choice.legal_count > 1) {
            action =
                (rng_below(&rng, 5) == 0 ? &random_bot : greedy)->choose(settings, &choice, &rng);
        }
        if (wording_offered(game->wording, &choice, moves) > 1 && rng_below(&rng, stride) == 0) {
            visit(state, choice.view.seat, context);
        }
        simulator->apply(state, choice.view.seat, action, NULL);
    }
}

static void visit_sequels(const Game *game, const void *state, int seat, DecisionVisitor visit,
                          void *context)
{
    const Simulator *simulator = game->simulator;
    Action legal[MAX_LEGAL_ACTIONS];

    for (int i = simulator->legal(state, seat, legal) - 1; i >= 0; i--) {
        g_autofree void *next = g_memdup2(state, simulator->state_size);
        Action moves[MAX_LEGAL_ACTIONS];
        Choice choice;

        simulator->apply(next, seat, legal[i], NULL);
        if (simulator->to_act(next) == 0) {
            continue;
        }
        choice_init(&choice, simulator, next, seat_set_first(simulator->to_act(next)), REVEAL_NONE);
        if (wording_offered(game->wording, &choice, moves) > 1) {
            visit(next, choice.view.seat, context);
        }
    }
}

void each_decision(const Game *game, int games, int stride, DecisionVisitor visit, void *context)
{
    g_autofree void *rules = game_new_rules(game, NULL, NULL);

    for (int i = 0; wording_kinds(game->wording)[i / SAMPLES_OF_A_KIND] != NULL; i++) {
        g_autoptr(SampleDecision) sample = sample_decision(game, rules, i, i / SAMPLES_OF_A_KIND);

        g_assert_nonnull(sample);
        visit(sample->state, sample->seat, context);
        visit_sequels(game, sample->state, sample->seat, visit, context);
    }
    for (int deal = 0; deal < games; deal++) {
        visit_game(game, rules, deal, stride, visit, context);
    }
}

char *previewed_bodies(const Game *game, const Player *player, const void *state, int seat)
{
    Decision decision = {.order_seed = 1};
    GString *bodies = g_string_new(NULL);

    choice_init(&decision.choice, game->simulator, state, seat, player_reveal(player));

    g_autoptr(GPtrArray) requests = player_preview(player, &decision, NULL, NULL);
    for (guint i = 0; i < requests->len; i++) {
        g_string_append_printf(bodies, "%s\n", ((Request *)requests->pdata[i])->body);
    }
    return g_string_free(bodies, FALSE);
}
