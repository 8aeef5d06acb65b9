/* A finished game as JSON lines, for tables of data. docs/formats.md lists the keys. */
#pragma once

#include "store/store.h"

/* Each appends to `out`. */
bool rows_write_seats(const Store *store, const GameResult *result, GString *out, GError **error);
bool rows_write_decisions(const Store *store, const GameResult *result, GString *out,
                          GError **error);
