#include "plan/power_estimate.h"

#include "analysis/verdicts/monitor.h"
#include "experiment/tables.h"
#include "stats/distributions.h"
#include "stats/power.h"

/* Of one game's difference, in units of one seat's. What one seat gains, the others lose. */
static double relative_variance(const Experiment *experiment, const PairEvidence *evidence)
{
    Comparison pair = {evidence->sides[SIDE_A].player, evidence->sides[SIDE_B].player};
    double seats = experiment->game->simulator->seats;
    int held_by_a = 0;
    int held_by_b = 0;

    if (!evidence->meet) {
        return 1.0 / evidence->sides[SIDE_A].tables + 1.0 / evidence->sides[SIDE_B].tables;
    }
    for (guint i = 0; i < experiment->tables->len; i++) {
        const Table *table = experiment_table(experiment, i);

        if (table_has(experiment, table, pair.a) && table_has(experiment, table, pair.b)) {
            held_by_a += table_seats_held(experiment, table, pair.a);
            held_by_b += table_seats_held(experiment, table, pair.b);
        }
    }
    return seats / (seats - 1) * (1.0 / held_by_a + 1.0 / held_by_b);
}

/* Rollouts can play a bot as it is, and so remove more luck from a table of bots. */
static Gain assumed_gain(const Experiment *experiment, const PairEvidence *evidence,
                         const Metric *metric)
{
    if (metric->raw == NULL) {
        return (Gain){1, 1, 1};
    }
    for (guint i = 0; i < experiment->tables->len; i++) {
        const Table *table = experiment_table(experiment, i);
        bool has_a = table_has(experiment, table, evidence->sides[SIDE_A].player);
        bool has_b = table_has(experiment, table, evidence->sides[SIDE_B].player);

        if ((evidence->meet ? has_a && has_b : has_a || has_b) &&
            !table_is_among_bots(experiment, table->players)) {
            return experiment->game->scoreboard->gain_among_others;
        }
    }
    return experiment->game->scoreboard->gain_among_bots;
}

static double assumed_deviation(const Experiment *experiment, const PairEvidence *evidence,
                                const Metric *metric)
{
    return metric->deviation *
           sqrt(relative_variance(experiment, evidence) / experiment_block_size(experiment) /
                assumed_gain(experiment, evidence, metric).likely);
}

PowerEstimate *power_estimate_new(const Experiment *experiment)
{
    PowerEstimate *power_estimate = g_new0(PowerEstimate, 1);
    g_autoptr(GPtrArray) revisions = g_ptr_array_new();

    g_ptr_array_add(revisions, (Experiment *)experiment);

    g_autoptr(Monitor) monitor = monitor_new(revisions);
    power_estimate->experiment = experiment;
    power_estimate->terms =
        terms_new(experiment->game, experiment, MAX(experiment->comparisons->len, 1));
    power_estimate->terms.planned_blocks = experiment->games / experiment_block_size(experiment);
    power_estimate->noises = g_array_new(FALSE, FALSE, sizeof(Noise));
    for (guint i = 0; i < experiment->comparisons->len; i++) {
        Noise noise = {.pair = g_array_index(experiment->comparisons, Comparison, i)};
        const PairEvidence *evidence = monitor_pairs(monitor)->pdata[i];

        noise.deviation = assumed_deviation(experiment, evidence, power_estimate->terms.primary);
        noise.gain = assumed_gain(experiment, evidence, power_estimate->terms.primary);
        g_array_append_val(power_estimate->noises, noise);
    }
    return power_estimate;
}

void power_estimate_free(PowerEstimate *power_estimate)
{
    g_array_unref(power_estimate->noises);
    g_free(power_estimate);
}

/* A small pilot often looks calmer than its players are, so this errs high four times in five. */
static double cautious_deviation(const Sample *sample)
{
    double freedom = (double)(sample->count - 1);

    return sample_deviation(sample) * sqrt(freedom / qchisq(0.2, freedom, LOWER_TAIL, 0));
}

