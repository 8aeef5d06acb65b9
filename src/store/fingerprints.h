/* The players' fingerprints, as play/fingerprint.h takes them and a run file keeps them. */
#pragma once

#include "store/store.h"

/* A string for each player, empty if none was taken. The caller owns the array. */
GPtrArray *store_read_fingerprints(const Store *store, GError **error);

/* Gives each player that has none its fingerprint. */
bool store_add_fingerprints(Store *store, const GPtrArray *fingerprints, GError **error);

/* One may go further than the other, having been taken on a faster machine. */
bool fingerprints_agree(const char *a, const char *b);
