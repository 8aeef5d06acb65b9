/* `magure rate`, and the sets and curves that it ships with. */
#include <math.h>

#include "games/registry.h"
#include "probe/rating_scale.h"
#include "probe/rating_set.h"
#include "run/paid_run.h"
#include "support/members.h"

typedef struct {
    const char *name;
} RatedGame;

static const RatedGame games[] = {{"othello"}, {"mahjong"}};

/* If this fails after a change to a judge or a bot, build the set again with tools/rating/build. */
static void test_the_set_is_whole(gconstpointer data)
{
    const Game *game = registry_find(((const RatedGame *)data)->name, NULL);
    g_autoptr(GPtrArray) shipped =
        rating_set_positions(game, RATING_STANDARD_SEED, RATING_USUAL_COUNT, 1);
    g_autoptr(GPtrArray) drawn = rating_set_draw(game, RATING_STANDARD_SEED, 8, 2);
    Sample weights = {};

    g_assert_nonnull(rating_scale_find(game));
    for (int i = 0; i < RATING_USUAL_COUNT; i++) {
        const Position *position = shipped->pdata[i];
        Choice choice;
        g_autofree void *state = position_open(position_record(position), REVEAL_NONE, &choice);
        Valuation valuation;

        g_assert_nonnull(state);
        g_assert_true(valuation_read(game, rating_set_values(i, position), &choice, &valuation));
        for (int move = 0; move < choice.legal_count; move++) {
            g_assert_nonnull(valuation_find_named(game, &valuation, &choice, choice.legal[move]));
        }
        sample_add(&weights, position->weight);
    }
    g_assert_cmpfloat_with_epsilon(weights.mean, 1, 3 * sample_standard_error(&weights));
    for (guint i = 0; i < drawn->len; i++) {
        g_assert_true(position_equal(drawn->pdata[i], shipped->pdata[i]));
    }
}

/* Their true ratings come from real games, by other means than the set and the curve. */
static void test_the_ladder_is_rated_as_it_plays(gconstpointer data)
{
    const Game *game = registry_find(((const RatedGame *)data)->name, NULL);
    g_autoptr(json_t) recipe = rating_file_read(game, "recipe.json");
    g_autoptr(json_t) experiment = json_pack("{ss s{}}", "game", game->name, "players");
    const json_t *ladder = member(recipe, "ladder");
    size_t misses = 0;
    size_t i;
    const json_t *rung;

    json_array_foreach (ladder, i, rung) {
        g_autofree char *name = g_strdup_printf("rung%zu", i);

        json_object_set(member(experiment, "players"), name, member(rung, "bot"));
    }
    scratch_enter();
    g_assert_cmpint(json_dump_file(experiment, "ladder.yaml", JSON_INDENT(1)), ==, 0);

    g_autoptr(json_t) report = magure_json("rate ladder.yaml --format json");
    json_array_foreach (ladder, i, rung) {
        const json_t *player = json_array_get(member(report, "players"), i);

        assert_member_number(player, "answers", RATING_USUAL_COUNT);
        misses += member_number(rung, "rating") < member_number(player, "rating.interval.0") ||
                  member_number(rung, "rating") > member_number(player, "rating.interval.1");
    }
    g_assert_cmpuint(misses, <=, 1);
}

static void test_a_rating_stands_by_itself(void)
{
    scratch_enter();

    g_autoptr(json_t) alone = magure_json("rate othello greedy --count 200 --format json");
    expect_magure(0, NULL, "rate othello search greedy --count 50 --out both.db");

    g_autoptr(json_t) both =
        magure_json("rate othello search greedy --count 200 --out both.db --format json");
    g_autoptr(json_t) grown = magure_json("rate othello search greedy --out both.db --format json");
    g_autoptr(json_t) whole = magure_json("rate othello search greedy --format json");

    g_assert_true(json_equal(member(grown, "comparisons"), member(whole, "comparisons")));
    g_assert_true(json_equal(member(alone, "players.0.rating"), member(both, "players.1.rating")));
    assert_member_text(both, "ranking.0.name", "search");
    assert_member_text(both, "comparisons.0.strength", "stronger");
    assert_contains(json_string_value(member(both, "summary")), "search is best");

    double shares = 0;
    for (size_t i = 0; i < json_array_size(member(alone, "players.0.kinds")); i++) {
        shares += member_number(json_array_get(member(alone, "players.0.kinds"), i), "share");
    }
    g_assert_cmpfloat_with_epsilon(shares, 1, 1e-9);
}

/* Really greedy is the stronger, by 80, although it loses more. */
static void test_habits_count_beside_loss(void)
{
    scratch_enter();

    g_autoptr(json_t) report = magure_json("rate othello random greedy --format json");
    assert_member_text(report, "comparisons.0.verdict", "better");
    assert_member_text(report, "comparisons.0.strength", "undecided");
    assert_member_text(report, "ranking.0.name", "greedy");
    assert_member_number(report, "ranking.1.rank_interval.0", 1);
    g_assert_cmpfloat(member_number(report, "comparisons.0.rating_lead"), <, 0);
    assert_contains(json_string_value(member(report, "summary")),
                    "greedy leads, although it loses more in a decision than random");

    g_autoptr(json_t) few = magure_json("rate othello greedy --count 100 --format json");
    g_assert_true(json_is_null(member(few, "players.0.habit_correction")));
}

