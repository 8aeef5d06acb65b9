#include "analysis/verdicts/pair_evidence.h"

#include <math.h>

#include "analysis/verdicts/adjuster.h"

/* Floats hold a raw result exactly, and a long run may have every deal waiting. */
typedef struct {
    float count, per;
} DealPart;

typedef struct {
    DealPart parts[SIDES][MAX_COMPARED_METRICS];
    int blocks;
    bool lacks_review, has_luck;
} Deal;

Terms terms_new(const Game *game, const Experiment *experiment, int comparisons)
{
    const Metric *primary =
        experiment != NULL ? experiment_metric(experiment) : game->scoreboard->metrics;

    return (Terms){.game = game,
                   .experiment = experiment,
                   .primary = primary,
                   .margin = experiment != NULL ? experiment->margin : primary->margin,
                   .rule = rule_for(comparisons),
                   .verdict_rules = experiment_verdict_rules(experiment)};
}

PairEvidence *pair_evidence_new(const Terms *terms, Comparison pair, int seats_of_a, int seats_of_b)
{
    PairEvidence *evidence = g_new0(PairEvidence, 1);

    evidence->terms = *terms;
    evidence->sides[SIDE_A].player = pair.a;
    evidence->sides[SIDE_B].player = pair.b;
    evidence->meet = seats_of_a > 0;
    evidence->watch = watch_start(&terms->rule, terms->planned_blocks,
                                  metric_difference_bounds(terms->primary, seats_of_a, seats_of_b));
    evidence->waiting = g_array_new(FALSE, TRUE, sizeof(Deal));
    return evidence;
}

void pair_evidence_free(PairEvidence *evidence)
{
    g_array_unref(evidence->waiting);
    g_free(evidence);
}

static int metric_index(const PairEvidence *evidence, const Metric *metric)
{
    return scoreboard_index(evidence->terms.game->scoreboard, metric);
}

static Bounds allow_for_adjusting(const PairEvidence *evidence, const Metric *metric, Bounds bounds)
{
    return metric->raw == NULL
               ? bounds
               : adjusted_bounds(bounds, metric,
                                 &evidence->differences[metric_index(evidence, metric->raw)].values,
                                 (double)evidence->games_per_deal / (evidence->meet ? 1 : SIDES),
                                 evidence->terms.verdict_rules);
}

/* A digest leaves out what the seed dealt. Where that is hidden, the same moves on another deal
 * make another game. */
static uint32_t distinguish(const Game *game, const GameResult *result)
{
    return game->simulator->shuffle_hidden != NULL && result->ending == ENDING_PLAYED_OUT
               ? (uint32_t)seed_mix(result->digest, result->block)
               : result->digest;
}

static void note_digest(PairSide *side, uint32_t digest)
{
    if (side->different_games == ENOUGH_DIFFERENT_GAMES) {
        return;
    }
    for (int i = 0; i < side->different_games; i++) {
        if (side->digests[i] == digest) {
            return;
        }
    }
    side->digests[side->different_games++] = digest;
}

/* Adjusted metrics come last, and count only where every block of the deal is adjusted. */
static int metrics_counted(const Scoreboard *scoreboard, const Deal *deal)
{
    return scoreboard_compared_count(scoreboard) -
           (deal->lacks_review ? scoreboard_adjusted_count(scoreboard) : 0);
}

static void measure_side(PairEvidence *evidence, Side side, const Block *block, Deal *deal)
{
    const Game *game = evidence->terms.game;
    const Metric *metrics[MAX_COMPARED_METRICS];

    deal->lacks_review |= !block->adjusted;

    int count = metrics_counted(game->scoreboard, deal);
    for (int i = 0; i < count; i++) {
        metrics[i] = scoreboard_compared(game->scoreboard, i);
    }
    for (const GameResult *result = block->games; result < block->games + block->size; result++) {
        for (int seat = 0; seat < game->simulator->seats; seat++) {
            if (result->players[seat] != evidence->sides[side].player) {
                evidence->opponent = side == SIDE_A ? result->players[seat] : evidence->opponent;
                continue;
            }
            fraction_add(&evidence->sides[side].outplaced,
                         (Fraction){term_value((Term){TERM_OUTPLACED}, &result->tallies,
                                               game->simulator->seats, seat),
                                    1});
            for (int i = 0; i < count; i++) {
                Fraction part = result_measure(game, metrics[i], result, seat);

                deal->parts[side][i].count += (float)part.count;
                deal->parts[side][i].per += (float)part.per;
            }
        }
        note_digest(&evidence->sides[side], distinguish(game, result));
        deal->has_luck |= result->has_luck;
    }
    deal->blocks++;
}

static void close_deal(PairEvidence *evidence, const Deal *deal, int block_size)
{
    int metrics = metrics_counted(evidence->terms.game->scoreboard, deal);

    evidence->games_per_deal = block_size * deal->blocks / (evidence->meet ? SIDES : 1);
    for (int i = 0; i < metrics; i++) {
        DealPart a = deal->parts[SIDE_A][i];
        DealPart b = deal->parts[SIDE_B][i];

        if (a.per <= 0 || b.per <= 0) {
            continue;
        }

        double difference = (double)a.count / a.per - (double)b.count / b.per;
        bool primary = i == metric_index(evidence, evidence->terms.primary);

        weighted_add(&evidence->differences[i], difference, a.per + b.per);
        if (primary) {
            evidence->watch.bounds =
                allow_for_adjusting(evidence, evidence->terms.primary, evidence->watch.bounds);
            watch_add(&evidence->watch, difference);
        }
        for (Side side = SIDE_A; side < SIDES; side++) {
            DealPart part = deal->parts[side][i];
            double weight = primary && evidence->terms.planned_blocks > 0 ? 1.0 / part.per : 1;

            evidence->sides[side].totals[i].count += part.count * weight;
            evidence->sides[side].totals[i].per += part.per * weight;
        }
    }
    evidence->deals_closed++;
    evidence->has_luck |= deal->has_luck && !deal->lacks_review;
}

