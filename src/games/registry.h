/* The games that the program plays. */
#pragma once

#include "games/game.h"

/* NULL-terminated; defined in list.c. */
extern const Game *const registered_games[];

/* Fails with MAGURE_ERROR_INPUT and a suggestion. */
const Game *registry_find(const char *name, GError **error);
