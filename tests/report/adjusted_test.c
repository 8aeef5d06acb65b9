#include <math.h>

#include "games/mahjong/tallies.h"
#include "report/staged.h"
#include "support/cli.h"
#include "support/files.h"

#define DUEL "game: mahjong\ngames: 400\nplayers: {a: greedy, b: random}\n"
#define ADJUSTED DUEL "primary: adjusted_placement\n"

enum { POINTS, PLACEMENT };

/* Player 0 places at random, and then one better a fifth of the time if it can. `share` of the
 * chance part is measured as luck, with an error of up to `noise`. */
static bool play(const ScheduledGame *scheduled, GameResult *result, double share, double noise)
{
    Rng rng = rng_new(scheduled->id);
    int drawn = 1 + (int)rng_below(&rng, 4);
    int placement = drawn - (drawn > 1 && rng_below(&rng, 5) == 0);
    double luck = share * (drawn - 2.5) + noise * (2 * rng_real(&rng) - 1);

    for (int seat = 0, next = 1; seat < MAX_SEATS; seat++) {
        int32_t *counts = result->tallies.counts[seat];
        bool own = scheduled->players[seat] == 0;

        next += next == placement;
        counts[TALLY_PLACEMENT] = own ? placement : next++;
        counts[MAHJONG_HANDS] = 5;
        counts[MAHJONG_NET_POINTS] = 15000 - 6000 * counts[TALLY_PLACEMENT];
        result->luck[PLACEMENT][seat] = own ? luck : -luck / 3;
        result->luck[POINTS][seat] = -6000 * result->luck[PLACEMENT][seat];
    }
    result->reviewed = result->has_luck = true;
    return true;
}

static bool measured(const ScheduledGame *scheduled, GameResult *result)
{
    return play(scheduled, result, 1, 0);
}

static bool mismeasured(const ScheduledGame *scheduled, GameResult *result)
{
    return play(scheduled, result, 0, 2);
}

static bool unreviewed(const ScheduledGame *scheduled, GameResult *result)
{
    measured(scheduled, result);
    result->reviewed = false;
    return true;
}

static bool one_unreviewed(const ScheduledGame *scheduled, GameResult *result)
{
    return (scheduled->id == 202 ? unreviewed : measured)(scheduled, result);
}

static bool first_half(const ScheduledGame *scheduled, GameResult *result)
{
    return scheduled->id <= 200 && measured(scheduled, result);
}

static bool unmeasurable(const ScheduledGame *scheduled, GameResult *result)
{
    measured(scheduled, result);
    result->has_luck = false;
    return true;
}

static json_t *report_on(const char *path, const char *experiment, Outcomes outcomes)
{
    scratch_enter();
    stage_play(stage_open(path, experiment, NULL), outcomes, NULL);
    return magure_json("report %s --format json", path);
}

static void assert_says(const char *arguments, const char *part)
{
    g_autofree char *text = printed_words(arguments);

    assert_contains(text, part);
}

static void test_luck_is_taken_out(void)
{
    g_autoptr(json_t) report = report_on("run.db", ADJUSTED, measured);
    const json_t *figures = member(report, "players.0.placement");
    double gain = pow(member_number(figures, "raw.se") / member_number(figures, "adjusted.se"), 2);

    g_assert_cmpfloat_with_epsilon(member_number(figures, "adjusted.mean"), 2.35, 0.05);
    g_assert_cmpfloat_with_epsilon(member_number(report, "players.0.points_per_hand.adjusted.mean"),
                                   180, 60);
    g_assert_cmpfloat(gain, >, 6);
    assert_member_number(figures, "variance_ratio", gain);
    assert_member_number(figures, "worth_games", round(400 * gain));
    assert_member_text(report, "comparisons.0.metric", "adjusted_placement");
    assert_member_text(report, "comparisons.0.verdict", "better");
    assert_member_number(report, "comparisons.0.raw.a_mean", member_number(figures, "raw.mean"));
    assert_says("report run.db --all", "That is with luck taken out; raw, it is");
    assert_says("report run.db --all --language ja", "運を除いた成績");
}

static void test_useless_luck_does_no_harm(void)
{
    g_autoptr(json_t) report = report_on("run.db", DUEL, mismeasured);

    g_assert_cmpfloat(member_number(report, "players.0.placement.variance_ratio"), >, 0.95);
}

static bool always_last(const ScheduledGame *scheduled, GameResult *result)
{
    mismeasured(scheduled, result);
    for (int seat = 0, next = 1; seat < MAX_SEATS; seat++) {
        result->tallies.counts[seat][TALLY_PLACEMENT] = scheduled->players[seat] == 0 ? 4 : next++;
    }
    return true;
}

