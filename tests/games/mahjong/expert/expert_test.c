/* The expert over whole games: what it may see, what it foresees, and how well it plays. */
#include "games/mahjong/bots/bots.h"
#include "games/mahjong/bots/lapses.h"
#include "games/mahjong/bots/safety.h"
#include "games/mahjong/expert/expert.h"
#include "games/mahjong/self_play.h"
#include "games/record.h"

typedef void Check(const MahjongState *state, const Choice *choice, void *context);

/* Calls `check` before every action of some games, half of them with many random discards. */
static void at_every_turn(int games, Reveal reveal, Check *check, void *context)
{
    g_autofree MahjongRules *rules = game_new_rules(&mahjong_game, NULL, NULL);
    Rng rng = rng_new(1);

    for (int deal = 0; deal < games; deal++) {
        Lapses lapses = {.blunders = deal % 2 * 0.05};
        MahjongState state;

        mahjong_simulator.start(&state, rules, &(Start){.seed = 5, .deal = deal}, NULL);
        while (state.to_act != 0) {
            int seat = seat_set_first(state.to_act);
            Choice choice;

            choice_init(&choice, &mahjong_simulator, &state, seat, reveal);
            check(&state, &choice, context);
            choice_init(&choice, &mahjong_simulator, &state, seat, REVEAL_NONE);
            mahjong_simulator.apply(&state, seat,
                                    mahjong_expert_quick_bot.choose(&lapses, &choice, &rng), NULL);
        }
    }
}

static void assert_same_opinions(const ExpertOpinion *a, const ExpertOpinion *b)
{
    g_assert_cmpint(a->count, ==, b->count);
    g_assert_cmpint(a->chosen, ==, b->chosen);
    for (int i = 0; i < a->count; i++) {
        g_assert_cmpfloat(a->options[i].score, ==, b->options[i].score);
        g_assert_cmpfloat(a->options[i].points, ==, b->options[i].points);
        g_assert_cmpfloat(a->options[i].placement, ==, b->options[i].placement);
        g_assert_cmpfloat(a->options[i].deal_in_chance, ==, b->options[i].deal_in_chance);
        g_assert_cmpfloat(a->options[i].solo.worth, ==, b->options[i].solo.worth);
    }
}

static void check_hidden_tiles(const MahjongState *state, const Choice *choice, void *rng)
{
    MahjongState shuffled = *state;
    ExpertOpinion before;
    ExpertOpinion after;
    Choice other;

    mahjong_simulator.shuffle_hidden(&shuffled, choice->view.seat, rng);
    choice_init(&other, &mahjong_simulator, &shuffled, choice->view.seat, REVEAL_NONE);
    expert_consider(choice, &before);
    expert_consider(&other, &after);
    assert_same_opinions(&before, &after);
    g_assert_cmpint(expert_quick_choose(choice), ==, expert_quick_choose(&other));
}

static void test_hidden_tiles_change_nothing(void)
{
    Rng rng = rng_new(2);

    at_every_turn(3, REVEAL_NONE, check_hidden_tiles, &rng);
}

static void check_scalar_path(G_GNUC_UNUSED const MahjongState *state, const Choice *choice,
                              void *networks)
{
    ExpertOpinion usual;
    ExpertOpinion scalar;

    expert_consider(choice, &usual);
    expert_consider_with(networks, choice, &scalar);
    assert_same_opinions(&usual, &scalar);
}

static void test_scalar_path_agrees(void)
{
    ExpertNetworks networks = *expert_networks();

    for (int i = 0; i < NETWORKS; i++) {
        networks.of[i].vectors = false;
    }
    at_every_turn(1, REVEAL_NONE, check_scalar_path, &networks);
}

static void check_opinion(G_GNUC_UNUSED const MahjongState *state, const Choice *choice,
                          G_GNUC_UNUSED void *context)
{
    ExpertOpinion opinion;

    expert_consider(choice, &opinion);
    g_assert_cmpint(opinion.count, ==, choice->legal_count);
    g_assert_cmpint(opinion.options[opinion.chosen].action, ==, expert_choose(choice));
    for (int i = 0; i < opinion.count; i++) {
        const ExpertOption *option = &opinion.options[i];

        g_assert_cmpint(option->action, ==, choice->legal[i]);
        g_assert_cmpfloat(option->score, <=, opinion.options[opinion.chosen].score);
        g_assert_cmpfloat_with_epsilon(option->placement, 2.5, 1.5001);
        g_assert_cmpfloat_with_epsilon(option->deal_in_chance, 0.5, 0.5001);
        g_assert_cmpfloat(option->solo.win, <=, option->solo.tenpai + 1e-6);
        g_assert_true((option->shanten == -1) == action_is_win(option->action));
    }
}

static void test_opinion_covers_every_action(void)
{
    at_every_turn(6, REVEAL_NONE, check_opinion, NULL);
}

