#include "analysis/results/calibration.h"

#include <math.h>

#include "games/judge.h"

static const double alpha = 0.05;

static bool is_right(const ConfidenceSample *sample)
{
    return sample->loss <= 0;
}

static int compare_confidence(const void *a, const void *b)
{
    double x = ((const ConfidenceSample *)a)->confidence;
    double y = ((const ConfidenceSample *)b)->confidence;

    return (x > y) - (x < y);
}

static CalibrationBin measure_bin(const Game *game, const ConfidenceSample *first,
                                  const ConfidenceSample *end)
{
    g_autoptr(Clusters) right = clusters_new();
    g_autoptr(Clusters) loss = clusters_new();
    double confidence = 0;

    for (const ConfidenceSample *each = first; each < end; each++) {
        confidence += each->confidence / (double)(end - first);
        clusters_add(right, each->family, is_right(each));
        clusters_add(loss, each->family, each->loss);
    }
    return (CalibrationBin){confidence, clusters_mean(right, (Bounds){0, 1, false}, alpha),
                            clusters_mean(loss, loss_bounds(game), alpha)};
}

static double measure_auc(const ConfidenceSample *first, const ConfidenceSample *end)
{
    double right = 0;
    double wrong = 0;
    double pairs_in_order = 0;

    while (first < end) {
        double tied[2] = {0, 0};

        for (double level = first->confidence; first < end && first->confidence == level; first++) {
            tied[is_right(first)]++;
        }
        pairs_in_order += tied[true] * (wrong + tied[false] / 2);
        right += tied[true];
        wrong += tied[false];
    }
    return right * wrong > 0 ? pairs_in_order / (right * wrong) : NAN;
}

Calibration calibration_measure(const Game *game, GArray *samples)
{
    g_array_sort(samples, compare_confidence);

    const ConfidenceSample *next = &g_array_index(samples, ConfidenceSample, 0);
    const ConfidenceSample *end = next + samples->len;
    Calibration result = {.whole = measure_bin(game, next, end), .auc = measure_auc(next, end)};

    for (int i = 0; i < CALIBRATION_BINS; i++) {
        const ConfidenceSample *first = next;
        double top = i + 1 < CALIBRATION_BINS ? (i + 1.0) / CALIBRATION_BINS : INFINITY;
        CalibrationBin *bin = &result.bins[i];

        for (; next < end && next->confidence < top; next++) {
            result.brier += pow(next->confidence - is_right(next), 2) / samples->len;
        }
        *bin = measure_bin(game, first, next);
        if (next > first) {
            result.error +=
                fabs(bin->confidence - bin->right.value) * (double)(next - first) / samples->len;
        }
    }
    return result;
}

Bounds loss_bounds(const Game *game)
{
    double most = game->judge->most_loss;

    return (Bounds){game->judge->yardsticks != NULL ? -most : 0, most, true};
}