/* A speck of luck breaks the ties, but must not hide that an upset may have gone unseen. */
static void test_a_sweep_keeps_its_doubt(void)
{
    g_autoptr(json_t) report = report_on("run.db", ADJUSTED, always_last);
    const json_t *adjusted = member(report, "players.0.placement.adjusted");

    g_assert_cmpfloat(member_number(adjusted, "interval.0"), <, 3.95);
    g_assert_cmpfloat(member_number(adjusted, "interval.1"), <=,
                      fmax(4, member_number(adjusted, "mean")));
}

/* The two play alike, so every block ties; only the rollouts' noise differs. */
static bool played_alike(const ScheduledGame *scheduled, GameResult *result)
{
    Rng rng = rng_new(scheduled->id);

    for (int seat = 0; seat < MAX_SEATS; seat++) {
        int32_t *counts = result->tallies.counts[seat];

        counts[TALLY_PLACEMENT] = seat + 1;
        counts[MAHJONG_HANDS] = 5;
        counts[MAHJONG_NET_POINTS] = 9000 - 6000 * seat;
        result->luck[POINTS][seat] = counts[MAHJONG_NET_POINTS] + 100 * (rng_real(&rng) - 0.5);
    }
    result->reviewed = result->has_luck = true;
    return true;
}

static double width_of(const json_t *figure)
{
    return member_number(figure, "interval.1") - member_number(figure, "interval.0");
}

static void test_noise_does_not_hide_ties(gconstpointer experiment)
{
    g_autoptr(json_t) report = report_on("run.db", experiment, played_alike);
    const json_t *own = member(report, "players.0.points_per_hand");
    int found = 0;
    size_t i;
    const json_t *entry;

    g_assert_cmpfloat(width_of(member(own, "adjusted")), >, 0.99 * width_of(member(own, "raw")));
    json_array_foreach (member(report, "comparisons"), i, entry) {
        if (g_str_equal(json_string_value(member(entry, "metric")), "adjusted_points_per_hand")) {
            g_assert_cmpfloat(width_of(entry), >, 1000);
            found++;
        }
    }
    g_assert_cmpint(found, ==, 1);
}

/* The share of luck that is taken out of a run of one block. */
static double first_share(const char *path, const char *experiment)
{
    stage_play(stage_open(path, experiment, NULL), measured, NULL);

    g_autoptr(json_t) report = magure_json("report %s --format json", path);
    const json_t *placement = member(report, "players.0.placement");
    double luck = 0;

    for (int id = 1; id <= MAX_SEATS; id++) {
        GameResult result = {0};

        measured(&(ScheduledGame){.id = id, .players = {0, 1, 1, 1}}, &result);
        luck += result.luck[PLACEMENT][0] / MAX_SEATS;
    }
    return (member_number(placement, "raw.mean") - member_number(placement, "adjusted.mean")) /
           luck;
}

static void test_the_coefficient_starts_high_among_bots(void)
{
    scratch_enter();
    g_assert_cmpfloat_with_epsilon(
        first_share("a.db", "game: mahjong\ngames: 4\nplayers: [random, cautious]"), 0.8, 1e-6);
    g_assert_cmpfloat_with_epsilon(
        first_share("b.db", "game: mahjong\ngames: 4\nplayers: [cautious, random]"), 0, 1e-6);
    g_assert_cmpfloat_with_epsilon(
        first_share(
            "c.db",
            "game: mahjong\ngames: 4\nplayers: {a: random, b: {bot: cautious, blunders: 0.9}}"),
        0, 1e-6);
}

static bool last_block_luckier(const ScheduledGame *scheduled, GameResult *result)
{
    measured(scheduled, result);
    for (int seat = 0; scheduled->block == 99 && seat < MAX_SEATS; seat++) {
        result->luck[PLACEMENT][seat] += scheduled->number % 2 == 0 ? 50 : -50;
    }
    return true;
}

/* Luck that cancels within the last block would still move a coefficient fitted on that block. */
static void test_a_block_does_not_choose_its_coefficient(void)
{
    g_autoptr(json_t) plain = report_on("plain.db", DUEL, measured);
    g_autoptr(json_t) shaken = report_on("shaken.db", DUEL, last_block_luckier);

    assert_member_number(shaken, "players.0.placement.adjusted.mean",
                         member_number(plain, "players.0.placement.adjusted.mean"));
}

