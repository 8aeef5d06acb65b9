/* Prints the requests of one decision. */
#pragma once

#include "cli/prompt_turn.h"

/* The decision to show. */
typedef struct {
    const Game *game;
    const void *state;
    int seat;
    uint64_t order_seed;
    const StoredTurn *stored; /* NULL for one found by seeded play */
    bool json;
    Record record;   /* up to the decision */
    bool runs_facts; /* the user has asked for a facts_command to be run */
} ShownDecision;

/* Shows `sent` if it holds any requests, and otherwise what the player would send. */
bool prompt_show(const ShownDecision *shown_decision, const Player *player, const GPtrArray *sent,
                 GError **error);
