#include "plan/power_estimate.h"

#include <math.h>

#include "experiment/texts.h"
#include "play/bot_games.h"
#include "stats/power.h"
#include "support/files.h"

enum { POOL_BLOCKS = 400, RUNS = 600 };

/* Each block's difference between the first two players. */
typedef struct {
    const PowerEstimate *power_estimate;
    double differences[POOL_BLOCKS];
} Pool;

static void add_game(const GameResult *result, void *context)
{
    Pool *pool = context;
    const Experiment *experiment = pool->power_estimate->experiment;
    int seats = experiment->game->simulator->seats;

    for (int seat = 0; seat < seats; seat++) {
        int player = result->players[seat];
        Fraction value = metric_measure(pool->power_estimate->terms.primary, &result->tallies,
                                        seats, seat, true);

        /* The second player fills the table. */
        pool->differences[result->block] +=
            (player == 0 ? value.count : -value.count / (seats - 1)) / seats;
    }
}

typedef struct {
    const char *name, *text;
    double gap;
} Promise;

#define OTHELLO "game: othello\ngames: 800\nplayers: [random, random]\n"
#define MAHJONG "game: mahjong\ngames: 1600\npairing: none\nplayers: [greedy, greedy]\n"

static const Promise promises[] = {{"othello", OTHELLO, 0.2}, {"mahjong", MAHJONG, 0.4}};

/* Between equal players a block is as likely as its mirror image. Favouring the positive one of the
 * two makes a gap, and keeps to values that games can give. */
static void test_promised_power_holds(gconstpointer data)
{
    const Promise *row = data;
    g_autoptr(Experiment) experiment = experiment_from_text(row->text);
    g_autoptr(PowerEstimate) power_estimate = power_estimate_new(experiment);
    const Terms *terms = &power_estimate->terms;
    int seats = experiment->game->simulator->seats;
    int64_t blocks =
        power_estimate_games_needed(power_estimate,
                                    &g_array_index(power_estimate->noises, Noise, 0), row->gap) /
        seats;
    const Watch start =
        watch_start(&terms->rule, blocks, metric_difference_bounds(terms->primary, 1, seats - 1));
    Pool pool = {.power_estimate = power_estimate};
    Rng rng = rng_new(1);
    double mean_size = 0;
    int found = 0;

    bot_games_play(experiment, 2, add_game, &pool);
    for (int i = 0; i < POOL_BLOCKS; i++) {
        mean_size += fabs(pool.differences[i]) / POOL_BLOCKS;
    }
    for (int run = 0; run < RUNS; run++) {
        Watch watch = start;

        for (int64_t block = 0; block < blocks; block++) {
            double size = fabs(pool.differences[rng_below(&rng, POOL_BLOCKS)]);

            watch_add(&watch,
                      rng_below(&rng, 2000) < 1000 * (1 + row->gap / mean_size) ? size : -size);
        }
        found += watch.interval.low > 0;
    }
    /* The pool and the runs each add two or three points of noise. */
    g_assert_cmpfloat((double)found / RUNS, >, POWER_WANTED - 0.06);
    g_assert_cmpfloat((double)found / RUNS, <, 0.95);
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    add_test_rows("/power-estimate/promised-power-holds", promises, test_promised_power_holds);
    return g_test_run();
}
