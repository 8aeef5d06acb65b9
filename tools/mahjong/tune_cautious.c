/* Fits cautious's weights by simultaneous perturbation, and prints them for bots/weights.c.
 *
 * Each step scales every weight up or down at random and plays each hand of a game twice, with that
 * setting against its mirror image and with the seats swapped; the weights then move toward the
 * better one. Every fourth step the two play apart, among `greedy` bots, so that no habit suits
 * only its own kind. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "games/mahjong/bots/bots.h"
#include "games/mahjong/bots/weights.h"
#include "games/record.h"

enum { SEED = 0x70e5 };

static const double perturbation = 0.3;
static const double pull =
    0.003; /* back to the start, or weights that hardly matter would wander */

extern const Game mahjong_game;

/* A seat without weights is `greedy`. */
static void play_hand(MahjongState *state, const float *const weights[MAHJONG_SEATS])
{
    int hands_played = state->table.hands_played;
    Choice choice;

    while (state->table.hands_played == hands_played) {
        int seat = seat_set_first(state->to_act);

        choice_init(&choice, &mahjong_simulator, state, seat, REVEAL_NONE);

        Action action = choice.legal_count == 1 ? choice.legal[0]
                        : weights[seat] != NULL ? cautious_choose(weights[seat], &choice)
                                                : mahjong_greedy_bot.choose(NULL, &choice, NULL);
        mahjong_simulator.apply(state, seat, action, NULL);
    }
}

/* How many of the others the seats in `side` can expect to finish above. The gap between two scores
 * is taken to move by some 9,000 points a round. */
static double standing(const MahjongTable *table, SeatSet side)
{
    int rounds_left = rules_last_round(&table->rules) + 1 - table->round;
    double spread = table->phase == PHASE_OVER ? 500 : 9000 * sqrt(rounds_left);
    double sum = 0;

    for (int seat = 0; seat < MAHJONG_SEATS; seat++) {
        for (int other = 0; other < MAHJONG_SEATS; other++) {
            if ((side >> seat & 1) && !(side >> other & 1)) {
                sum += erf((table->scores[seat] - table->scores[other]) / (spread * M_SQRT2)) / 2;
            }
        }
    }
    return sum;
}

/* How much better `up` does than `down` on one deal. */
static double compare(const MahjongRules *rules, uint64_t deal, const float *up, const float *down,
                      bool among_greedy)
{
    SeatSet side = deal % 2 == 0 ? 0x5 : 0xa;
    const float *first[MAHJONG_SEATS];
    const float *second[MAHJONG_SEATS];
    MahjongState state;
    double lead = 0;

    for (int seat = 0; seat < MAHJONG_SEATS; seat++) {
        bool own = side >> seat & 1;

        first[seat] = own ? up : among_greedy ? NULL : down;
        second[seat] = own ? down : among_greedy ? NULL : up;
    }
    mahjong_simulator.start(&state, rules, &(Start){.seed = SEED, .deal = deal}, NULL);
    while (state.to_act != 0) {
        MahjongState mirror = state;

        play_hand(&state, first);
        play_hand(&mirror, second);
        lead += standing(&state.table, side) - standing(&mirror.table, side);
    }
    return lead;
}

int main(int argc, char **argv)
{
    long steps = argc == 3 ? strtol(argv[1], NULL, 10) : 0;
    double rate = argc == 3 ? strtod(argv[2], NULL) : 0;

    if (steps <= 0 || !(rate > 0)) {
        fputs("usage: tune_cautious STEPS RATE   (such as 1000000 0.0007)\n", stderr);
        return 2;
    }

    g_autofree MahjongRules *rules = game_new_rules(&mahjong_game, NULL, NULL);
    Rng rng = rng_new(SEED + steps);
    double shifts[WEIGHT_COUNT] = {0}; /* logarithms of factors on the present weights */

    for (long step = 0; step < steps; step++) {
        double signs[WEIGHT_COUNT];
        float up[WEIGHT_COUNT];
        float down[WEIGHT_COUNT];

        for (int i = 0; i < WEIGHT_COUNT; i++) {
            signs[i] = rng_below(&rng, 2) ? 1 : -1;
            up[i] = cautious_weights[i] * exp(shifts[i] + signs[i] * perturbation);
            down[i] = cautious_weights[i] * exp(shifts[i] - signs[i] * perturbation);
        }

        double lead = compare(rules, rng_next(&rng), up, down, step % 4 == 0);
        for (int i = 0; i < WEIGHT_COUNT; i++) {
            shifts[i] += rate * (1 - (double)step / steps) * (lead * signs[i] - pull * shifts[i]);
        }
    }
    for (int i = 0; i < WEIGHT_COUNT; i++) {
        printf("%#.4gF,\n", cautious_weights[i] * exp(shifts[i]));
    }
    return 0;
}
