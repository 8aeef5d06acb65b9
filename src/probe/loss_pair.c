#include "probe/loss_pair.h"

#include <math.h>

#include "analysis/results/calibration.h"
#include "probe/rating_scale.h"
#include "probe/rating_set.h"

enum { FEWEST_BEYOND_A_PILOT = 100 };

Bounds weighted_loss_bounds(const Experiment *experiment)
{
    const RatingScale *scale = rating_scale_of(experiment);
    Bounds bounds = loss_bounds(experiment->game);

    return scale != NULL ? (Bounds){0, scale->most_loss, .soft = true} : bounds;
}

bool *positions_first_of_deal(const Experiment *experiment)
{
    g_autoptr(GHashTable) deals = g_hash_table_new(g_int64_hash, g_int64_equal);
    bool *first = g_new(bool, experiment->games);

    for (int i = 0; i < experiment->games; i++) {
        Position *position = experiment->probe.positions->pdata[i];

        first[i] = g_hash_table_add(deals, &position->family);
    }
    return first;
}

LossPair loss_pair_start(Answerer a, Answerer b, const Rule *rule, int planned,
                         const bool *independent)
{
    const RatingScale *scale = rating_scale_of(a.answers->experiment);
    double most = weighted_loss_bounds(a.answers->experiment).high;
    int units = 0;

    for (int i = 0; i < planned; i++) {
        units += independent[i];
    }

    /* Most of the rule's power is in its planned looks, which a pilot must not use up. */
    units = scale != NULL && units < FEWEST_BEYOND_A_PILOT ? RATING_USUAL_COUNT : units;
    return (LossPair){a, b, watch_start(rule, units, (Bounds){-most, most, .soft = true}),
                      .margin = scale != NULL ? scale->margin : 0};
}

typedef struct {
    bool given, graded; /* all of them */
    int count;          /* that have a loss */
    double total;
} PositionLoss;

static PositionLoss position_loss(Answerer who, int position)
{
    int askings = experiment_askings(who.answers->experiment);
    bool exists = position < who.answers->experiment->games;
    PositionLoss loss = {exists, exists};

    for (int asking = position * askings; loss.given && asking < (position + 1) * askings;
         asking++) {
        const ProbeAnswer *answer = answer_of(who.answers, who.player, asking);

        loss.given = answer != NULL;
        loss.graded &= loss.given && (answer->action == NO_ACTION || answer->best != NO_ACTION);
        if (loss.given && !isnan(answer->loss)) {
            loss.count++;
            loss.total += answer->loss;
        }
    }
    return loss;
}

bool answerer_has_met(Answerer who, int position)
{
    return position_loss(who, position).given;
}

Verdict loss_pair_verdict(const LossPair *pair)
{
    return verdict_from(pair->watch.interval, pair->margin, true);
}

bool loss_pair_advance(LossPair *pair, const bool *independent)
{
    int position = pair->positions;
    PositionLoss a = position_loss(pair->a, position);
    PositionLoss b = position_loss(pair->b, position);

    if (!a.graded || !b.graded) {
        return false;
    }
    pair->positions++;
    if (independent[position] && a.count > 0 && b.count > 0) {
        double weight = answers_position(pair->a.answers, position)->weight;

        watch_add(&pair->watch, weight * (a.total / a.count - b.total / b.count));
        sample_add(&pair->middle, weight * (a.total / a.count + b.total / b.count) / 2);
        pair->answers += MIN(a.count, b.count);
    }
    if (pair->settled_after == 0 && loss_pair_verdict(pair) != VERDICT_UNDECIDED) {
        pair->first_verdict = loss_pair_verdict(pair);
        pair->settled_after = pair->positions;
    }
    return true;
}
