/* The two things that are measured of a test player. The caller owns each result. */
#pragma once

#include "zoo.h"

/* Its rating in real games and, unless `field` is NULL, its placements against that bot. */
json_t *measure_games(const Game *game, const json_t *field, const ZooPlayer *player, int games);

/* A set of positions with their values, from the text of its file. */
typedef struct GradedSet GradedSet;
GradedSet *graded_set_read(const Game *game, const char *text);
void graded_set_free(void *set);

/* Its answers to each GradedSet, read once as `magure rate` would read them. */
json_t *measure_answers(const Game *game, const ZooPlayer *player, const GPtrArray *sets,
                        uint64_t seed);