void pair_evidence_add(PairEvidence *evidence, Side side, const Block *block)
{
    GArray *waiting = evidence->waiting;
    int64_t ahead = block->games[0].block - evidence->deals_closed;
    int blocks_in_deal = evidence->sides[SIDE_A].tables + evidence->sides[SIDE_B].tables;

    if (ahead < 0 || ahead > waiting->len - evidence->first_waiting) {
        return;
    }

    guint place = evidence->first_waiting + (guint)ahead;
    g_array_set_size(waiting, MAX(waiting->len, place + 1));
    measure_side(evidence, side, block, &g_array_index(waiting, Deal, place));
    while (evidence->first_waiting < waiting->len &&
           g_array_index(waiting, Deal, evidence->first_waiting).blocks == blocks_in_deal) {
        close_deal(evidence, &g_array_index(waiting, Deal, evidence->first_waiting++), block->size);
    }
    if (evidence->first_waiting == waiting->len) {
        evidence->first_waiting = 0;
        g_array_set_size(waiting, 0);
    }
}

void pair_evidence_add_unplanned(PairEvidence *evidence, const Block *block)
{
    bool seated[SIDES] = {false, false};

    for (int seat = 0; seat < evidence->terms.game->simulator->seats; seat++) {
        for (Side side = SIDE_A; side < SIDES; side++) {
            seated[side] |= block->games[0].players[seat] == evidence->sides[side].player;
        }
    }
    if (seated[SIDE_A] && seated[SIDE_B]) {
        Deal deal = {0};

        measure_side(evidence, SIDE_A, block, &deal);
        measure_side(evidence, SIDE_B, block, &deal);
        close_deal(evidence, &deal, block->size);
    }
}

int pair_evidence_different_games(const PairEvidence *evidence)
{
    return MIN(evidence->sides[SIDE_A].different_games, evidence->sides[SIDE_B].different_games);
}

bool pair_evidence_shows(const PairEvidence *evidence, const Metric *metric)
{
    return metric->raw == NULL || evidence->has_luck || metric == evidence->terms.primary;
}

Finding pair_evidence_finding(const PairEvidence *evidence, const Metric *metric)
{
    const Terms *terms = &evidence->terms;
    Bounds bounds =
        metric == terms->primary
            ? evidence->watch.bounds
            : allow_for_adjusting(evidence, metric, metric_difference_bounds(metric, 0, 0));
    Finding finding = {
        .metric = metric,
        .primary = metric == terms->primary && terms->planned_blocks > 0,
        .withheld = pair_evidence_different_games(evidence) <
                    MIN(evidence->deals_closed, ENOUGH_DIFFERENT_GAMES),
        .margin = metric == terms->primary ? terms->margin : metric->margin,
    };

    if (finding.primary) {
        finding.sample = evidence->watch.sample;
        finding.interval = evidence->watch.interval;
    } else {
        finding.sample = weighted_pool(&evidence->differences[metric_index(evidence, metric)]);
        finding.interval = sample_interval(&finding.sample, bounds, terms->rule.alpha);
    }
    if (finding.withheld) {
        finding.interval = sample_widest_interval(&finding.sample, bounds);
    }
    finding.verdict =
        verdict_from(finding.interval, finding.margin, metric->direction == METRIC_LOWER_IS_BETTER);
    return finding;
}

double pair_evidence_mean(const PairEvidence *evidence, Side side, const Metric *metric)
{
    Fraction total = evidence->sides[side].totals[metric_index(evidence, metric)];

    return total.per > 0 ? total.count / total.per : NAN;
}

static FieldFit side_field_fit(const PairSide *side)
{
    /* Beyond this share, a gap in strength moves results by under two thirds of what it does among
     * equals. */
    const double lopsided = 0.2;
    const int fewest_games = 16;

    if (side->outplaced.per < fewest_games) {
        return FIELD_FITS;
    }

    double share = side->outplaced.count / side->outplaced.per;
    return share < lopsided ? FIELD_TOO_STRONG : share > 1 - lopsided ? FIELD_TOO_WEAK : FIELD_FITS;
}

FieldFit pair_evidence_field_fit(const PairEvidence *evidence)
{
    FieldFit fit = side_field_fit(&evidence->sides[SIDE_A]);

    return !evidence->meet && fit == side_field_fit(&evidence->sides[SIDE_B]) ? fit : FIELD_FITS;
}

Verdict pair_evidence_reported(const PairEvidence *evidence, Verdict found)
{
    return found == VERDICT_EQUIVALENT && evidence->terms.verdict_rules > VERDICT_RULES_FIRST &&
                   pair_evidence_field_fit(evidence) != FIELD_FITS
               ? VERDICT_UNDECIDED
               : found;
}
