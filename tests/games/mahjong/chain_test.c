/* The chain over hidden tiles visits only what seat 0 could not tell from the truth, and visits it
 * evenly. */
#include <math.h>

#include "games/mahjong/bots/bots.h"
#include "games/mahjong/luck/chain.h"
#include "games/mahjong/rules/position.h"
#include "games/registry.h"
#include "support/files.h"

enum { OTHERS = 0xe, MOST_OWN_ACTIONS = 64 };

typedef struct {
    MahjongRules rules;
    Policy policies[MAHJONG_SEATS];
    Timeline timeline;
    MahjongState state;
    Action own[MOST_OWN_ACTIONS];
    int own_count;
    Chain chain;
} Scene;

static Scene *scene_new(void)
{
    g_autofree void *rules = game_new_rules(registry_find("mahjong", NULL), NULL, NULL);
    Scene *scene = g_new0(Scene, 1);

    scene->rules = *(MahjongRules *)rules;
    for (int seat = 0; seat < MAHJONG_SEATS; seat++) {
        scene->policies[seat] = (Policy){seat == 2 ? &mahjong_greedy_bot : &mahjong_cautious_bot};
    }
    return scene;
}

/* Plays the first hand, seat 0 at random, up to that seat's nth action. False if it ends sooner. */
static bool scene_play(Scene *scene, uint64_t deal, int actions)
{
    Sink sink = {timeline_receive, &scene->timeline};
    Rng rng = rng_new(deal);

    mahjong_simulator.start(&scene->state, &scene->rules, &(Start){.seed = 3, .deal = deal}, &sink);
    for (scene->own_count = 0; scene->state.table.hands_played == 0;) {
        int seat = seat_set_first(scene->state.to_act);
        const Policy *policy = seat == 0 ? &(Policy){&random_bot} : &scene->policies[seat];
        Action action = policy_choose(policy, &mahjong_simulator, &scene->state, seat, &rng);

        if (seat == 0 && scene->own_count == actions) {
            chain_start(&scene->chain, &scene->timeline, &scene->state, scene->policies, OTHERS);
            return true;
        }
        if (seat == 0) {
            scene->own[scene->own_count++] = action;
        }
        timeline_note_action(&scene->timeline, seat, action);
        mahjong_simulator.apply(&scene->state, seat, action, &sink);
    }
    return false;
}

/* The wall that would have dealt the chain's present tiles. */
static void rebuild_wall(const Scene *scene, const MahjongState *sample, Tile wall[WALL_TILES])
{
    memcpy(wall, sample->wall.tiles, WALL_TILES);
    for (int i = 0; i < scene->chain.hand_count; i++) {
        const HiddenHand *hidden = &scene->chain.hands[i];
        const SeatHistory *history = &scene->timeline.seats[hidden->seat];

        memcpy(wall + WALL_DEALS + hidden->seat * DEALT_TILES, hidden->arrivals, DEALT_TILES);
        for (int arrival = DEALT_TILES; arrival < history->arrival_count; arrival++) {
            const MahjongTable *table =
                &scene->timeline
                     .snapshots[history->moments[history->first_moments[arrival]].snapshot]
                     .table;

            wall[table->phase == PHASE_DRAWN ? table_next_draw(table) - 1
                                             : WALL_REPLACEMENTS + table->kans - 1] =
                hidden->arrivals[arrival];
        }
    }
}

static void assert_could_have_happened(const Scene *scene, const MahjongState *sample)
{
    Tile wall[WALL_TILES];
    uint8_t bytes[POSITION_HEADER_SIZE + WALL_TILES];
    MahjongState again;
    Rng unused = {0};

    rebuild_wall(scene, sample, wall);
    mahjong_position_encode(
        &(MahjongPosition){.scores = {25000, 25000, 25000, 25000}, .walls = wall, .wall_count = 1},
        bytes);
    g_assert_true(mahjong_simulator.start(
        &again, &scene->rules, &(Start){.position = bytes, .position_size = sizeof bytes}, NULL));
    for (int own = 0; own < scene->own_count || !(again.to_act & 1);) {
        int seat = seat_set_first(again.to_act);

        g_assert_cmpint(again.table.hands_played, ==, 0);
        mahjong_simulator.apply(
            &again, seat,
            seat == 0
                ? scene->own[own++]
                : policy_choose(&scene->policies[seat], &mahjong_simulator, &again, seat, &unused),
            NULL);
    }
    g_assert_cmpmem(&again.table, sizeof again.table, &scene->state.table, sizeof again.table);
    g_assert_cmpuint(again.to_act, ==, sample->to_act);
    for (int seat = 0; seat < MAHJONG_SEATS; seat++) {
        g_assert_cmpmem(again.hands[seat].tiles.counts, KINDS, sample->hands[seat].tiles.counts,
                        KINDS);
    }
}

static void test_samples_could_have_happened(void)
{
    g_autofree Scene *scene = scene_new();
    Rng rng = rng_new(1);
    int tried = 0;
    int moved = 0;

    for (int deal = 0; deal < 150; deal++) {
        MahjongState sample;

        if (!scene_play(scene, deal, deal % 20)) {
            continue;
        }
        for (int i = 0; i < 20; i++) {
            chain_sample(&scene->chain, &rng, &sample);
        }
        g_assert_cmpstr(mahjong_simulator.audit(&sample), ==, NULL);
        assert_could_have_happened(scene, &sample);
        tried++;
        moved +=
            memcmp(sample.hands[1].tiles.counts, scene->state.hands[1].tiles.counts, KINDS) != 0;
    }
    g_assert_cmpint(tried, >, 80);
    g_assert_cmpint(moved, >, tried * 3 / 4);
}

enum { SHANTEN, PAIRS, ORPHANS, WAITS, FEATURES };

static void add_features(const MahjongState *state, int sign, double features[FEATURES])
{
    for (int seat = 1; seat < MAHJONG_SEATS; seat++) {
        features[SHANTEN] += sign * state->hands[seat].shanten;
        features[WAITS] += sign * kinds_count(state->hands[seat].waits);
        features[PAIRS] += sign * state->hands[seat].tiles.kinds_over[1];
        features[ORPHANS] += sign * state->hands[seat].tiles.orphans_over[0];
    }
}

/* Over many deals, the chain's hands are on average what the true ones are. */
static void test_samples_do_not_drift(void)
{
    g_autofree Scene *scene = scene_new();
    int deals = g_test_thorough() ? 100000 : 1000;
    double sums[FEATURES] = {0};
    double squares[FEATURES] = {0};
    Rng rng = rng_new(2);

    for (int deal = 0; deal < deals; deal++) {
        double drift[FEATURES] = {0};
        MahjongState sample;

        if (!scene_play(scene, deal, 2 + deal % 14)) {
            continue;
        }
        for (int i = 0; i < 12; i++) {
            chain_sample(&scene->chain, &rng, &sample);
        }
        add_features(&sample, 1, drift);
        add_features(&scene->state, -1, drift);
        for (int i = 0; i < FEATURES; i++) {
            sums[i] += drift[i];
            squares[i] += drift[i] * drift[i];
        }
    }
    for (int i = 0; i < FEATURES; i++) {
        g_test_message("drift in standard errors: %.2f", sums[i] / sqrt(squares[i]));
        g_assert_cmpfloat(fabs(sums[i]), <, 3.5 * sqrt(squares[i]));
    }
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/chain/samples-could-have-happened", test_samples_could_have_happened);
    g_test_add_func("/chain/samples-do-not-drift", test_samples_do_not_drift);
    return g_test_run();
}
