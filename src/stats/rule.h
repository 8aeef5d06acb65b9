/* The stopping rule. A set of comparisons shares a 5% chance of any false verdict. Each spends four
 * fifths of its share on up to four planned looks, with O'Brien-Fleming bounds, and the rest on a
 * confidence sequence that may be read after any block. */
#pragma once

#include "stats/interval.h"

enum { RULE_MOST_LOOKS = 4 };

typedef struct {
    double alpha; /* one comparison's whole share */
    double sequence_alpha;
    double constants[RULE_MOST_LOOKS]; /* the final look's normal bound, for 1 to 4 looks */
} Rule;

/* Takes a millisecond or two, so make one and share it. */
Rule rule_for(int comparisons);

typedef struct {
    int count;
    int64_t blocks[RULE_MOST_LOOKS]; /* ascending */
    double alphas[RULE_MOST_LOOKS];  /* the level of each look's interval */
} Looks;

/* At the quarters of a plan: interim looks from 30 blocks up, and the final one from 8. */
Looks rule_looks(const Rule *rule, int64_t planned_blocks);

/* One comparison under the rule, fed one difference per block in scheduled order. */
typedef struct {
    Looks looks;
    double sequence_alpha;
    Bounds bounds;
    Sample sample;

    /* What every look and the sequence so far agree on. It always contains the sample's mean. */
    Interval interval;
} Watch;

Watch watch_start(const Rule *rule, int64_t planned_blocks, Bounds bounds);
void watch_add(Watch *watch, double difference);

typedef enum { VERDICT_UNDECIDED, VERDICT_BETTER, VERDICT_WORSE, VERDICT_EQUIVALENT } Verdict;

/* A verdict is read off the interval for a - b and nothing else, so the two cannot disagree. */
Verdict verdict_from(Interval interval, double margin, bool lower_is_better);
const char *verdict_name(Verdict verdict);
