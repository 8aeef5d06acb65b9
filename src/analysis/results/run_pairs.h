/* Which players of two runs are compared, and at which tables. Side a is the new run. */
#pragma once

#include "analysis/verdicts/pair_evidence.h"

typedef struct {
    Comparison pair;
    GArray *tables[SIDES];  /* guint */
    PairEvidence *evidence; /* for the caller to fill in */
} RunPair;

/* At least one RunPair; otherwise NULL, and a MAGURE_ERROR_INPUT. The caller owns the array. */
GArray *run_pairs_find(const Store *old, const Store *new, GError **error);
