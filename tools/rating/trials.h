/* How often the stopping rule gets mahjong's test players right, on positions that are drawn again
 * from the sets with replacement. */
#pragma once

#include "probe/rating_scale.h"

/* Takes the lines of `rating_tool games` and `rating_tool losses`, each as a list. */
void trials_print(const RatingScale *scale, const json_t *games, const json_t *losses);
