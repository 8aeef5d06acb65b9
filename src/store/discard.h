/* Taking a player's answers out of the results, so that its games are played again. The calls stay
 * on record and stay charged; their result becomes `discarded`. */
#pragma once

#include "store/store.h"

/* Each game in which the player has answered becomes unfinished. Other players keep the answers
 * that they gave before its first one. Use it inside a transaction. */
bool store_discard_answers(Store *store, int player, GError **error);

typedef struct {
    PlayerSet in_use;    /* have answers that count */
    PlayerSet discarded; /* have discarded ones */
} Answerers;

bool store_read_answerers(const Store *store, Answerers *answerers, GError **error);

/* So that store_add_fingerprints() gives the player a new one. */
bool store_forget_fingerprint(Store *store, int player, GError **error);
