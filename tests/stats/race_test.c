/* Simulated races of eight mahjong players against a field. `-m thorough --verbose` prints the
 * figures of docs/methods/stopping.md. */
#include "base/random.h"
#include "stats/race.h"
#include "support/files.h"

enum { PLAYERS = 8, GAMES_IN_BLOCK = 4, COMPARISONS = PLAYERS * (PLAYERS + 1) / 2 };

static const double margin = 0.1;

typedef struct {
    Watch pairs[PLAYERS][PLAYERS]; /* of a - b, for a < b */
} Evidence;

/* The mean of four placements whose true mean is 2.5 + `behind`. */
static double play_block(Rng *rng, double behind)
{
    double sum = 0;

    for (int game = 0; game < GAMES_IN_BLOCK; game++) {
        double draw = rng_real(rng);
        int place = 1;

        while (place < 4 && (draw -= 0.25 + behind * (place - 2.5) / 5) >= 0) {
            place++;
        }
        sum += place;
    }
    return sum / GAMES_IN_BLOCK;
}

static Verdict verdict_on(int a, int b, void *evidence)
{
    return verdict_from(((Evidence *)evidence)->pairs[a][b].interval, margin, true);
}

static double lead_over(int a, int b, void *evidence)
{
    return (a < b ? -1 : 1) * ((Evidence *)evidence)->pairs[MIN(a, b)][MAX(a, b)].sample.mean;
}

typedef struct {
    double found;         /* the last player leads at the end */
    double wrongly_out;   /* a player that none is better than has dropped out */
    double share_of_plan; /* of the blocks */
} RaceRates;

static void run_race(const double *behind, const Watch *start, int blocks, Rng *rng,
                     RaceRates *sums)
{
    Race race = {.running = (1 << PLAYERS) - 1};
    Evidence evidence;
    bool wrongly_out = false;

    for (int i = 0; i < PLAYERS * PLAYERS; i++) {
        evidence.pairs[i / PLAYERS][i % PLAYERS] = *start;
    }
    while (!race.over && race.rounds < blocks) {
        double results[PLAYERS];

        for (int b = 0; b < PLAYERS; b++) {
            results[b] = play_block(rng, behind[b]);
            for (int a = 0; a < b && race_is_running(&race, b); a++) {
                if (race_is_running(&race, a)) {
                    watch_add(&evidence.pairs[a][b], results[a] - results[b]);
                }
            }
        }
        sums->share_of_plan += (double)__builtin_popcountll(race.running) / PLAYERS / blocks;
        race_add_round(&race, verdict_on, &evidence);
    }
    for (int player = 0; player < PLAYERS; player++) {
        wrongly_out |= behind[player] == 0 && !race_is_running(&race, player);
    }
    sums->wrongly_out += wrongly_out;
    sums->found += race_leader(&race, lead_over, &evidence) == PLAYERS - 1;
}

static RaceRates run_races(const double *behind, int blocks, int races)
{
    Rule rule = rule_for(COMPARISONS);
    Watch start = watch_start(&rule, blocks, (Bounds){-3, 3});
    Rng rng = rng_new(1);
    RaceRates sums = {};

    races *= g_test_thorough() ? 10 : 1;
    for (int i = 0; i < races; i++) {
        run_race(behind, &start, blocks, &rng, &sums);
    }

    RaceRates rates = {sums.found / races, sums.wrongly_out / races, sums.share_of_plan / races};
    g_test_message("%d races of %d games: best found %.3f, wrongly out %.3f, share of games %.3f",
                   races, blocks * GAMES_IN_BLOCK, rates.found, rates.wrongly_out,
                   rates.share_of_plan);
    return rates;
}

static void test_finds_the_best_of_eight_for_a_third(void)
{
    static const double behind[] = {0.4, 0.4, 0.4, 0.1, 0.4, 0.4, 0.4, 0};
    RaceRates rates = run_races(behind, 1000, 100);

    g_assert_cmpfloat(rates.found, >=, 0.95);
    g_assert_cmpfloat(rates.wrongly_out, <=, 0.05);
    g_assert_cmpfloat(rates.share_of_plan, <=, 1.0 / 3);
    if (g_test_thorough()) {
        run_races(behind, 500, 100);
        run_races(behind, 200, 100);
    }
}

static void test_equal_players_seldom_drop_out(void)
{
    g_assert_cmpfloat(run_races((double[PLAYERS]){}, 120, 100).wrongly_out, <=, 0.05);
}

static Verdict in_a_circle(int a, int b, G_GNUC_UNUSED void *context)
{
    return b == a + 1 ? VERDICT_BETTER : VERDICT_WORSE;
}

static void test_a_circle_ends_with_all_running(void)
{
    Race race = {.running = 0b111};

    race_add_round(&race, in_a_circle, NULL);
    g_assert_cmpuint(race.running, ==, 0b111);
    g_assert_true(race.over);
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/race/best-of-eight", test_finds_the_best_of_eight_for_a_third);
    g_test_add_func("/race/equal-players", test_equal_players_seldom_drop_out);
    g_test_add_func("/race/circle", test_a_circle_ends_with_all_running);
    return g_test_run();
}
