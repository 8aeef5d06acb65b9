/* Scores each move of a decision with the policy network. */
#pragma once

#include "games/mahjong/expert/analysis.h"
#include "games/mahjong/expert/networks.h"

/* Fills the whole analysis. Borrows the choice. */
void policy_analyse(Analysis *analysis, const ExpertNetworks *networks, const Choice *choice,
                    AnalysisDepth depth);

/* The first row with the highest output 0. */
int best_row(const Activations *rows, int count);
