/* The distinct moves of one decision, each with the hand that it leaves. */
#pragma once

#include "games/mahjong/bots/prospect.h"
#include "games/mahjong/rules/action.h"

/* Fourteen discards, each with riichi too, and three kans. */
enum { MAX_CANDIDATES = 32 };

typedef struct {
    Action action;
    Prospect after;
    int width; /* unseen copies of its accepted kinds */
} MoveCandidate;

typedef struct {
    const View *view; /* borrowed */
    Unseen unseen;
    int count;
    MoveCandidate items[MAX_CANDIDATES];
} Candidates;

/* Every legal action but a win and nine terminals. Where the drawn tile and its twin in the hand
 * may both be discarded, only the drawn one is listed. Discards of other kinds than `kinds` are
 * left out. */
void candidates_list(Candidates *candidates, const Choice *choice, KindSet kinds);

/* The one that plays like a legal action, or -1. */
int candidates_find(const Candidates *candidates, Action action);

/* Makes a chi or pon go on with the discard of another kind. */
void candidate_change_discard(MoveCandidate *candidate, const Unseen *unseen, int kind);

/* The kinds that may be discarded after a chi or pon. */
KindSet candidate_discards(const MoveCandidate *candidate);

static inline bool candidate_is_call(const MoveCandidate *candidate)
{
    return candidate->action >= ACTION_CHI && candidate->action < ACTION_OPEN_KAN;
}
