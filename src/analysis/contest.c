#include "analysis/contest.h"

#include <math.h>

/* Floats hold a raw result exactly, and a long run may have every deal waiting. */
typedef struct {
    float count, per;
} Part;

typedef struct {
    Part parts[SIDES][MAX_COMPARED_METRICS];
    int blocks;
    bool lacks_review, has_luck;
} Deal;

Terms terms_new(const Game *game, const Experiment *experiment, int comparisons)
{
    const Metric *primary =
        experiment != NULL ? experiment_metric(experiment) : game->scoreboard->metrics;

    return (Terms){.game = game,
                   .primary = primary,
                   .margin = experiment != NULL ? experiment->margin : primary->margin,
                   .rule = rule_for(comparisons)};
}

Contest *contest_new(const Terms *terms, Comparison pair, int seats_of_a, int seats_of_b)
{
    Contest *contest = g_new0(Contest, 1);

    contest->terms = *terms;
    contest->sides[SIDE_A].player = pair.a;
    contest->sides[SIDE_B].player = pair.b;
    contest->meet = seats_of_a > 0;
    contest->watch = watch_start(&terms->rule, terms->planned_blocks,
                                 metric_difference_bounds(terms->primary, seats_of_a, seats_of_b));
    contest->waiting = g_array_new(FALSE, TRUE, sizeof(Deal));
    return contest;
}

void contest_free(Contest *contest)
{
    g_array_unref(contest->waiting);
    g_free(contest);
}

static int metric_index(const Contest *contest, const Metric *metric)
{
    return scoreboard_index(contest->terms.game->scoreboard, metric);
}

static Bounds allow_for_raw_ties(const Contest *contest, const Metric *metric, Bounds bounds)
{
    return bounds_behind(bounds,
                         &contest->differences[metric_index(contest, metric_raw(metric))].values);
}

static void note_digest(Contestant *side, uint32_t digest)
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

static void measure_side(Contest *contest, Side side, const Block *block, Deal *deal)
{
    const Game *game = contest->terms.game;
    const Metric *metrics[MAX_COMPARED_METRICS];

    deal->lacks_review |= !block->adjusted;

    int count = metrics_counted(game->scoreboard, deal);
    for (int i = 0; i < count; i++) {
        metrics[i] = scoreboard_compared(game->scoreboard, i);
    }
    for (const GameResult *result = block->games; result < block->games + block->size; result++) {
        for (int seat = 0; seat < game->engine->seats; seat++) {
            if (result->players[seat] != contest->sides[side].player) {
                continue;
            }
            for (int i = 0; i < count; i++) {
                Fraction part = result_measure(game, metrics[i], result, seat);

                deal->parts[side][i].count += (float)part.count;
                deal->parts[side][i].per += (float)part.per;
            }
        }
        note_digest(&contest->sides[side], result->digest);
        deal->has_luck |= result->has_luck;
    }
    deal->blocks++;
}

static void close_deal(Contest *contest, const Deal *deal, int block_size)
{
    int metrics = metrics_counted(contest->terms.game->scoreboard, deal);

    for (int i = 0; i < metrics; i++) {
        Part a = deal->parts[SIDE_A][i];
        Part b = deal->parts[SIDE_B][i];

        if (a.per <= 0 || b.per <= 0) {
            continue;
        }

        double difference = (double)a.count / a.per - (double)b.count / b.per;
        bool primary = i == metric_index(contest, contest->terms.primary);

        weighted_add(&contest->differences[i], difference, a.per + b.per);
        if (primary) {
            contest->watch.bounds =
                allow_for_raw_ties(contest, contest->terms.primary, contest->watch.bounds);
            watch_add(&contest->watch, difference);
        }
        for (Side side = SIDE_A; side < SIDES; side++) {
            Part part = deal->parts[side][i];
            double weight = primary && contest->terms.planned_blocks > 0 ? 1.0 / part.per : 1;

            contest->sides[side].totals[i].count += part.count * weight;
            contest->sides[side].totals[i].per += part.per * weight;
        }
    }
    contest->deals_closed++;
    contest->has_luck |= deal->has_luck && !deal->lacks_review;
    contest->games_per_deal = block_size * deal->blocks / (contest->meet ? SIDES : 1);
}

void contest_add(Contest *contest, Side side, const Block *block)
{
    GArray *waiting = contest->waiting;
    int64_t ahead = block->games[0].block - contest->deals_closed;
    int blocks_in_deal = contest->sides[SIDE_A].tables + contest->sides[SIDE_B].tables;

    if (ahead < 0 || ahead > waiting->len - contest->first_waiting) {
        return;
    }

    guint place = contest->first_waiting + (guint)ahead;
    g_array_set_size(waiting, MAX(waiting->len, place + 1));
    measure_side(contest, side, block, &g_array_index(waiting, Deal, place));
    while (contest->first_waiting < waiting->len &&
           g_array_index(waiting, Deal, contest->first_waiting).blocks == blocks_in_deal) {
        close_deal(contest, &g_array_index(waiting, Deal, contest->first_waiting++), block->size);
    }
    if (contest->first_waiting == waiting->len) {
        contest->first_waiting = 0;
        g_array_set_size(waiting, 0);
    }
}

void contest_add_unplanned(Contest *contest, const Block *block)
{
    bool seated[SIDES] = {false, false};

    for (int seat = 0; seat < contest->terms.game->engine->seats; seat++) {
        for (Side side = SIDE_A; side < SIDES; side++) {
            seated[side] |= block->games[0].players[seat] == contest->sides[side].player;
        }
    }
    if (seated[SIDE_A] && seated[SIDE_B]) {
        Deal deal = {0};

        measure_side(contest, SIDE_A, block, &deal);
        measure_side(contest, SIDE_B, block, &deal);
        close_deal(contest, &deal, block->size);
    }
}

int contest_different_games(const Contest *contest)
{
    return MIN(contest->sides[SIDE_A].different_games, contest->sides[SIDE_B].different_games);
}

bool contest_shows(const Contest *contest, const Metric *metric)
{
    return metric->raw == NULL || contest->has_luck || metric == contest->terms.primary;
}

Finding contest_finding(const Contest *contest, const Metric *metric)
{
    const Terms *terms = &contest->terms;
    Bounds bounds =
        metric == terms->primary
            ? contest->watch.bounds
            : allow_for_raw_ties(contest, metric, metric_difference_bounds(metric, 0, 0));
    Finding finding = {
        .metric = metric,
        .primary = metric == terms->primary && terms->planned_blocks > 0,
        .withheld =
            contest_different_games(contest) < MIN(contest->deals_closed, ENOUGH_DIFFERENT_GAMES),
        .margin = metric == terms->primary ? terms->margin : metric->margin,
    };

    if (finding.primary) {
        finding.sample = contest->watch.sample;
        finding.interval = contest->watch.interval;
    } else {
        finding.sample = weighted_pool(&contest->differences[metric_index(contest, metric)]);
        finding.interval = sample_interval(&finding.sample, bounds, terms->rule.alpha);
    }
    if (finding.withheld) {
        finding.interval = sample_widest_interval(&finding.sample, bounds);
    }
    finding.verdict =
        verdict_from(finding.interval, finding.margin, metric->direction == METRIC_LOWER_IS_BETTER);
    return finding;
}

double contest_mean(const Contest *contest, Side side, const Metric *metric)
{
    Fraction total = contest->sides[side].totals[metric_index(contest, metric)];

    return total.per > 0 ? total.count / total.per : NAN;
}
