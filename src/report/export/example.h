/* What makes a decision an example to learn from: its state, its prompt, and a sentence on how good
 * the move was. */
#pragma once

#include "games/judge.h"
#include "players/player.h"

/* Stands in for a player that is sent no prompt, such as a bot or a person: a chat model with the
 * default settings. The caller owns the result. */
Player *example_default_player(const Game *game);

/* The first prompt that `player` sends for the decision of `seat` at the record's end. No
 * facts_command is run for it. NULL if it asks nothing, or is NULL. The caller owns the result. */
char *example_prompt(const Record *record, const void *state, int seat, const Player *player,
                     uint64_t order_seed);

/* Such as "g7 loses 12.5 discs against d3: an X square." JSON's null without a loss. The caller
 * owns the result. */
json_t *example_feedback(const Game *game, const Choice *choice, int move, const Grade *grade);
