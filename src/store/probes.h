/* A probe's positions. Its answers and their grades are in answers.h. */
#pragma once

#include "games/position.h"
#include "store/store.h"

/* Adds those that the file lacks. */
bool store_add_positions(Store *store, const GPtrArray *positions, GError **error);

/* There must be `count`, and each must end at a decision. The caller owns the result. */
GPtrArray *store_read_positions(const Store *store, int count, GError **error);
