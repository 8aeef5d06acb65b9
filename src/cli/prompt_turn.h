/* A decision in a run file, for `magure prompt`. */
#pragma once

#include "store/store.h"

typedef struct {
    StoredGame *game;
    void *state;     /* before the action */
    int64_t game_id; /* or that of a probe's answer */
    int position;    /* of a probe, from 1; otherwise 0 */
    int turn, seat;
    int decision; /* the seat's own count */
    uint64_t order_seed;
} StoredTurn;

/* Goes to `turn`, counted from 1. If that is 0, goes to the game's first decision that is of `kind`
 * (any, if negative) and, if `player` is not negative, is that player's. Fill in only `game_id`
 * first, and clear the result even after a failure. */
bool stored_turn_find(StoredTurn *found, const Store *store, int turn, int kind, int player,
                      GError **error);

/* The same for a probe's position, as `player` was first asked it. If that is negative or was not
 * asked, the seat is that of the first player that calls a model, or else of the first. */
void stored_turn_of_position(StoredTurn *found, const Store *store, int position, int player);

void stored_turn_clear(StoredTurn *turn);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(StoredTurn, stored_turn_clear)

/* Appends the Requests that were sent for the decision, one for each step. They borrow their models
 * from `player`. */
bool stored_turn_requests(const StoredTurn *turn, const Store *store, const Player *player,
                          GPtrArray *requests, GError **error);
