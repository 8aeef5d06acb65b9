/* The `expert` bot, its quick form, and its opinion of a decision. See docs/expert.md.
 *
 * Everything here is thread-safe, depends on the view alone, and gives the same bits on any
 * processor. The learned figures assume that experts play all four seats from here on. */
#pragma once

#include "games/game.h"
#include "games/mahjong/expert/opinion.h"
#include "games/mahjong/expert/opponents.h"

/* Both take Lapses. The quick form is for rollouts. */
extern const Bot mahjong_expert_bot;
extern const Bot mahjong_expert_quick_bot;

/* Their moves without lapses, for any number of legal actions. */
Action expert_choose(const Choice *choice);
Action expert_quick_choose(const Choice *choice);

/* The figures of every legal action; see opinion.h. */
void expert_consider(const Choice *choice, ExpertOpinion *opinion);

/* What the view tells of another seat's concealed tiles; see opponents.h. Its own seat need not be
 * to act. */
void expert_estimate_opponent(const View *view, int seat, OpponentEstimate *estimate);
