/* The reference learns a player's habits, and the forecast knows the players at its table. */
#include <math.h>

#include "games/mahjong/bots/bots.h"
#include "games/mahjong/expert/expert.h"
#include "games/mahjong/game.h"
#include "games/registry.h"
#include "review/fitted_reference.h"
#include "review/rollouts.h"
#include "stats/sample.h"
#include "support/files.h"

enum { MOST_ACTIONS = 4000, LESSONS = 8 };

typedef struct {
    Record record;
    Action actions[MOST_ACTIONS];
} Played;

static const Policy cautious = {&mahjong_cautious_bot};

/* The others are `cautious`. Returns the player's placement, in seat 0. */
static double play(Played *played, const void *rules, const Policy *player, int deal)
{
    Record *record = &played->record;
    MahjongState state;
    Rng rng = rng_new(deal);

    *record =
        (Record){registry_find("mahjong", NULL), rules, {.seed = 3, .deal = deal}, played->actions};
    mahjong_simulator.start(&state, rules, &record->start, NULL);
    while (state.to_act != 0) {
        int seat = seat_set_first(state.to_act);
        Action action =
            policy_choose(seat == 0 ? player : &cautious, &mahjong_simulator, &state, seat, &rng);

        played->actions[record->action_count++] = action;
        mahjong_simulator.apply(&state, seat, action, NULL);
    }
    return table_placement(&state.table, 0);
}

static Action never_call(G_GNUC_UNUSED const void *unused, const Choice *choice, Rng *rng)
{
    return table_has_offer(choice->view.public_part)
               ? choice_win(choice)
               : mahjong_cautious_bot.choose(NULL, choice, rng);
}

static Action pick_first(G_GNUC_UNUSED const void *unused, const Choice *choice,
                         G_GNUC_UNUSED Rng *rng)
{
    return choice->legal[0];
}

typedef struct {
    const char *name;
    const Bot *bot;
    double least_agreement; /* once it has learned */
} Pupil;

static const Pupil pupils[] = {
    {"never-calls", &(const Bot){.choose = never_call}, 0.9},
    {"never-folds", &mahjong_greedy_bot, 0.9},
    {"discards-the-draw", &mahjong_tsumogiri_bot, 0.9},
    {"picks-first", &(const Bot){.choose = pick_first}, 0.65},
};

static double learn_games(FittedReference *fitted, const Policy *player, int first_deal)
{
    g_autofree void *rules = game_new_rules(registry_find("mahjong", NULL), NULL, NULL);
    const FittedReference before = *fitted;
    Played played;

    for (int deal = first_deal; deal < first_deal + LESSONS; deal++) {
        play(&played, rules, player, deal);
        for (g_auto(RecordCursor) at = record_cursor(&played.record); record_cursor_has_action(&at);
             record_cursor_advance(&at)) {
            if (at.seat == 0) {
                fitted_reference_learn(fitted, &at, REVEAL_NONE);
            }
        }
    }
    return (double)(fitted->foreseen - before.foreseen) / (fitted->decisions - before.decisions);
}

static void test_learns(gconstpointer data)
{
    const Pupil *pupil = data;
    g_autofree FittedReference *fitted = fitted_reference_new(&mahjong_luck, NULL);
    double at_first = learn_games(fitted, &(Policy){pupil->bot}, 0);
    double later = learn_games(fitted, &(Policy){pupil->bot}, LESSONS);

    g_test_message("agreement %.2f, then %.2f", at_first, later);
    g_assert_cmpfloat(later, >, at_first);
    g_assert_cmpfloat(later, >, pupil->least_agreement);
}

/* A forecast from the scores alone would say 2.5. */
static void test_forecast_knows_a_weak_player(void)
{
    enum { GAMES = 1500, PRACTICE = 1000 };
    const Forecaster *forecaster = mahjong_luck.forecaster;
    const Policy policies[] = {{&mahjong_tsumogiri_bot}, cautious, cautious, cautious};
    g_autofree void *rules = game_new_rules(registry_find("mahjong", NULL), NULL, NULL);
    Sample placements = {};
    Worth worth = {};
    Rng rng = rng_new(1);
    Played played;

    for (int deal = 0; deal < GAMES; deal++) {
        sample_add(&placements, play(&played, rules, policies, deal));
    }

    g_autofree void *start = record_replay(&played.record, 0, NULL, NULL);
    g_autofree void *practice = forecaster->practise(start, policies, PRACTICE, &rng);
    forecaster->forecast(practice, start, 10 * GAMES, 1, &worth);
    g_assert_cmpfloat(placements.mean, >, 3.2);
    g_assert_cmpfloat_with_epsilon(worth.of[WORTH_PLACEMENT][0], placements.mean, 0.06);
}

static void test_a_slow_bot_plays_itself_only_among_bots(void)
{
    const SeatBrief field = {.bot = cautious.bot};
    ReviewSettings settings = {{{.bot = &mahjong_expert_bot}, field, field, field}};
    g_autofree void *rules = game_new_rules(registry_find("mahjong", NULL), NULL, NULL);
    Played played;

    play(&played, rules, &(Policy){&mahjong_expert_bot}, 0);
    g_assert_cmphex(rollouts_known_seats(&played.record, &settings), ==, 0b1111);
    settings.seats[3].bot = NULL;
    g_assert_cmphex(rollouts_known_seats(&played.record, &settings), ==, 0b0110);
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    add_test_rows("/mahjong/reference/learns", pupils, test_learns);
    g_test_add_func("/mahjong/forecast/knows-a-weak-player", test_forecast_knows_a_weak_player);
    g_test_add_func("/mahjong/reference/slow-bot", test_a_slow_bot_plays_itself_only_among_bots);
    return g_test_run();
}