/* In 4,000 real games against `cautious`, greedy places 2.86. Its loss alone would say 2.97. */
static void test_habits_correct_a_placement(void)
{
    scratch_enter();

    g_autoptr(json_t) alone = magure_json("rate mahjong greedy --format json");
    g_autoptr(json_t) both = magure_json("rate mahjong cautious greedy --format json");
    const json_t *placement = member(alone, "players.0.expected_placement");

    g_assert_cmpfloat_with_epsilon(member_number(placement, "mean"), 2.86, 0.07);
    g_assert_cmpfloat(member_number(placement, "interval.1") -
                          member_number(placement, "interval.0"),
                      <, 2 * 0.16);
    g_assert_cmpfloat(member_number(alone, "players.0.habit_correction"), >, 0);
    g_assert_true(json_equal(placement, member(both, "players.1.expected_placement")));
    g_assert_true(json_equal(member(alone, "players.0.rating"), member(both, "players.1.rating")));
}

static void test_an_imitation_is_kept_while_the_answers_stay(void)
{
    scratch_enter();

    g_autoptr(json_t) first = magure_json("rate othello greedy --count 200 -o r.db --format json");
    double correction = member_number(first, "players.0.habit_correction");

    g_free(run_file_query("r.db", "UPDATE imitations SET rating = rating + 100"));

    g_autoptr(json_t) kept = magure_json("report r.db --no-positions --format json");
    g_assert_cmpfloat_with_epsilon(member_number(kept, "players.0.habit_correction"),
                                   correction + 100, 1e-6);
    g_assert_null(json_object_get(kept, "positions"));

    g_autoptr(json_t) grown = magure_json("rate othello greedy --count 201 -o r.db --format json");
    run_file_assert("r.db", "SELECT count(*) FROM imitations", "2");
    g_free(run_file_query("r.db", "DELETE FROM imitations"));

    g_autoptr(json_t) afresh = magure_json("report r.db --format json");
    g_assert_true(json_equal(member(grown, "players"), member(afresh, "players")));
}

/* Nearly all their answers tie, so the interval must leave room for a large loss yet unseen. */
static void test_equal_players_take_time_to_be_equivalent(void)
{
    scratch_enter();
    scratch_write("twins.yaml", "{game: othello, stop: decided, players: {a: greedy, b: greedy}}");

    g_autoptr(json_t) few = magure_json("rate twins.yaml --count 100 --out few.db --format json");
    assert_member_text(few, "comparisons.0.verdict", "undecided");
    g_assert_cmpfloat(member_number(few, "comparisons.0.intervals.difference.1"), >, 1);

    g_autoptr(json_t) all = magure_json("rate twins.yaml --count 1050 --format json");
    assert_member_text(all, "comparisons.0.verdict", "equivalent");
    assert_contains(json_string_value(member(all, "summary")), "a leads. Equivalent to it: b.");
}

static void test_a_fresh_set_is_another(void)
{
    scratch_enter();

    g_autoptr(json_t) standard = magure_json("rate othello greedy --count 3 --format json");
    g_autoptr(json_t) fresh = magure_json("rate othello greedy --count 3 --seed 7 --format json");

    g_assert_true(json_is_false(member(fresh, "rating_set.standard")));
    g_assert_true(json_is_true(member(fresh, "complete")));
    g_assert_true(json_is_null(member(fresh, "players.0.rating.mean")));
    g_assert_false(
        json_equal(member(fresh, "positions.0.state"), member(standard, "positions.0.state")));
    expect_magure(2, "standard rating set 1 -> rating set 1 with --seed 7",
                  "rate othello greedy --count 3 --seed 7 --out othello-greedy.rating.db");
    expect_magure(2, "other positions",
                  "compare othello-greedy.rating.db othello-greedy.seed-7.rating.db");
    expect_magure(2, "holds a rating", "probe othello greedy --out othello-greedy.rating.db");
}

static void test_an_invalid_answer_is_rated_as_the_default_move(void)
{
    g_autoptr(Mock) mock = paid_run_prepare((MockSettings){.illegal_share = 0.5});
    g_autoptr(json_t) report = magure_json("rate run.yaml --count 40 --anyway --format json");
    g_autoptr(Outcome) text = magure("report run.rating.db");
    double total = 0;
    int defaults = 0;
    size_t i;
    const json_t *position;

    json_array_foreach (member(report, "positions"), i, position) {
        total += member_number(position, "weight") * member_number(position, "answers.0.loss");
        defaults += json_is_true(member(position, "answers.0.defaulted"));
    }
    g_assert_cmpint(defaults, >, 0);
    assert_member_number(report, "players.0.forfeits", defaults);
    assert_member_number(report, "players.0.loss", total / 40);
    assert_member_number(report, "players.0.calls", mock_counters(mock).calls);
    g_assert_cmpfloat(member_number(report, "players.0.forfeited_game_rate"), >, 0.4);
    assert_contains(text->out, "would forfeit");
}

