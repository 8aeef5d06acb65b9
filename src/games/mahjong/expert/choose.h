/* The expert's move with any weights. Others use expert.h. */
#pragma once

#include "games/mahjong/expert/policy.h"

/* What the win that the seat may declare is worth, without honba, sticks and ura dora. */
int expert_win_points(const View *view, bool tsumo);

/* Sets `action` and returns true where no network is asked: for a sole legal action, a win unless
 * it is sure to end the game in last place, and nine terminals unless thirteen orphans is near. */
bool expert_plain_choice(const Choice *choice, Action *action);

/* The candidate with the best score, among those that revealed hands and walls do not rule out. */
Action expert_pick(const Analysis *analysis);

Action expert_choose_with(const ExpertNetworks *networks, const Choice *choice,
                          AnalysisDepth depth);
Action expert_quick_choose_with(const ExpertNetworks *networks, const Choice *choice);
