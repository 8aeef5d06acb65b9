#include "analysis/results/illusion.h"

#include <math.h>

static int round_up(int games, int block_size)
{
    return (games + block_size - 1) / block_size * block_size;
}

Illusion *illusion_new(const Experiment *experiment, const int *sizes, int size_count, int sets)
{
    Illusion *illusion = g_new0(Illusion, 1);
    int block_size = experiment_block_size(experiment);
    int step = experiment->pairing == PAIRING_NONE ? 1 : block_size;

    illusion->experiment = experiment;
    illusion->metric = experiment_metric(experiment);
    illusion->sets = sets;
    for (int latest = 0;;) {
        int next = G_MAXINT;

        for (int i = 0; i < size_count; i++) {
            next = sizes[i] > latest ? MIN(next, round_up(sizes[i], step)) : next;
        }
        if (next == G_MAXINT) {
            illusion->set_games = round_up(latest, block_size);
            return illusion;
        }
        illusion->sizes[illusion->size_count++] = (IllusionSize){
            .games = latest = next,
            .gaps = g_array_new(FALSE, FALSE, sizeof(double)),
            .widest_gap = -1,
        };
    }
}

void illusion_free(Illusion *illusion)
{
    for (int i = 0; i < illusion->size_count; i++) {
        g_array_unref(illusion->sizes[i].gaps);
    }
    g_free(illusion);
}

static void close_size(Illusion *illusion, IllusionSize *size)
{
    const Game *game = illusion->experiment->game;
    double least = INFINITY;
    double most = -INFINITY;

    for (int player = 0; player < game->simulator->seats; player++) {
        Fraction sum = illusion->set.sums[player][illusion->metric - game->scoreboard->metrics];

        least = fmin(least, sum.count / sum.per);
        most = fmax(most, sum.count / sum.per);
    }
    double gap = most - least;

    g_array_append_val(size->gaps, gap);
    if (gap > size->widest_gap) {
        size->widest_gap = gap;
        size->widest = illusion->set;
    }
}

void illusion_add(Illusion *illusion, const GameResult *result)
{
    const Experiment *experiment = illusion->experiment;
    const Metric *metrics = experiment->game->scoreboard->metrics;
    int seats = experiment->game->simulator->seats;
    int games_of_set = (int)((result->id - 1) % illusion->set_games) + 1;
    bool closes_block = result->id % experiment_block_size(experiment) == 0;

    if (games_of_set == 1) {
        illusion->set = (SetTotals){0};
    }
    for (int seat = 0; seat < seats; seat++) {
        Fraction *block = &illusion->block[seat];

        for (int i = 0; metrics[i].name != NULL; i++) {
            fraction_add(&illusion->set.sums[result->players[seat]][i],
                         metric_measure(&metrics[i], &result->tallies, seats, seat, true));
        }
        fraction_add(block, metric_measure(illusion->metric, &result->tallies, seats, seat, true));
        if (closes_block) {
            weighted_add(&illusion->by_seat[seat], block->count / block->per, block->per);
            *block = (Fraction){0};
        }
    }
    for (int i = 0; i < illusion->size_count; i++) {
        if (illusion->sizes[i].games == games_of_set) {
            close_size(illusion, &illusion->sizes[i]);
        }
    }
}

static int compare_gaps(gconstpointer a, gconstpointer b)
{
    double first = *(const double *)a;
    double second = *(const double *)b;

    return (first > second) - (first < second);
}

GapSummary illusion_summarise(const IllusionSize *size)
{
    g_autoptr(GArray) sorted = g_array_copy(size->gaps);
    GapSummary summary = {0};

    g_array_sort(sorted, compare_gaps);
    for (guint i = 0; i < sorted->len; i++) {
        sample_add(&summary.gaps, g_array_index(sorted, double, i));
    }
    summary.usual_limit = g_array_index(sorted, double, (sorted->len * 19 + 19) / 20 - 1);
    return summary;
}
