#include "stats/power.h"

#include <stddef.h>

#include "stats/distributions.h"
#include "stats/sequence.h"

enum { BISECTIONS = 40 };

typedef bool (*Suffices)(int64_t blocks, const void *context);

static int64_t fewest_blocks(int64_t from, Suffices suffices, const void *context)
{
    int64_t too_few = from - 1;
    int64_t enough = POWER_MOST_BLOCKS;

    while (enough - too_few > 1) {
        int64_t middle = too_few + (enough - too_few) / 2;

        *(suffices(middle, context) ? &enough : &too_few) = middle;
    }
    return enough;
}

/* Only the final look counts here, and one block less than there are: in simulation that covers
 * what the allowances for skew and ties take away. */
double power_of_plan(const Rule *rule, int64_t blocks, double gap, double deviation)
{
    Looks looks = rule_looks(rule, blocks);

    if (looks.count == 0 || gap == 0) {
        return 0;
    }

    double freedom = (double)(blocks - 1);
    double bound = qt(looks.alphas[looks.count - 1] / 2, freedom, UPPER_TAIL, 0);
    double shift = fabs(gap) / deviation * sqrt(freedom);

    /* The normal approximation to the noncentral t; R's own prints warnings in the far tails. */
    return pnorm(shift, bound * (1 - 1 / (4 * freedom)), sqrt(1 + bound * bound / (2 * freedom)),
                 LOWER_TAIL, 0);
}

typedef struct {
    const Rule *rule;
    double gap, deviation;
} Goal;

static bool plan_suffices(int64_t blocks, const void *context)
{
    const Goal *goal = context;

    return power_of_plan(goal->rule, blocks, goal->gap, goal->deviation) >= POWER_WANTED;
}

int64_t power_blocks_needed(const Rule *rule, double gap, double deviation)
{
    return fewest_blocks(SAMPLE_FEWEST_FOR_T, plan_suffices, &(Goal){rule, gap, deviation});
}

double power_smallest_gap(const Rule *rule, int64_t blocks, double deviation)
{
    double too_small = 0;
    double enough = 100;

    if (blocks < SAMPLE_FEWEST_FOR_T) {
        return INFINITY;
    }
    for (int i = 0; i < BISECTIONS; i++) {
        double middle = (too_small + enough) / 2;

        *(plan_suffices(blocks, &(Goal){rule, middle, 1}) ? &enough : &too_small) = middle;
    }
    return enough * deviation;
}

typedef struct {
    const Rule *rule;
    const Watch *watch;
    double margin;
} Projection;

/* The sample grown to `blocks` with the same shape. */
static Sample project(const Sample *sample, int64_t blocks)
{
    Sample grown = *sample;
    double factor = (double)(blocks - 1) / (double)(sample->count - 1);

    grown.count = blocks;
    grown.squares *= factor;
    grown.cubes *= factor;
    grown.repeats = (int64_t)((double)sample->repeats * factor);
    return grown;
}

/* Whether the interval gives a verdict even after the bad luck that POWER_WANTED allows for, in the
 * `fresh_blocks` that are yet to be played. */
static bool decides(const Sample *grown, Interval interval, int64_t fresh_blocks, double margin)
{
    double luck = qnorm(POWER_WANTED, 0, 1, LOWER_TAIL, 0) * sample_deviation(grown) *
                  sqrt((double)fresh_blocks) / (double)grown->count;

    return verdict_from((Interval){interval.low - luck, interval.high + luck}, margin, false) !=
           VERDICT_UNDECIDED;
}

static bool look_decides(const Projection *projection, int64_t blocks, double alpha, int64_t played)
{
    Sample grown = project(&projection->watch->sample, blocks);

    return decides(&grown, sample_interval(&grown, projection->watch->bounds, alpha),
                   blocks - played, projection->margin);
}

static bool fresh_run_suffices(int64_t blocks, const void *context)
{
    const Projection *projection = context;
    Looks looks = rule_looks(projection->rule, blocks);

    return look_decides(projection, blocks, looks.alphas[looks.count - 1], 0);
}

int64_t power_blocks_afresh(const Rule *rule, const Watch *watch, double margin)
{
    return fewest_blocks(SAMPLE_FEWEST_FOR_T, fresh_run_suffices,
                         &(Projection){rule, watch, margin});
}

static bool sequence_suffices(int64_t blocks, const void *context)
{
    const Projection *projection = context;
    const Watch *watch = projection->watch;
    Sample grown = project(&watch->sample, blocks);

    return decides(&grown, sequence_interval(&grown, watch->bounds, watch->sequence_alpha),
                   blocks - watch->sample.count, projection->margin);
}

int64_t power_blocks_going_on(const Watch *watch, double margin)
{
    Projection projection = {NULL, watch, margin};
    int64_t played = watch->sample.count;
    int64_t blocks = fewest_blocks(played + 1, sequence_suffices, &projection);

    for (int i = 0; i < watch->looks.count; i++) {
        int64_t look = watch->looks.blocks[i];

        if (look > played && look < blocks &&
            look_decides(&projection, look, watch->looks.alphas[i], played)) {
            return look;
        }
    }
    return blocks;
}
