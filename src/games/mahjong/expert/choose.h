/* The expert's move with any weights. Others use expert.h. */
#pragma once

#include "games/mahjong/expert/policy.h"

/* Sets `action` and returns true where no network is asked: for a sole legal action, any win, and
 * nine terminals unless thirteen orphans is near. */
bool expert_plain_choice(const Choice *choice, Action *action);

/* The candidate with the best score, among those that revealed hands and walls do not rule out. */
Action expert_pick(const Analysis *analysis);

Action expert_choose_with(const ExpertNetworks *networks, const Choice *choice,
                          AnalysisDepth depth);
Action expert_quick_choose_with(const ExpertNetworks *networks, const Choice *choice);
