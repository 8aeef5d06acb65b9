/* The evidence on one pair of players: one difference, a - b, for each deal and metric. */
#pragma once

#include "analysis/verdicts/block.h"
#include "games/scoreboard.h"
#include "stats/rule.h"

/* What is fixed before play, for a set of comparisons. */
typedef struct {
    const Game *game;
    const Experiment *experiment; /* that seats side a; NULL for imported games */
    const Metric *primary;
    double margin;
    Rule rule;
    int set;                /* from 0, in the order that a run gained them */
    int64_t planned_blocks; /* 0 if nothing was planned: then all is exploratory */
    int verdict_rules;      /* their version */
} Terms;

/* Imported games, whose experiment is NULL, name no version, and so keep the first. */
static inline int experiment_verdict_rules(const Experiment *experiment)
{
    return experiment != NULL ? experiment->verdict_rules : VERDICT_RULES_FIRST;
}

/* `experiment` gives the primary metric, its margin and the rules; NULL leaves the defaults. */
Terms terms_new(const Game *game, const Experiment *experiment, int comparisons);

typedef enum { SIDE_A, SIDE_B, SIDES } Side;

enum { ENOUGH_DIFFERENT_GAMES = 100 };

typedef struct {
    int player;
    Fraction totals[MAX_COMPARED_METRICS];
    Fraction outplaced; /* the share of other seats that it finished above */
    int tables;
    int different_games; /* counted up to ENOUGH_DIFFERENT_GAMES */
    uint32_t digests[ENOUGH_DIFFERENT_GAMES];
} PairSide;

typedef struct {
    Terms terms;
    PairSide sides[SIDES];
    bool meet;    /* otherwise each faces the same opponents on the same deals */
    int opponent; /* if they do not meet: one of those that side a faced */
    int games_per_deal;
    Watch watch;
    WeightedSample differences[MAX_COMPARED_METRICS];
    GArray *waiting; /* deals that some table has yet to finish */
    guint first_waiting;
    int64_t deals_closed;
    bool has_luck; /* some was taken out of a deal that counts */
} PairEvidence;

/* Players that meet hold at least so many seats of each table; others pass 0 for both. */
PairEvidence *pair_evidence_new(const Terms *terms, Comparison pair, int seats_of_a,
                                int seats_of_b);
void pair_evidence_free(PairEvidence *evidence);

/* Adds a side's part in a whole block. A deal counts once every earlier one does and each side has
 * had it at all its `tables`, which the caller sets first. */
void pair_evidence_add(PairEvidence *evidence, Side side, const Block *block);

/* Without a plan: counts any whole block in which the two meet, in whatever order. */
void pair_evidence_add_unplanned(PairEvidence *evidence, const Block *block);

typedef struct {
    const Metric *metric;
    bool primary;
    bool withheld; /* too few of the games differ; the interval is then the widest there is */
    Sample sample; /* its mean is the difference */
    Interval interval;
    double margin;
    Verdict verdict;
} Finding;

/* Whether a report has something to say on the metric: an adjusted one needs luck, or a plan. */
bool pair_evidence_shows(const PairEvidence *evidence, const Metric *metric);

/* On one of the scoreboard's metrics that have a direction. */
Finding pair_evidence_finding(const PairEvidence *evidence, const Metric *metric);

/* The side's own mean, over the deals that count and weighted as in the finding. */
double pair_evidence_mean(const PairEvidence *evidence, Side side, const Metric *metric);

int pair_evidence_different_games(const PairEvidence *evidence);

typedef enum { FIELD_FITS, FIELD_TOO_STRONG, FIELD_TOO_WEAK } FieldFit;

/* Two players that never meet get like results from opponents that they nearly always lose to, or
 * nearly always beat, however far apart they are. Such results do not show them equivalent. */
FieldFit pair_evidence_field_fit(const PairEvidence *evidence);

/* The finding's verdict as it is reported: without an "equivalent" that such a field gave. */
Verdict pair_evidence_reported(const PairEvidence *evidence, Verdict found);