static void test_plan_prices_it(void)
{
    g_autoptr(Mock) mock = paid_run_prepare((MockSettings){});
    g_autoptr(json_t) plan = magure_json("plan run.yaml --rate --count 300 --format json");
    g_autoptr(Outcome) text = magure("plan run.yaml --rate");

    assert_member_number(plan, "calls.likely", 300);
    assert_contains(text->out, "a rating on 1,000 positions");
    g_assert_cmpint(mock_counters(mock).calls, ==, 0);
}

static void test_a_pilot_prices_the_rest(void)
{
    G_GNUC_UNUSED g_autoptr(Mock) mock = paid_run_prepare((MockSettings){});
    g_autoptr(json_t) pilot = magure_json("rate run.yaml --count 10 --format json");
    g_autoptr(json_t) plan =
        magure_json("plan run.yaml --rate --count 110 --from run.rating.db --format json");
    double rest = 10 * member_number(pilot, "cost_usd");

    assert_member_number(plan, "remaining.calls.likely", 100);
    g_assert_cmpfloat(rest, >, 0);
    g_assert_cmpfloat_with_epsilon(member_number(plan, "remaining.cost_usd.likely"), rest,
                                   rest / 10);
    expect_magure(0, NULL, "run othello greedy random --games 2 --out games.db");
    expect_magure(2, "holds games", "plan run.yaml --rate --from games.db");
}

static void test_few_positions_are_explained(void)
{
    scratch_enter();

    g_autoptr(Outcome) one = magure("rate othello greedy random --count 1 --out one.db");
    g_autoptr(Outcome) compared = magure("compare one.db one.db");
    assert_contains(one->out, "Answers that chose it: ");
    assert_contains(compared->out, "greedy (new) has no rating");
}

static void test_stronger_only_beyond_the_miss(void)
{
    const LossCurve curve = {2, {{0, 1000, 50, 35}, {10, 0, 50, 35}}, {-INFINITY, INFINITY}};
    const ClusterMean loss = {1, 5, {3.8, 5}};
    const ClusterMean gap = {1, -0.7, {-0.71, -0.69}};
    ClusterMean forecast = loss_curve_forecast(&curve, loss, NAN);
    ClusterMean with_habits = loss_curve_forecast(&curve, loss, -200);

    g_assert_cmpfloat_with_epsilon(forecast.value, 500, 1e-9);
    g_assert_cmpfloat_with_epsilon(forecast.interval.low, 450, 1e-9);
    g_assert_cmpfloat_with_epsilon(forecast.interval.high, 630, 1e-9);
    g_assert_cmpfloat_with_epsilon(with_habits.interval.low, 265, 1e-9);
    g_assert_cmpfloat_with_epsilon(with_habits.interval.high, 425, 1e-9);
    g_assert_cmpfloat(loss_curve_lead(&curve, 5, gap, NAN).interval.low, <, 0);
    g_assert_cmpfloat(loss_curve_lead(&curve, 5, gap, 0).interval.low, >, 0);
    g_assert_cmpfloat(loss_curve_lead(&curve, 5, gap, -130).interval.high, <, 0);
    g_assert_cmpfloat(
        loss_curve_lead(&curve, 5, (ClusterMean){1, -1, {-1.8, -0.2}}, NAN).interval.low, <, 0);
}

static void test_habits_keep_within_the_limits(void)
{
    const LossCurve curve = {2, {{0, 2, 0.2, 0.1}, {10, 3.9, 0.2, 0.1}}, {1, 4}};
    ClusterMean forecast = loss_curve_forecast(&curve, (ClusterMean){1, 10, {9, 11}}, 0.2);

    g_assert_cmpfloat(forecast.value, ==, 4);
    g_assert_cmpfloat(forecast.interval.high, ==, 4);
    g_assert_cmpfloat(forecast.interval.low, <, 4);
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    add_test_rows("/rating/set", games, test_the_set_is_whole);
    add_test_rows("/rating/ladder", games, test_the_ladder_is_rated_as_it_plays);
    g_test_add_func("/rating/stands-by-itself", test_a_rating_stands_by_itself);
    g_test_add_func("/rating/loss-and-strength", test_habits_count_beside_loss);
    g_test_add_func("/rating/habits-in-mahjong", test_habits_correct_a_placement);
    g_test_add_func("/rating/kept-imitation", test_an_imitation_is_kept_while_the_answers_stay);
    g_test_add_func("/rating/equal-players", test_equal_players_take_time_to_be_equivalent);
    g_test_add_func("/rating/fresh-set", test_a_fresh_set_is_another);
    g_test_add_func("/rating/invalid-answers", test_an_invalid_answer_is_rated_as_the_default_move);
    g_test_add_func("/rating/plan", test_plan_prices_it);
    g_test_add_func("/rating/stronger", test_stronger_only_beyond_the_miss);
    g_test_add_func("/rating/limits", test_habits_keep_within_the_limits);
    g_test_add_func("/rating/pilot", test_a_pilot_prices_the_rest);
    g_test_add_func("/rating/few-positions", test_few_positions_are_explained);
    return g_test_run();
}
