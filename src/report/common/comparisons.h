/* A report's comparisons: the verdicts, and the other measures beside them. */
#pragma once

#include "analysis/verdicts/pair_evidence.h"
#include "report/common/page.h"

/* What a pair's entries need to know of the run around it. */
typedef struct {
    const char *names[SIDES];
    const char *labels[SIDES]; /* as sentences call the two */
    int block_size;
    int games_per_shared_deal; /* above 1 if the two met only some deals in common */
    int tables;                /* in the run: more games go to each */
    int64_t blocks_to_come;    /* on the schedule, at each table */
    double dollars_per_deal;   /* NAN if unknown */
    Language language;
    bool reversed;        /* the entries put side b first; names and labels are as they do */
    bool gives_direction; /* the sentence says so if lower is better */
} PairContext;

/* Appends an entry for the pair's primary metric to one list, and the rest to the other. */
void comparisons_write(const PairEvidence *evidence, const PairContext *pair_context,
                       json_t *leading, json_t *others);

/* Borrowed. The entries with a sentence come first, one for each pair; NULL after them. */
json_t *comparison_leading(const json_t *comparisons, size_t index);

const Metric *comparison_metric(const Page *page, const json_t *entry);
const char *comparison_label(const json_t *entry, Side side); /* as sentences call that player */
bool comparison_same_pair(const json_t *entry, const json_t *other);

/* Orders a GPtrArray of entries by their gap in standard deviations, unknown ones last. */
int comparison_by_widest_gap(const void *a, const void *b);

/* The metric's style, with digits enough that the interval as printed still gives the verdict. */
NumberStyle comparison_style(const json_t *entry, const Metric *metric);

/* The sentence on an entry. The caller owns the result. */
char *comparison_sentence(const json_t *entry, const PairEvidence *evidence,
                          const PairContext *pair_context);

/* Adds a word to each sentence on a player with many forfeits or default moves. Each side
 * is looked up among the "players" of its run, after usage_write(). */
void comparisons_add_cautions(json_t *report, const json_t *run_of_a, const json_t *run_of_b,
                              Language language);

/* Whether a player's entry has so many of those that its results may not show its play. */
bool player_has_many_faults(const json_t *player);

/* The sentences, with a word on how to read them. */
void comparisons_draw_verdicts(const Page *page, const json_t *comparisons);

/* Which measure separates the players first. */
void comparisons_draw_measures(const Page *page, const json_t *comparisons);
