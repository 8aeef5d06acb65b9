/* Games between bots that are played to be counted, and are not stored. */
#pragma once

#include "store/store.h"

/* Plays the experiment's whole schedule, and visits each result in order of id on the calling
 * thread. Every seated player must be a bot. */
void bot_games_play(const Experiment *experiment, int threads, ResultVisitor visit, void *context);
