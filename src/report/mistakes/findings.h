/* The mistakes of one player and of its rival, gathered from a run or a probe. */
#pragma once

#include "analysis/results/mistakes.h"
#include "probe/answers.h"

typedef struct {
    const Store *store;
    Answers *answers; /* NULL unless the file is a probe's */
    int player, rival;
    MistakeProfile **profiles;    /* by player; NULL for those that are not needed */
    MistakeProfile *own, *rivals; /* two of them; the second is NULL without a rival */
} MistakeFindings;

/* A `rival` of -1 asks for the best of the others. Borrows the store. */
MistakeFindings *mistake_findings_read(const Store *store, int player, int rival, GError **error);
void mistake_findings_free(MistakeFindings *findings);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MistakeFindings, mistake_findings_free)

/* A probe's losses are weighted, and have the bounds that its own report uses. */
ClusterMean mistake_findings_mean(const MistakeFindings *findings, const Clusters *loss);
