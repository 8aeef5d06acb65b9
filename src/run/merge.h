/* Joins the run files of one experiment, such as its shards, into a new one. */
#pragma once

#include "store/store.h"

/* Blocks are named by number, from 1, in ranges such as "3, 7-9"; the text is empty if there are
 * none. */
typedef struct {
    int64_t games;
    bool measures_luck;
    GString *missing;  /* blocks that lack a game at some table */
    GString *repeated; /* blocks with a game that several files finished; the first copy is kept */
    double dollars_left_out; /* what the copies that were not kept had cost */
} Merged;

void merged_clear(Merged *merged);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Merged, merged_clear)

/* `merged` starts as zeros. The inputs are not changed, and `out` must not hold a run. */
bool merge_runs(char *const *paths, const char *out, Merged *merged, GError **error);
