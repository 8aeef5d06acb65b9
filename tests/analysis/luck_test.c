/* Mahjong's luck has no bias that could sway a verdict, and intervals on adjusted results keep
 * their level. bench/luck is the long version, and tests/games/leduc checks the estimator exactly.
 */
#include <math.h>

#include "analysis/resampling.h"
#include "games/luck.h"
#include "games/registry.h"
#include "games/scoreboard.h"
#include "review/fitted_reference.h"
#include "review/luck.h"
#include "stats/sample.h"
#include "support/cli.h"
#include "support/files.h"
#include "support/members.h"

enum { RUNS = 300, DEALS = 600, ROLLOUTS = 8, MOST_ACTIONS = 4000, FEWEST_HANDS = 4 };

static void play_among_equals(Record *record, const SeatBrief *brief, Action *actions)
{
    const Simulator *simulator = record->game->simulator;
    const Policy policy = {brief->bot, brief->settings};
    g_autofree void *state = record_replay(record, 0, NULL, NULL);
    Rng unused = {0};

    for (SeatSet seats; (seats = simulator->to_act(state)) != 0;) {
        int seat = seat_set_first(seats);

        g_assert_cmpuint(record->action_count, <, MOST_ACTIONS);
        actions[record->action_count] = policy_choose(&policy, simulator, state, seat, &unused);
        simulator->apply(state, seat, actions[record->action_count++], NULL);
    }
}

/* Each seat in turn passes for an unknown player. Their real luck nearly cancels, as they share one
 * game, so the mean of what is measured shows a bias far sooner than separate games would. */
static void add_deal(const Record *record, const SeatBrief *bot, const FittedReference *reference,
                     Sample *luck, Sample *planted)
{
    int metrics = scoreboard_adjusted_count(record->game->scoreboard);
    double means[MAX_LUCK_METRICS] = {0};
    double forgiven = 0;

    for (int seat = 0; seat < MAX_SEATS; seat++) {
        ReviewSettings settings = {{*bot, *bot, *bot, *bot},
                                   .rollouts = ROLLOUTS,
                                   .seed = seed_mix(record->start.deal, seat)};
        g_autoptr(GArray) hands = g_array_new(FALSE, FALSE, sizeof(Luck));

        settings.seats[seat] = (SeatBrief){.reference = reference};
        luck_measure(record, &settings, hands);
        for (guint i = 0; i < hands->len; i++) {
            const Luck *hand = &g_array_index(hands, Luck, i);

            for (int metric = 0; metric < metrics; metric++) {
                means[metric] += hand->luck[metric][seat] / MAX_SEATS;
            }
            /* As if a hand that cost a place had been deserved. */
            forgiven += hand->luck[1][seat] * (hand->luck[1][seat] < 1) / MAX_SEATS;
        }
    }
    for (int metric = 0; metric < metrics; metric++) {
        sample_add(&luck[metric], means[metric]);
    }
    sample_add(planted, forgiven);
}

static void test_mean_luck_is_zero(void)
{
    const Game *game = registry_find("mahjong", NULL);
    const SeatBrief bot = {.bot = game_find_bot(game, "cautious", NULL)};
    g_autofree void *rules = game_new_rules(game, NULL, NULL);
    g_autofree FittedReference *fitted = fitted_reference_new(game->luck, NULL);
    Sample luck[MAX_LUCK_METRICS] = {0};
    Sample planted = {0};

    for (int deal = 0; deal < DEALS; deal++) {
        Action actions[MOST_ACTIONS];
        Record record = {game, rules, {.seed = 1, .deal = deal}, actions};

        play_among_equals(&record, &bot, actions);

        /* One reference is close to the player, and the other far from it. */
        add_deal(&record, &bot, deal % 3 != 0 ? fitted : NULL, luck, &planted);
        for (g_auto(RecordCursor) at = record_cursor(&record);
             deal == 0 && record_cursor_has_action(&at); record_cursor_advance(&at)) {
            fitted_reference_learn(fitted, &at, REVEAL_NONE);
        }
    }
    for (int i = 0; i < scoreboard_adjusted_count(game->scoreboard); i++) {
        const Metric *metric = &game->scoreboard->adjusted[i];
        double tolerance = 3 * sample_standard_error(&luck[i]);
        double per_game = metric->per.kind == TERM_GAME ? 1 : FEWEST_HANDS;

        g_test_message("%s: mean luck a game %g, tolerance %g", metric->name, luck[i].mean,
                       tolerance);
        g_assert_cmpfloat(fabs(luck[i].mean), <, tolerance);
        g_assert_cmpfloat(tolerance / per_game, <, metric->margin / 2);
    }
    g_assert_cmpfloat(fabs(planted.mean), >, 3 * sample_standard_error(&planted));
}

static void assert_level(const ReviewedPool *pool, PoolTrial trial)
{
    g_assert_cmpfloat(reviewed_pool_try(pool, trial).missed, <=,
                      0.05 + 2 * sqrt(0.05 * 0.95 / RUNS));
}

static void assert_verdicts_hold(void)
{
    g_autoptr(ReviewedPool) pool = reviewed_pool_read("run.db");

    assert_level(pool, (PoolTrial){"adjusted_points_per_hand", 100, 100, RUNS, true});
    assert_level(pool, (PoolTrial){"adjusted_placement", 60, 160, RUNS, false});
    assert_level(pool, (PoolTrial){"adjusted_placement", 8, 8, RUNS, .single_games = true});
    assert_level(pool, (PoolTrial){"adjusted_points_per_hand", 12, 12, RUNS, .single_games = true,
                                   .twins = true});
    reviewed_pool_mirror(pool);
    assert_level(pool, (PoolTrial){"adjusted_placement", 120, 120, RUNS, false});
}

static void test_real_games(void)
{
    scratch_enter();
    scratch_write("x.yaml",
                  "game: mahjong\nplayers: {p: {bot: cautious, slips: 0.3}, c: cautious}");

    expect_magure(0, NULL, "run x.yaml --games 160 --out run.db");

    g_autoptr(json_t) report = magure_json("review run.db --rollouts 12 --no-grades --format json");
    g_assert_cmpfloat(json_number_value(member(report, "players.0.placement.variance_ratio")), >,
                      1.5);
    assert_verdicts_hold();
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/luck/mean-is-zero", test_mean_luck_is_zero);
    g_test_add_func("/luck/real-games", test_real_games);
    return g_test_run();
}
