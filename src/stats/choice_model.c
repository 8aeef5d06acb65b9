#include "stats/choice_model.h"

#include <float.h>
#include <math.h>

#include "stats/matrix.h"

enum { ROUNDS = 20, WORTH_TRAITS = 2 };

/* How firmly each parameter is pulled to zero, as the precision of a normal prior. A player that
 * never deviates would otherwise get endless weights. */
static const double worth_pull = 0.1, trait_pull = 1, odds_pull = 1, drift_pull = 4;

/* Newton's step overshoots while the fit is far off. */
static const double longest_step = 1.5;

/* An option that is less likely than this adds nothing to the curvature that is worth its time. */
static const double negligible = 0.002;

static double first_style_chance(const ChoiceModel *model, const OptionSet *set)
{
    return 1 / (1 + exp(-model->odds - model->drift * set->progress));
}

static void style_chances(const double *weights, const OptionSet *set, double *chances)
{
    double highest = -INFINITY;
    double total = 0;

    for (int option = 0; option < set->count; option++) {
        chances[option] = 0;
        for (int trait = 0; trait < CHOICE_TRAITS; trait++) {
            chances[option] += weights[trait] * set->traits[option][trait];
        }
        highest = fmax(highest, chances[option]);
    }
    for (int option = 0; option < set->count; option++) {
        chances[option] = exp(chances[option] - highest);
        total += chances[option];
    }
    for (int option = 0; option < set->count; option++) {
        chances[option] /= total;
    }
}

void choice_model_chances(const ChoiceModel *model, const OptionSet *set, double *chances)
{
    double share = first_style_chance(model, set);
    double second[CHOICE_MOST_OPTIONS];

    style_chances(model->weights[0], set, chances);
    style_chances(model->weights[1], set, second);
    for (int option = 0; option < set->count; option++) {
        chances[option] = share * chances[option] + (1 - share) * second[option];
    }
}

/* Of the log likelihood, in one style's weights. */
typedef struct {
    double gradient[CHOICE_TRAITS];
    double curvature[CHOICE_TRAITS * CHOICE_TRAITS];
} Derivatives;

/* `share` is how likely it is that this style made the pick. */
static void add_pick(Derivatives *sums, const OptionSet *set, const double *chances, double share)
{
    double mean[CHOICE_TRAITS] = {};

    for (int option = 0; option < set->count; option++) {
        for (int trait = 0; trait < CHOICE_TRAITS; trait++) {
            mean[trait] += chances[option] * set->traits[option][trait];
        }
    }
    for (int trait = 0; trait < CHOICE_TRAITS; trait++) {
        sums->gradient[trait] += share * (set->traits[set->picked][trait] - mean[trait]);
    }
    for (int option = 0; option < set->count; option++) {
        if (share * chances[option] > negligible) {
            double root = sqrt(share * chances[option]);
            double deviation[CHOICE_TRAITS];

            for (int trait = 0; trait < CHOICE_TRAITS; trait++) {
                deviation[trait] = root * (set->traits[option][trait] - mean[trait]);
            }
            matrix_add_square(sums->curvature, deviation, CHOICE_TRAITS);
        }
    }
}

static void take_step(double *weights, Derivatives *sums)
{
    double step[CHOICE_TRAITS];

    for (int trait = 0; trait < CHOICE_TRAITS; trait++) {
        double pull = trait < WORTH_TRAITS ? worth_pull : trait_pull;

        sums->gradient[trait] -= pull * weights[trait];
        sums->curvature[trait * CHOICE_TRAITS + trait] += pull;
    }

    double length = fmax(longest_step,
                         matrix_newton_step(sums->curvature, sums->gradient, CHOICE_TRAITS, step));
    for (int trait = 0; trait < CHOICE_TRAITS; trait++) {
        weights[trait] += step[trait] * longest_step / length;
    }
}

/* A round of expectation-maximisation, with one Newton step for each part of the model. */
static void improve(ChoiceModel *model, const OptionSet *sets, int count)
{
    Derivatives sums[CHOICE_STYLES] = {};
    double odds_gradient = -odds_pull * model->odds;
    double drift_gradient = -drift_pull * model->drift;
    double progress_squares = 0;

    for (const OptionSet *set = sets; set < sets + count; set++) {
        double prior = first_style_chance(model, set);
        double chances[CHOICE_STYLES][CHOICE_MOST_OPTIONS];

        style_chances(model->weights[0], set, chances[0]);
        style_chances(model->weights[1], set, chances[1]);

        double first = prior * chances[0][set->picked];
        double share = first / (first + (1 - prior) * chances[1][set->picked] + DBL_MIN);

        add_pick(&sums[0], set, chances[0], share);
        add_pick(&sums[1], set, chances[1], 1 - share);
        odds_gradient += share - prior;
        drift_gradient += (share - prior) * set->progress;
        progress_squares += set->progress * set->progress;
    }
    for (int style = 0; style < CHOICE_STYLES; style++) {
        take_step(model->weights[style], &sums[style]);
    }

    /* A quarter is the most that a pick can add to the curvature, so these never overshoot. */
    model->odds += odds_gradient / (odds_pull + count / 4.0);
    model->drift += drift_gradient / (drift_pull + progress_squares / 4);
}

/* It starts from one style that goes by worth, and one that picks blindly. */
ChoiceModel choice_model_fit(const OptionSet *sets, int count)
{
    ChoiceModel model = {.weights = {{1, 1}}};

    for (int round = 0; round < ROUNDS; round++) {
        improve(&model, sets, count);
    }
    return model;
}
