/* Facts from the user's own program, asked like any model so that its answers are stored.
 * docs/prompts.md gives the protocol. */
#pragma once

#include "players/prompt_texts.h"

/* An attempt whose reply breaks the protocol is fatal, so a player is given only good ones. */
Model *user_facts_program(const char *const *command, const char *folder);

Request *user_facts_request(const Model *program, const Player *player, const Choice *choice,
                            const OptionMenu *menu, Language language);
