/* What a player would ask, without asking. */
#pragma once

#include "players/player.h"

/* Sends a facts_command's request and returns the reply, which the caller then owns. */
typedef char *(*ProgramRunner)(const Request *request, void *context);

/* Every Request of the decision, in order, were each answer valid and each yes/no right. None for a
 * bot. A router hands over after a model but not after an engine, and stored fingerprints depend on
 * that; for all of its requests, preview its parts. The decision's replies and random stream are
 * not used. If `run` is NULL or returns NULL, a facts_command is taken to add no facts.
 * The caller owns the array, which frees its requests. */
GPtrArray *player_preview(const Player *player, const Decision *decision, ProgramRunner run,
                          void *context);