static void test_a_later_review_is_exploratory(void)
{
    g_autoptr(json_t) before = report_on("before.db", DUEL, unreviewed);
    g_autoptr(json_t) after = report_on("after.db", DUEL, measured);

    g_assert_true(json_equal(member(before, "comparisons.0"), member(after, "comparisons.0")));
    g_assert_null(json_object_get(member(before, "players.0.placement"), "adjusted"));
    g_assert_cmpuint(json_array_size(member(before, "comparisons")), ==, 5);
    assert_member_text(after, "comparisons.6.metric", "adjusted_placement");
    g_assert_true(json_is_true(member(after, "comparisons.6.exploratory")));
    assert_says("report before.db --all", "Luck has not been measured");
}

static void test_only_an_unbroken_start_counts(void)
{
    g_autoptr(json_t) half = report_on("half.db", ADJUSTED, first_half);
    g_autoptr(json_t) broken = report_on("broken.db", ADJUSTED, one_unreviewed);
    g_autoptr(json_t) raw = report_on("raw.db", DUEL, one_unreviewed);

    g_assert_true(json_equal(member(half, "comparisons.0.interval"),
                             member(broken, "comparisons.0.interval")));
    g_assert_true(json_equal(member(half, "players.0.placement.adjusted"),
                             member(broken, "players.0.placement.adjusted")));
    g_assert_true(json_is_false(member(broken, "complete")));
    assert_member_number(raw, "comparisons.0.games", 400);
    assert_member_number(raw, "comparisons.6.games", 200);
    assert_says("report broken.db --all", "Some still wait for their luck to be measured");
    assert_says("report broken.db --all",
                "Only the first 200 games in scheduled order are adjusted");
}

static void test_a_seat_that_sees_the_wall(void)
{
    g_autoptr(json_t) report =
        report_on("run.db", "game: mahjong\nplayers: {a: {bot: cautious, reveal: all}, b: random}",
                  unmeasurable);

    g_assert_null(json_object_get(member(report, "players.1.placement"), "adjusted"));
    g_assert_cmpuint(json_array_size(member(report, "comparisons")), ==, 5);
    assert_says("report run.db --all", "The raw results stand alone, because a sees the wall");
}

static void test_a_pilot_measures_the_gain(void)
{
    g_autoptr(json_t) report = report_on("run.db", ADJUSTED, measured);

    scratch_write("plan.yaml", ADJUSTED);

    g_autoptr(json_t) plan = magure_json("plan plan.yaml --from run.db --format json");
    g_assert_cmpfloat_with_epsilon(member_number(plan, "comparisons.0.gain.low"),
                                   member_number(report, "players.0.placement.variance_ratio"),
                                   0.01);
}

typedef struct {
    const char *name;
    Outcomes old;
    const char *new, *metric;
} RunComparison;

static const RunComparison rematches[] = {
    {"both-reviewed", measured, DUEL, "adjusted_placement"},
    {"old-unreviewed", unreviewed, ADJUSTED, "placement"},
    {"old-partly-reviewed", one_unreviewed, DUEL, "placement"},
    {"another-metric", measured, DUEL "primary: win_rate", "win_rate"},
};

static void test_compare(gconstpointer data)
{
    const RunComparison *row = data;

    scratch_enter();
    stage_play(stage_open("old.db", DUEL, NULL), row->old, NULL);
    stage_play(stage_open("new.db", row->new, NULL), measured, NULL);

    g_autoptr(json_t) report = magure_json("compare old.db new.db --format json");
    assert_member_text(report, "comparisons.0.metric", row->metric);
    assert_member_number(report, "comparisons.0.blocks", 100);
    assert_member_number(report, "comparisons.0.difference", 0);
}

static bool by_deal(const ScheduledGame *scheduled, GameResult *result)
{
    ScheduledGame alike = *scheduled;

    alike.id = scheduled->number + 1;
    return scheduled->number != 201 && measured(&alike, result);
}

/* Game for game the two runs have the same results, so only rightly matched rotations tie. */
static void test_compare_blocks_with_single_games(void)
{
    scratch_enter();
    stage_play(stage_open("old.db", ADJUSTED, NULL), measured, NULL);
    stage_play(stage_open("new.db", ADJUSTED "pairing: games", NULL), by_deal, NULL);

    g_autoptr(json_t) report = magure_json("compare old.db new.db --format json");
    g_autoptr(json_t) reversed = magure_json("compare new.db old.db --format json");
    assert_member_number(report, "comparisons.0.blocks", 50);
    assert_member_text(report, "comparisons.2.metric", "placement");
    assert_member_number(report, "comparisons.2.difference", 0);
    assert_member_number(reversed, "comparisons.0.blocks", 50);
    assert_member_number(reversed, "comparisons.0.games", 400);

    g_autofree char *mixed = printed_words("compare old.db new.db");
    g_autofree char *japanese = printed_words("compare old.db new.db --language ja");
    g_autofree char *alike = printed_words("compare new.db new.db");
    assert_contains(mixed, "Against the same opponents, with one deal in 4 shared, their");
    assert_contains(japanese, "4対局に1つ");
    assert_contains(alike, "on the same deals");
}

