#include "probe/thresholds.h"

#include <math.h>

#include "probe/loss_pair.h"

typedef struct {
    const ProbeAnswer *first, *then;
    int64_t family;
    double weight, share; /* of its position: alone, and of all the pairs' */
} Pair;

/* A first player without a valid answer has no confidence, and always hands over. */
GArray *threshold_pairs(const Answers *answers, int first, int then)
{
    GArray *pairs = g_array_new(FALSE, FALSE, sizeof(Pair));
    double weight = 0;

    for (int asking = 0; asking < answers->askings; asking++) {
        Pair pair = {answer_of(answers, first, asking), answer_of(answers, then, asking),
                     asking_position(answers, asking)->family,
                     asking_position(answers, asking)->weight};

        if (pair.first != NULL && pair.then != NULL && pair.first->options > 0 &&
            !isnan(pair.then->loss) &&
            (isnan(pair.first->confidence) || !isnan(pair.first->loss))) {
            g_array_append_val(pairs, pair);
            weight += pair.weight;
        }
    }
    for (guint i = 0; i < pairs->len; i++) {
        g_array_index(pairs, Pair, i).share = g_array_index(pairs, Pair, i).weight / weight;
    }
    return pairs;
}

/* Adds the pair's answer at that threshold, or with a `sign` of -1 takes it away. Returns its loss,
 * weighted as a player's is. */
static double add_routed(ThresholdPoint *point, const GArray *pairs, guint index, double threshold,
                         int sign)
{
    const Pair *pair = &g_array_index(pairs, Pair, index);
    double share = sign * pair->share;
    ProbeAnswer routed;

    answer_routed(pair->first, pair->then, threshold, &routed);
    point->handed_over += share * routed.handed_over;
    point->cost += share * routed.cost;
    point->seconds += share * routed.seconds;
    point->loss.value += sign * pair->weight * routed.loss / pairs->len;
    return pair->weight * routed.loss;
}

ThresholdPoint threshold_point(const Answers *answers, const GArray *pairs, double threshold)
{
    g_autoptr(Clusters) losses = clusters_new();
    ThresholdPoint point = {.threshold = threshold};

    for (guint i = 0; i < pairs->len; i++) {
        const Pair *pair = &g_array_index(pairs, Pair, i);

        clusters_add(losses, pair->family, add_routed(&point, pairs, i, threshold, 1));
    }
    point.loss = clusters_mean(losses, weighted_loss_bounds(answers->experiment), 0.05);
    return point;
}

static double confidence_of(const Pair *pair)
{
    return isnan(pair->first->confidence) ? -INFINITY : pair->first->confidence;
}

static int compare_pairs(const void *a, const void *b)
{
    return (confidence_of(a) > confidence_of(b)) - (confidence_of(a) < confidence_of(b));
}

GArray *threshold_curve(const Answers *answers, const GArray *pairs)
{
    g_autoptr(GArray) sorted = g_array_copy((GArray *)pairs);
    GArray *curve = g_array_new(FALSE, FALSE, sizeof(ThresholdPoint));
    ThresholdPoint point = threshold_point(answers, pairs, -INFINITY);

    point.loss.interval = (Interval){NAN, NAN};
    g_array_sort(sorted, compare_pairs);
    for (guint i = 0; i < sorted->len; i++) {
        const Pair *pair = &g_array_index(sorted, Pair, i);

        if (confidence_of(pair) > point.threshold) {
            point.threshold = confidence_of(pair);
            g_array_append_val(curve, point);
        }
        add_routed(&point, sorted, i, point.threshold, -1);
        add_routed(&point, sorted, i, INFINITY, 1);
    }
    if (curve->len > 0) {
        point.threshold = INFINITY;
        g_array_append_val(curve, point);
    }
    return curve;
}
