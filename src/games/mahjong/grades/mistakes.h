/* Why a move is worse than the best one. */
#pragma once

#include "games/judge.h"
#include "games/mahjong/grades/values.h"

/* As Judge lists them. */
extern const char *const mahjong_marks[];
extern const char *const mahjong_mistake_kinds[];

/* Sets the kind and the marks of the estimates' move of this index. Its loss must be set. */
void mistakes_find(const Estimates *estimates, const Values *values, int index, MoveValue *value);