static void check_shown_hands(G_GNUC_UNUSED const MahjongState *state, const Choice *choice,
                              void *dangers)
{
    Action action = expert_choose(choice);
    KindSet rons = 0;
    KindSet discards = 0;

    for (int steps = 1; steps < MAHJONG_SEATS; steps++) {
        rons |= safety_ron_kinds(&choice->view, seat_after(choice->view.seat, steps));
    }
    for (int i = 0; i < choice->legal_count && action_is_discard(choice->legal[i]); i++) {
        discards |= kind_bit(tile_kind(action_tile(choice->legal[i])));
    }
    if ((discards & rons) != 0 && (discards & ~rons) != 0 && action_is_discard(action)) {
        g_assert_false(kinds_have(rons, tile_kind(action_tile(action))));
        ++*(int *)dangers;
    }
}

static void test_shown_hands_are_not_fed(void)
{
    int dangers = 0;

    at_every_turn(6, REVEAL_HANDS, check_shown_hands, &dangers);
    g_assert_cmpint(dangers, >, 100);
}

/* Of the forecasts below and above a threshold. */
typedef struct {
    double foreseen[2], happened[2];
} Tally;

static void tally_add(Tally *tally, double threshold, double chance, bool happened)
{
    tally->foreseen[chance > threshold] += chance;
    tally->happened[chance > threshold] += happened;
}

static void check_estimates(const MahjongState *state, const Choice *choice, void *context)
{
    Tally *tallies = context;
    int seat = seat_after(choice->view.seat, 2);
    KindSet waits = state->hands[seat].waits;
    OpponentEstimate estimate;

    expert_estimate_opponent(&choice->view, seat, &estimate);
    if (state->table.seats[seat].riichi == 0) {
        tally_add(&tallies[0], 0.3, estimate.shanten[0], waits != 0);
    }
    for (int kind = 0; waits != 0 && kind < KINDS; kind++) {
        tally_add(&tallies[1], 0.1, estimate.waits[kind], kinds_have(waits, kind));
    }
}

static void test_estimates_are_calibrated(void)
{
    Tally tallies[2] = {};

    at_every_turn(300, REVEAL_NONE, check_estimates, tallies);
    for (int i = 0; i < 4; i++) {
        const Tally *tally = &tallies[i / 2];

        g_assert_cmpfloat_with_epsilon(tally->happened[i % 2] / tally->foreseen[i % 2], 1, 0.2);
    }
}

typedef struct {
    const char *name;
    const Bot *bot;
    Reveal reveal;
    int games;
    double worst_placement;
} Match;

static const Match matches[] = {
    {"expert", &mahjong_expert_bot, REVEAL_NONE, 1200, 2.45},
    {"quick", &mahjong_expert_quick_bot, REVEAL_NONE, 2400, 2.48},
    {"quick-with-wall", &mahjong_expert_quick_bot, REVEAL_ALL, 200, 2},
};

static void test_beats_cautious(gconstpointer data)
{
    const Match *match = data;
    g_autofree MahjongRules *rules = game_new_rules(&mahjong_game, NULL, NULL);
    Rng rng = rng_new(3);
    double placements = 0;

    for (int game = 0; game < match->games; game++) {
        int own = game % MAHJONG_SEATS;
        MahjongState state;

        mahjong_simulator.start(&state, rules, &(Start){.seed = 6, .deal = game / 4}, NULL);
        while (state.to_act != 0) {
            int seat = seat_set_first(state.to_act);
            const Bot *bot = seat == own ? match->bot : &mahjong_cautious_bot;
            Choice choice;

            choice_init(&choice, &mahjong_simulator, &state, seat,
                        seat == own ? match->reveal : REVEAL_NONE);

            Action action =
                choice.legal_count > 1 ? bot->choose(NULL, &choice, &rng) : choice.legal[0];
            g_assert_true(choice_allows(&choice, action));
            mahjong_simulator.apply(&state, seat, action, NULL);
        }
        placements += table_placement(&state.table, own);
    }
    g_test_message("placement %.3f", placements / match->games);
    g_assert_cmpfloat(placements / match->games, <, match->worst_placement);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/expert/hidden-tiles-change-nothing", test_hidden_tiles_change_nothing);
    g_test_add_func("/expert/scalar-path-agrees", test_scalar_path_agrees);
    g_test_add_func("/expert/opinion-covers-every-action", test_opinion_covers_every_action);
    g_test_add_func("/expert/shown-hands-are-not-fed", test_shown_hands_are_not_fed);
    g_test_add_func("/expert/estimates-are-calibrated", test_estimates_are_calibrated);
    for (size_t i = 0; i < G_N_ELEMENTS(matches); i++) {
        g_autofree char *path = g_strconcat("/expert/beats-cautious/", matches[i].name, NULL);

        g_test_add_data_func(path, &matches[i], test_beats_cautious);
    }
    return g_test_run();
}
