/* False verdicts and power of the stopping rule, on runs drawn from pools of played blocks. */
#include <math.h>
#include <stdio.h>

#include "stats/power.h"
#include "stats/simulation.h"

/* A pool of 8,000 games would leave a power uncertain by 3 points, however many runs are drawn. */
enum { RUNS = 2000, POOL_GAMES = 100'000 };

static const int sizes[] = {40, 100, 300};

/* 5%, and three standard errors of sampling. */
static bool within_level(double rate)
{
    return rate <= 0.05 + 3 * sqrt(0.05 * 0.95 / RUNS);
}

static bool show_false_verdicts(const char *name, const Pool *pool)
{
    static const struct {
        int planned, played;
    } cases[] = {{40, 40}, {100, 100}, {300, 300}, {1000, 240}, {100, 1000}};
    bool held = true;

    printf("%-34s", name);
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        Rates rates = simulate(pool, cases[i].planned, cases[i].played, RUNS);

        printf(" %11.1f%%", 100 * rates.missed);
        held &= within_level(rates.missed);
    }
    puts("");
    return held;
}

static void show_skew(const char *name, double (*quantile)(double), double most, int block_size)
{
    g_autoptr(Pool) pool = pool_from_quantiles(quantile, (Bounds){-most, most, false}, block_size);

    printf("%-34s", name);
    for (size_t i = 0; i < G_N_ELEMENTS(sizes); i++) {
        Rates rates = simulate(pool, sizes[i], sizes[i], RUNS);

        printf(" %5.1f (%4.1f)", 100 * rates.missed, 100 * rates.fixed_missed);
    }
    puts("");
}

static bool show_power(const Pool *pool, int games)
{
    Rates rates = simulate(pool, games, games, RUNS);

    printf(" %5.0f (%4.0f)", 100 * rates.shown, 100 * rates.fixed_shown);
    return rates.shown >= rates.fixed_shown - 0.1;
}

static bool show_played_power(const char *name, const Pool *pool)
{
    bool held = true;

    printf("%-34s", name);
    for (size_t i = 0; i < G_N_ELEMENTS(sizes); i++) {
        held &= show_power(pool, sizes[i]);
    }
    puts("");
    return held;
}

/* Moves the first pair of equal players apart by the gap that a plan promises to find. */
static bool show_promised_power(const char *name, const Pool *equal)
{
    Rule rule = rule_for(equal->pairs);
    Sample sample = pool_sample(equal, 0);
    bool held = true;

    printf("%-34s", name);
    for (size_t i = 0; i < G_N_ELEMENTS(sizes); i++) {
        double gap =
            power_smallest_gap(&rule, sizes[i] / equal->block_size, sample_deviation(&sample));
        g_autoptr(Pool) shifted = pool_shifted(equal, gap);

        held &= show_power(shifted, sizes[i]);
    }
    puts("");
    return held;
}

static void show_saving(const char *name, const Pool *pool)
{
    printf("%-34s %12.0f %12.0f\n", name, simulate(pool, 300, 300, RUNS).mean_games,
           simulate(pool, 1000, 1000, RUNS).mean_games);
}

int main(void)
{
    g_autoptr(Pool) two = pool_play("mahjong", "cautious greedy", POOL_GAMES);
    g_autoptr(Pool) four = pool_play("mahjong", "cautious greedy cautious random", POOL_GAMES);
    g_autoptr(Pool) lopsided = pool_play("mahjong", "greedy random", POOL_GAMES);
    g_autoptr(Pool) othello = pool_play("othello", "greedy random", POOL_GAMES);
    g_autoptr(Pool) equal_two = pool_mirrored(two);
    g_autoptr(Pool) unequal = pool_play("mahjong", "cautious greedy cautious greedy", POOL_GAMES);
    g_autoptr(Pool) equal_four = pool_mirrored(unequal);
    g_autoptr(Pool) equal_othello = pool_mirrored(othello);
    bool held = true;

    printf("False verdicts in %d runs of equal players, watched after every block\n", RUNS);
    printf("%-34s %12s %12s %12s %12s %12s\n", "games", "40", "100", "300", "240 of 1000",
           "100 to 1000");
    held &= show_false_verdicts("mahjong, two players", equal_two);
    held &= show_false_verdicts("mahjong, four players", equal_four);
    held &= show_false_verdicts("othello", equal_othello);

    puts("\nIntervals that ever miss the truth, % (a t-test read once), at 40, 100 and 300 games");
    show_skew("one block in ten a heavy loss", rare_loss_quantile, 3, 4);
    show_skew("a long tail", long_tail_quantile, 3, 4);
    show_skew("nine blocks in ten tied", mostly_tied_quantile, 1, 2);

    puts("\nPower, % (a fixed-length t-test with the same correction), at 40, 100 and 300 games");
    held &= show_played_power("mahjong, cautious and greedy", two);
    held &= show_played_power("the same two among four players", four);
    held &= show_played_power("othello, greedy and random", othello);
    held &= show_promised_power("promised 80%: two players", equal_two);
    held &= show_promised_power("promised 80%: four players", equal_four);
    held &= show_promised_power("promised 80%: othello", equal_othello);

    puts("\nMean games played under stop: decided, of 300 and of 1000");
    show_saving("mahjong, cautious and greedy", two);
    show_saving("mahjong, greedy and random", lopsided);
    show_saving("othello, greedy and random", othello);
    return held ? 0 : 1;
}
