/* Whole games: rule options, tallies, and how the bots fare against each other. */
#include "games/mahjong/bots/bots.h"
#include "games/mahjong/rules/score.h"
#include "games/mahjong/self_play.h"
#include "games/mahjong/tallies.h"
#include "support/files.h"

#define GREEDY (&mahjong_greedy_bot)
#define CAUTIOUS (&mahjong_cautious_bot)

/* Over many games, for the seat that rotates and for the table. */
typedef struct {
    double own[MAX_TALLIES], all[MAX_TALLIES], red_five_wins;
    int fewest_hands;
} Totals;

static MahjongRules *new_rules(const char *preset, const char *changes, GError **error)
{
    g_autofree MahjongRules *rules = game_new_rules(&mahjong_game, preset, NULL);
    g_autoptr(json_t) object = json_loads(changes, 0, NULL);

    if (!options_read(mahjong_game.rule_options, rules, object, error) ||
        !mahjong_game.check_rules(rules, error)) {
        return NULL;
    }
    return g_steal_pointer(&rules);
}

static int sum_seats(const Tallies *tallies, int tally)
{
    int sum = 0;

    for (int seat = 0; seat < MAHJONG_SEATS; seat++) {
        sum += tallies->counts[seat][tally];
    }
    return sum;
}

static void check_tallies(const Tallies *tallies, const MahjongRules *rules)
{
    g_assert_cmpint(sum_seats(tallies, TALLY_PLACEMENT), ==, 10);
    g_assert_cmpint(sum_seats(tallies, TALLY_SCORE), ==, 4 * rules->starting_points);
    g_assert_cmpint(sum_seats(tallies, MAHJONG_RESULT), ==, 0);
    for (int seat = 0; seat < MAHJONG_SEATS; seat++) {
        const int32_t *counts = tallies->counts[seat];
        int leftover = counts[TALLY_PLACEMENT] == 1 ? -sum_seats(tallies, MAHJONG_NET_POINTS) : 0;

        g_assert_cmpint(counts[TALLY_SCORE], ==,
                        rules->starting_points + counts[MAHJONG_NET_POINTS] + leftover);
        g_assert_cmpint(counts[MAHJONG_HANDS], ==,
                        counts[MAHJONG_RON_HANDS] + counts[MAHJONG_TSUMO_HANDS] +
                            counts[MAHJONG_EXHAUSTIVE_HANDS] + counts[MAHJONG_ABORTIVE_HANDS]);
        g_assert_cmpint(counts[MAHJONG_RON_HANDS], ==, sum_seats(tallies, MAHJONG_DEAL_INS));
        g_assert_cmpint(counts[MAHJONG_TSUMO_HANDS], ==, sum_seats(tallies, MAHJONG_TSUMO_WINS));
        g_assert_cmpint(counts[MAHJONG_WINS], ==,
                        counts[MAHJONG_RON_WINS] + counts[MAHJONG_TSUMO_WINS]);
        g_assert_cmpint(tallies->patterns[seat][YAKU_RIICHI], <=, counts[MAHJONG_RIICHI]);
    }
}

static Totals play_games(const char *preset, const char *changes, int games, const Bot *own,
                         Reveal reveal, const Bot *others)
{
    g_autofree MahjongRules *rules = new_rules(preset, changes, NULL);
    Totals totals = {.fewest_hands = INT_MAX};

    for (int game = 0; game < games; game++) {
        SelfPlay table = {rules, {others, others, others, others}, {REVEAL_NONE}};
        int own_seat = game % MAHJONG_SEATS;
        Tallies tallies;

        table.bots[own_seat] = own;
        table.reveals[own_seat] = reveal;
        self_play(&table, game, &tallies);
        check_tallies(&tallies, rules);
        for (int i = 0; i < MAX_TALLIES; i++) {
            totals.own[i] += tallies.counts[own_seat][i];
            totals.all[i] += sum_seats(&tallies, i);
        }
        for (int seat = 0; seat < MAHJONG_SEATS; seat++) {
            totals.red_five_wins += tallies.patterns[seat][YAKU_RED_FIVE];
        }
        totals.fewest_hands = MIN(totals.fewest_hands, tallies.counts[0][MAHJONG_HANDS]);
    }
    return totals;
}

static void test_greedy_is_near_the_study(void)
{
    Totals totals = play_games(NULL, "{}", 1500, GREEDY, REVEAL_NONE, GREEDY);
    double hands = totals.own[MAHJONG_HANDS];
    double ron = totals.own[MAHJONG_RON_HANDS] / hands;

    g_assert_cmpfloat_with_epsilon(hands / 1500, 5.6, 0.4);
    g_assert_cmpfloat_with_epsilon(ron + totals.own[MAHJONG_TSUMO_HANDS] / hands, 0.90, 0.05);
    g_assert_cmpfloat_with_epsilon(ron, 0.66, 0.06);

    /* What the options below take away does happen by default. */
    g_assert_cmpfloat(totals.red_five_wins, >, 1000);
    g_assert_cmpfloat(totals.own[MAHJONG_ABORTIVE_HANDS], >, 30);
    g_assert_cmpfloat(totals.all[MAHJONG_RON_WINS], >, totals.all[MAHJONG_DEAL_INS] + 30);
    g_assert_cmpint(totals.fewest_hands, <, 4);
}

