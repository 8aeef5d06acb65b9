#include "probe/rating_scale.h"

#include <math.h>

#include "probe/rating_set.h"

static double number_of(const json_t *object, const char *key)
{
    return json_number_value(json_object_get(object, key));
}

static double number_in(const json_t *array, size_t index)
{
    return json_number_value(json_array_get(array, index));
}

static void read_curve(const json_t *points, Interval limits, LossCurve *curve)
{
    curve->limits = limits;
    curve->count = (int)MIN(json_array_size(points), CURVE_MOST_POINTS);
    for (int i = 0; i < curve->count; i++) {
        const json_t *point = json_array_get(points, i);

        curve->points[i].loss = number_in(point, 0);
        curve->points[i].value = number_in(point, 1);
        curve->points[i].miss = number_in(point, 2);
        curve->points[i].miss_with_habits = number_in(point, 3);
    }
}

static RatingScale *read_scale(const Game *game, const json_t *mapping)
{
    g_autoptr(json_t) recipe = rating_file_read(game, "recipe.json");
    const json_t *effort = json_object_get(recipe, "fresh_effort");
    const json_t *tested = json_object_get(mapping, "tested_losses");
    RatingScale *scale = g_new(RatingScale, 1);

    *scale = (RatingScale){
        .version = (int)number_of(recipe, "version"),
        .rollouts = (int)number_of(effort, "rollouts"),
        .exact_from = (int)number_of(effort, "exact_from"),
        .judge_version = (int)number_of(mapping, "judge_version"),
        .decisions_per_game = number_of(mapping, "decisions_per_game"),
        .most_loss = number_of(mapping, "most_loss"),
        .margin = number_of(mapping, "margin"),
        .tested_losses = {number_in(tested, 0), number_in(tested, 1)},
    };
    read_curve(json_object_get(mapping, "rating"), (Interval){-INFINITY, INFINITY}, &scale->rating);
    read_curve(json_object_get(mapping, "placement"), (Interval){1, game->simulator->seats},
               &scale->placement);
    return scale;
}

const RatingScale *rating_scale_find(const Game *game)
{
    static GMutex mutex;
    static GHashTable *scales;
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&mutex);

    if (scales == NULL) {
        scales = g_hash_table_new(NULL, NULL);
    }
    if (!g_hash_table_contains(scales, game)) {
        g_autoptr(json_t) mapping = rating_file_read(game, "mapping.json");

        g_hash_table_insert(scales, (Game *)game,
                            mapping != NULL ? read_scale(game, mapping) : NULL);
    }

    /* Another judge would give other losses than those that the curves were fitted on. */
    const RatingScale *scale = g_hash_table_lookup(scales, game);
    return scale != NULL && scale->judge_version == game->judge->version ? scale : NULL;
}

const RatingScale *rating_scale_of(const Experiment *experiment)
{
    const RatingScale *scale =
        experiment_is_rating(experiment) ? rating_scale_find(experiment->game) : NULL;

    return scale != NULL && scale->version == experiment->probe.rating_set ? scale : NULL;
}

/* The line for this loss begins at the point that is returned. `*share` is the way along it. */
static int find_line(const LossCurve *curve, double loss, double *share)
{
    int line = 0;

    while (line + 2 < curve->count && loss > curve->points[line + 1].loss) {
        line++;
    }
    *share = (loss - curve->points[line].loss) /
             (curve->points[line + 1].loss - curve->points[line].loss);
    return line;
}

static double within(Interval limits, double value)
{
    return CLAMP(value, limits.low, limits.high);
}

double loss_curve_value(const LossCurve *curve, double loss)
{
    double share;
    int line = find_line(curve, loss, &share);

    return within(curve->limits,
                  (1 - share) * curve->points[line].value + share * curve->points[line + 1].value);
}

/* Nothing was measured beyond the ends, so all of the way from there is added. */
static double miss_at(const LossCurve *curve, double loss, bool with_habits)
{
    double inside =
        within((Interval){curve->points[0].loss, curve->points[curve->count - 1].loss}, loss);
    double share;
    auto point = &curve->points[find_line(curve, inside, &share)];
    double miss = with_habits
                      ? (1 - share) * point[0].miss_with_habits + share * point[1].miss_with_habits
                      : (1 - share) * point[0].miss + share * point[1].miss;

    return miss + fabs(loss_curve_value(curve, loss) - loss_curve_value(curve, inside));
}

/* `ends` are the values at the ends of an interval of loss, in either order. */
static ClusterMean widen(int64_t count, double value, Interval ends, double miss, double habits)
{
    double shifted = value + (isnan(habits) ? 0 : habits);

    return (ClusterMean){count,
                         shifted,
                         {shifted - hypot(value - fmin(ends.low, ends.high), miss),
                          shifted + hypot(fmax(ends.low, ends.high) - value, miss)}};
}

ClusterMean loss_curve_forecast(const LossCurve *curve, ClusterMean loss, double habits)
{
    Interval ends = {loss_curve_value(curve, loss.interval.low),
                     loss_curve_value(curve, loss.interval.high)};
    ClusterMean forecast = widen(loss.count, loss_curve_value(curve, loss.value), ends,
                                 miss_at(curve, loss.value, !isnan(habits)), habits);

    forecast.value = within(curve->limits, forecast.value);
    forecast.interval = (Interval){within(curve->limits, forecast.interval.low),
                                   within(curve->limits, forecast.interval.high)};
    return forecast;
}

static double value_gap(const LossCurve *curve, double middle, double gap)
{
    return loss_curve_value(curve, middle + gap / 2) - loss_curve_value(curve, middle - gap / 2);
}

ClusterMean loss_curve_lead(const LossCurve *curve, double middle, ClusterMean gap, double habits)
{
    Interval ends = {value_gap(curve, middle, gap.interval.low),
                     value_gap(curve, middle, gap.interval.high)};
    double miss = hypot(miss_at(curve, middle - gap.value / 2, !isnan(habits)),
                        miss_at(curve, middle + gap.value / 2, !isnan(habits)));

    return widen(gap.count, value_gap(curve, middle, gap.value), ends, miss, habits);
}