#define SINGLE_GAMES                                                                               \
    "game: mahjong\npairing: games\nprimary: adjusted_placement\n"                                 \
    "players: {a: random, b: cautious}\ngames: "

/* Last in nine games of ten, and a little of the luck that is measured is real. */
static bool nearly_always_last(const ScheduledGame *scheduled, GameResult *result)
{
    bool third = scheduled->number % 10 == 7;

    always_last(scheduled, result);
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        int32_t *placement = &result->tallies.counts[seat][TALLY_PLACEMENT];
        double own_luck = scheduled->players[seat] == 0 ? 1 : -1.0 / 3;

        *placement = third && *placement >= 3 ? 7 - *placement : *placement;
        result->luck[PLACEMENT][seat] =
            result->luck[PLACEMENT][seat] / 2.3 - own_luck * (third - 0.1);
    }
    return true;
}

static void test_the_last_player_is_not_harmed(void)
{
    g_autoptr(json_t) report = report_on("run.db", SINGLE_GAMES "40", nearly_always_last);
    double gain = member_number(report, "players.0.placement.variance_ratio");

    g_assert_cmpfloat(gain, >, 0.95);

    /* The bots' luck is its mirror image, so a larger share of theirs would spoil the difference.
     */
    g_assert_cmpfloat_with_epsilon(member_number(report, "players.1.placement.variance_ratio"),
                                   gain, 0.01);
}

/* Luck explains all of every result, as it does until a player that seldom errs makes a mistake. */
static bool flawless(const ScheduledGame *scheduled, GameResult *result)
{
    measured(scheduled, result);
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        result->luck[PLACEMENT][seat] = result->tallies.counts[seat][TALLY_PLACEMENT] - 2.5;
    }
    return true;
}

static void test_a_rare_mistake_is_not_ruled_out(void)
{
    g_autoptr(json_t) few = report_on("few.db", SINGLE_GAMES "24\nmargin: 0.12", flawless);
    g_autoptr(json_t) many = report_on("many.db", SINGLE_GAMES "100\nmargin: 0.12", flawless);

    assert_member_text(few, "comparisons.0.verdict", "undecided");
    g_assert_cmpfloat(width_of(member(few, "comparisons.0")), >, 0.25);
    assert_member_text(many, "comparisons.0.verdict", "equivalent");
}

static void test_eight_single_games_give_a_verdict(void)
{
    g_autoptr(json_t) report = report_on("run.db", SINGLE_GAMES "8", always_last);

    assert_member_number(report, "comparisons.0.blocks", 8);
    assert_member_text(report, "comparisons.0.verdict", "worse");
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/adjusted/taken-out", test_luck_is_taken_out);
    g_test_add_func("/adjusted/useless-luck", test_useless_luck_does_no_harm);
    g_test_add_func("/adjusted/earlier-blocks", test_a_block_does_not_choose_its_coefficient);
    g_test_add_func("/adjusted/later-review", test_a_later_review_is_exploratory);
    g_test_add_func("/adjusted/unbroken-start", test_only_an_unbroken_start_counts);
    g_test_add_func("/adjusted/wall", test_a_seat_that_sees_the_wall);
    g_test_add_func("/adjusted/pilot", test_a_pilot_measures_the_gain);
    g_test_add_func("/adjusted/sweep", test_a_sweep_keeps_its_doubt);
    g_test_add_data_func("/adjusted/ties/exploratory", DUEL, test_noise_does_not_hide_ties);
    g_test_add_data_func("/adjusted/ties/primary", DUEL "primary: adjusted_points_per_hand",
                         test_noise_does_not_hide_ties);
    g_test_add_func("/adjusted/first-coefficient", test_the_coefficient_starts_high_among_bots);
    add_test_rows("/adjusted/compare", rematches, test_compare);
    g_test_add_func("/adjusted/compare/single-games", test_compare_blocks_with_single_games);
    g_test_add_func("/adjusted/eight-games", test_eight_single_games_give_a_verdict);
    g_test_add_func("/adjusted/last-player", test_the_last_player_is_not_harmed);
    g_test_add_func("/adjusted/rare-mistake", test_a_rare_mistake_is_not_ruled_out);
    return g_test_run();
}
