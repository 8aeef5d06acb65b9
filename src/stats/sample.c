#include "stats/sample.h"

#include <math.h>

void sample_add(Sample *sample, double value)
{
    bool first = sample->count == 0;
    double count = (double)++sample->count;
    double step = (value - sample->mean) / count;
    double square = step * step * count * (count - 1);

    sample->cubes += square * step * (count - 2) - 3 * step * sample->squares;
    sample->squares += square;
    sample->mean += step;
    sample->least = first || value < sample->least ? value : sample->least;
    sample->most = first || value > sample->most ? value : sample->most;
    sample->repeats += !first && fabs(value - sample->latest) < tie_tolerance;
    sample->latest = value;
}

double sample_tied_share(const Sample *sample)
{
    return sample->count > 1 ? (double)sample->repeats / (double)(sample->count - 1) : 0;
}

double sample_deviation(const Sample *sample)
{
    return sample->count > 1 ? sqrt(sample->squares / (double)(sample->count - 1)) : NAN;
}

double sample_standard_error(const Sample *sample)
{
    return sample_deviation(sample) / sqrt((double)sample->count);
}

void weighted_add(WeightedSample *sample, double value, double weight)
{
    double part = value * weight;

    sample_add(&sample->values, value);
    sample->weight += weight;
    sample->total += part;
    sample->moments[0] += weight * weight;
    sample->moments[1] += weight * part;
    sample->moments[2] += part * part;
}

Sample weighted_pool(const WeightedSample *sample)
{
    Sample pooled = sample->values;

    if (pooled.count == 0 || pooled.most - pooled.least < tie_tolerance) {
        return pooled;
    }

    const double *moments = sample->moments;
    double mean = sample->total / sample->weight;
    double mean_weight = sample->weight / (double)pooled.count;
    double residuals = moments[2] - 2 * mean * moments[1] + mean * mean * moments[0];

    pooled.mean = mean;
    pooled.squares = fmax(0, residuals) / (mean_weight * mean_weight);
    pooled.cubes *= pow(pooled.squares / sample->values.squares, 1.5);
    return pooled;
}
