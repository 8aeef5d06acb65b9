/* What a probe's players answered. An asking is one position in one order, once. */
#pragma once

#include "analysis/results/calibration.h"
#include "games/position.h"
#include "store/totals.h"

enum { NO_ACTION = -1 };

typedef struct {
    int action;                                  /* NO_ACTION for a forfeit */
    int best;                                    /* NO_ACTION until it is graded */
    double loss, standard_error, placement_loss; /* NAN without a grade */
    const char *kind, *option_values;            /* see Grade */
    bool exact;

    /* The rest is NAN, zero or NULL for a bot. */
    double confidence, seconds, cost;
    int options;
    int place; /* of its pick among them as shown, from 1 */
    bool defaulted, handed_over;
    const char *reason;
} ProbeAnswer;

typedef struct {
    const Experiment *experiment;
    int players, askings; /* askings go position by position, and then order by order */
    ProbeAnswer **table;
    GStringChunk *texts;
    int64_t stored, scheduled, ungraded; /* these leave out routers' answers */
    int judge_version;                   /* of the grades */
    Spending spending;
} Answers;

/* Routers' answers are worked out from those of their parts. Borrows the store's experiment. */
Answers *answers_read(const Store *store, GError **error);
void answers_free(Answers *answers);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Answers, answers_free)

/* NULL if it has yet to be given. */
static inline const ProbeAnswer *answer_of(const Answers *answers, int player, int asking)
{
    return answers->table[(size_t)asking * answers->players + player];
}

static inline const Position *asking_position(const Answers *answers, int asking)
{
    const Experiment *experiment = answers->experiment;

    return experiment->probe.positions->pdata[asking / experiment_askings(experiment)];
}

/* What a router with this threshold would have answered. False if that cannot be told yet. */
bool answer_routed(const ProbeAnswer *first, const ProbeAnswer *then, double threshold,
                   ProbeAnswer *routed);
