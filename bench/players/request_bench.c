/* Times the building of a `computed` request, from a seat's view to the exact body with its hash,
 * on one thread and in CPU time. The positions are one from each of 500 seeded games. */
#include <stdio.h>
#include <time.h>

#include "games/record.h"
#include "games/registry.h"
#include "players/player.h"
#include "players/sample.h"

enum { POSITIONS = 500, ROUNDS = 15 };

typedef struct {
    SampleDecision *sample;
    Decision decision;
} Position;

static double cpu_microseconds(void)
{
    struct timespec now;

    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e6 + (double)now.tv_nsec / 1e3;
}

/* The mean over the positions, in the quickest round. */
static void time_model(const Game *game, const char *model, const Position *positions)
{
    g_autoptr(json_t) spec = json_pack("{ss ss}", "model", model, "method", "computed");
    g_autoptr(Player) player = player_new(game, model, spec, NULL, NULL, NULL, NULL);
    double best = G_MAXDOUBLE;

    for (int round = 0; round < ROUNDS; round++) {
        double started = cpu_microseconds();

        for (int i = 0; i < POSITIONS; i++) {
            request_free(player_step(player, &positions[i].decision).request);
        }
        double mean = (cpu_microseconds() - started) / POSITIONS;
        best = MIN(best, mean);
    }
    printf("%-8s %-27s %5.1f microseconds a request\n", game->name, model, best);
}

static void time_game(const Game *game)
{
    g_autofree void *rules = game_new_rules(game, NULL, NULL);
    g_autofree Position *positions = g_new0(Position, POSITIONS);

    for (int i = 0; i < POSITIONS; i++) {
        Position *position = &positions[i];

        position->sample = sample_decision(game, rules, i, 0);
        position->decision.order_seed = i;
        choice_init(&position->decision.choice, game->simulator, position->sample->state,
                    position->sample->seat, REVEAL_NONE);
    }
    time_model(game, "typesafe/jev-1.14.0", positions);
    time_model(game, "anthropic/claude-haiku-5-5", positions);
    for (int i = 0; i < POSITIONS; i++) {
        sample_decision_free(positions[i].sample);
    }
}

int main(void)
{
    for (const Game *const *game = registered_games; *game != NULL; game++) {
        time_game(*game);
    }
    return 0;
}