static void test_options_switch_off(void)
{
    Totals totals = play_games(NULL,
                               "{\"red_fives\": false, \"multiple_ron\": false, \"busting\": false,"
                               "\"abortive_draws\": false, \"starting_points\": 5000}",
                               300, GREEDY, REVEAL_NONE, GREEDY);

    g_assert_cmpfloat(totals.red_five_wins, ==, 0);
    g_assert_cmpfloat(totals.own[MAHJONG_ABORTIVE_HANDS], ==, 0);
    g_assert_cmpfloat(totals.all[MAHJONG_RON_WINS], ==, totals.all[MAHJONG_DEAL_INS]);
    g_assert_cmpint(totals.fewest_hands, ==, 4);
}

/* Nobody ever reaches the target, so each preset plays all that it may. */
static void test_preset_lengths(void)
{
    const Bot *bot = &mahjong_tsumogiri_bot;

    g_assert_cmpint(play_games("east", "{}", 4, bot, 0, bot).fewest_hands, ==, 4);
    g_assert_cmpint(play_games("tenhou-east", "{}", 4, bot, 0, bot).fewest_hands, ==, 8);
    g_assert_cmpint(play_games("tenhou-south", "{}", 4, bot, 0, bot).fewest_hands, ==, 12);
}

static void test_cautious_beats_greedy(void)
{
    Totals totals = play_games(NULL, "{}", 600, CAUTIOUS, REVEAL_NONE, GREEDY);
    double others_deal_ins = (totals.all[MAHJONG_DEAL_INS] - totals.own[MAHJONG_DEAL_INS]) / 3;

    g_assert_cmpfloat(totals.own[TALLY_PLACEMENT] / 600, <, 2.3);
    g_assert_cmpfloat(totals.own[MAHJONG_DEAL_INS], <, 0.6 * others_deal_ins);
}

static void test_cautious_uses_what_it_is_shown(void)
{
    Totals hands = play_games(NULL, "{}", 300, CAUTIOUS, REVEAL_HANDS, CAUTIOUS);
    Totals all = play_games(NULL, "{}", 300, CAUTIOUS, REVEAL_ALL, CAUTIOUS);

    g_assert_cmpfloat(hands.own[TALLY_PLACEMENT] / 300, <, 2.25);
    g_assert_cmpfloat(hands.own[MAHJONG_DEAL_INS] / hands.own[MAHJONG_HANDS], <, 0.05);
    g_assert_cmpfloat(all.own[TALLY_PLACEMENT] / 300, <, 1.7);
}

/* As when a bot stands in for a model's invalid answer, in a hand that it would never have built.
 */
static const Bot *usual_bot;

static Action choose_mixed(const void *settings, const Choice *choice, Rng *rng)
{
    return (rng_below(rng, 4) == 0 ? &random_bot : usual_bot)->choose(settings, choice, rng);
}

static void test_bots_take_over_any_hand(void)
{
    const Bot mixed = {.choose = choose_mixed};

    for (const Bot *const *bot = mahjong_game.bots; *bot != NULL; bot++) {
        usual_bot = *bot;
        for (Reveal reveal = REVEAL_NONE; reveal <= REVEAL_ALL; reveal++) {
            play_games(NULL, "{\"open_tanyao\": false}", 40, &mixed, reveal, &mixed);
        }
    }
}

static void test_forfeit(void)
{
    g_autofree MahjongRules *rules = new_rules(NULL, "{}", NULL);
    MahjongState state = {.table = {.rules = *rules, .scores = {20000, 40000, 20000, 20000}}};
    Tallies tallies = {0};

    mahjong_tallies.forfeit(&tallies, &state, 1);
    g_assert_cmpint(tallies.counts[0][TALLY_PLACEMENT], ==, 1);
    g_assert_cmpint(tallies.counts[1][TALLY_PLACEMENT], ==, 4);
    g_assert_cmpint(tallies.counts[3][TALLY_PLACEMENT], ==, 3);
    g_assert_cmpint(tallies.counts[0][MAHJONG_RESULT], ==, -10000 + 20000 + 20000);
    g_assert_cmpint(tallies.counts[1][MAHJONG_RESULT], ==, 10000 - 20000);
}

typedef struct {
    const char *name;
    const char *changes;
    const char *message;
} Rejection;

static const Rejection rejections[] = {
    {"odd-points", "{\"starting_points\": 25050}", "*whole hundreds"},
    {"start-above-target", "{\"starting_points\": 35000}", "*above target_points (30000)*"},
    {"uma-sum", "{\"uma\": [30, 10, -10, -20]}", "uma must*add up to zero*"},
    {"uma-order", "{\"uma\": [-20, -10, 10, 20]}", "uma must fall*"},
};

static void test_rejects(gconstpointer data)
{
    const Rejection *row = data;
    g_autoptr(GError) error = NULL;

    g_assert_null(new_rules(NULL, row->changes, &error));
    g_assert_true(g_pattern_match_simple(row->message, error->message));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/games/greedy-is-near-the-study", test_greedy_is_near_the_study);
    g_test_add_func("/games/options-switch-off", test_options_switch_off);
    g_test_add_func("/games/preset-lengths", test_preset_lengths);
    g_test_add_func("/games/cautious-beats-greedy", test_cautious_beats_greedy);
    g_test_add_func("/games/cautious-uses-what-it-is-shown", test_cautious_uses_what_it_is_shown);
    g_test_add_func("/games/bots-take-over-any-hand", test_bots_take_over_any_hand);
    g_test_add_func("/games/forfeit", test_forfeit);
    add_test_rows("/games/rejects", rejections, test_rejects);
    return g_test_run();
}