static void learn_noise(const PowerEstimate *power_estimate, Noise *noise,
                        const Experiment *piloted, const Monitor *monitor)
{
    const Experiment *experiment = power_estimate->experiment;
    Comparison pair = {usage_find_same_player(piloted, experiment, noise->pair.a),
                       usage_find_same_player(piloted, experiment, noise->pair.b)};
    int index = experiment_find_comparison(piloted, pair);

    /* Once luck is out, it matters little whether the pilot's games shared their deals. */
    if (index < 0 || piloted->seats != experiment->seats ||
        (piloted->pairing != experiment->pairing && power_estimate->terms.primary->raw == NULL)) {
        return;
    }
    const PairEvidence *evidence = monitor_pairs(monitor)->pdata[index];
    Finding finding = pair_evidence_finding(evidence, power_estimate->terms.primary);

    if (finding.sample.count < SAMPLE_FEWEST_FOR_T || finding.withheld ||
        sample_deviation(&finding.sample) == 0) {
        return;
    }
    /* The pair may have more seats or tables here than it had there, or other company. */
    noise->deviation *= cautious_deviation(&finding.sample) /
                        assumed_deviation(piloted, evidence, power_estimate->terms.primary);
    noise->pilot_blocks = finding.sample.count;

    Finding raw = pair_evidence_finding(evidence, metric_raw(finding.metric));
    double gain = pow(sample_deviation(&raw.sample) / sample_deviation(&finding.sample), 2);
    if (gain > 0 && noise->gain.likely == assumed_gain(piloted, evidence, finding.metric).likely) {
        noise->gain = (Gain){gain, gain, gain};
    }
}

static void feed_monitor(const GameResult *result, void *monitor)
{
    monitor_add(monitor, result);
}

bool power_estimate_learn(PowerEstimate *power_estimate, const Store *pilot, GError **error)
{
    const Experiment *piloted = store_experiment(pilot);

    if (piloted == NULL) {
        return true;
    }
    g_autoptr(Monitor) monitor = monitor_new(pilot->revisions);

    if (!store_each_result(pilot, 1, feed_monitor, monitor, error)) {
        return false;
    }
    for (guint i = 0; i < power_estimate->noises->len; i++) {
        learn_noise(power_estimate, &g_array_index(power_estimate->noises, Noise, i), piloted,
                    monitor);
    }
    return true;
}

double power_estimate_smallest_gap(const PowerEstimate *power_estimate, const Noise *noise)
{
    const Terms *terms = &power_estimate->terms;
    double gap = power_smallest_gap(&terms->rule, terms->planned_blocks, noise->deviation);

    return gap <= terms->primary->bounds.high - terms->primary->bounds.low ? gap : INFINITY;
}

double power_estimate_power(const PowerEstimate *power_estimate, const Noise *noise, double gap)
{
    return power_of_plan(&power_estimate->terms.rule, power_estimate->terms.planned_blocks, gap,
                         noise->deviation);
}

int64_t power_estimate_games_needed(const PowerEstimate *power_estimate, const Noise *noise,
                                    double gap)
{
    int64_t games = power_blocks_needed(&power_estimate->terms.rule, gap, noise->deviation) *
                    experiment_block_size(power_estimate->experiment);
    int rotation = experiment_rotation_size(power_estimate->experiment);

    return (games + rotation - 1) / rotation * rotation;
}

static double games_at_gain(const PowerEstimate *power_estimate, Noise noise, double gain,
                            double gap)
{
    noise.deviation *= sqrt(noise.gain.likely / gain);
    return (double)power_estimate_games_needed(power_estimate, &noise, gap);
}

Range power_estimate_games_range(const PowerEstimate *power_estimate, double gap)
{
    Range most = {0, 0, 0};

    for (guint i = 0; i < power_estimate->noises->len; i++) {
        Noise noise = g_array_index(power_estimate->noises, Noise, i);

        most =
            (Range){fmax(most.low, games_at_gain(power_estimate, noise, noise.gain.high, gap)),
                    fmax(most.likely, games_at_gain(power_estimate, noise, noise.gain.likely, gap)),
                    fmax(most.high, games_at_gain(power_estimate, noise, noise.gain.low, gap))};
    }
    return most;
}
