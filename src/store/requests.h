/* The bodies of requests, stored so that the text which they share takes room only once. The view
 * `requests` puts them together again, in plain SQL. */
#pragma once

#include "store/store.h"

/* Inside a transaction that is never rolled back, except by closing the store. */
bool store_add_request(Store *store, int64_t call, const char *body, GError **error);

/* Leaves the shared text, which later requests may use. */
bool store_remove_request(Store *store, int64_t call, GError **error);

void shared_texts_free(SharedTexts *texts);
