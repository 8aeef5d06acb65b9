/* What each network should have said. These add to the learner's gradient. */
#pragma once

#include "self_play.h"

/* From one of the hidden hands, while the learner's state is still that of the analysis. */
void teach_opponent_network(Learner *learner, const Analysis *analysis);

/* The other networks, from the hand just played. */
void teach_from_hand(Learner *learner);
