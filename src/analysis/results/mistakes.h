/* Where one player's loss comes from, by the judge's kinds of mistake. */
#pragma once

#include "games/judge.h"
#include "stats/clusters.h"
#include "store/store.h"

/* A decision whose loss is beyond noise: a game's turn, or in a probe an asking. */
typedef struct {
    int64_t game;
    int turn, asking;
    double loss;
} Mistake;

typedef struct {
    int64_t occasions; /* decisions at which some legal move was a mistake of this kind */
    int64_t mistakes;  /* those at which the player made one */
    Clusters *loss;    /* of every decision, as far as it is of this kind; within noise too */
} MistakeKind;

typedef struct {
    const Game *game;
    Clusters *loss;
    MistakeKind kinds[MAX_KINDS]; /* as the judge lists them */
    GArray *mistakes;             /* Mistake */
} MistakeProfile;

MistakeProfile *mistake_profile_new(const Game *game);
void mistake_profile_free(MistakeProfile *profile);

/* Adds a decision, unless `valuation` lacks the value of `move`. Decisions of one `deal` count as
 * one piece of evidence. The loss in `where` is filled in. */
void mistake_profile_add(MistakeProfile *profile, const Choice *choice, Action move,
                         const Valuation *valuation, int64_t deal, double weight, Mistake where);

/* Adds the finished games that the present judge has graded. There is an entry for each of the
 * store's players, which is NULL for those that are not wanted. */
bool mistake_profiles_add_games(MistakeProfile *const *profiles, const Store *store,
                                GError **error);

/* Keeps so many of the largest mistakes, the largest first. */
void mistake_profile_keep_worst(MistakeProfile *profile, int most);
