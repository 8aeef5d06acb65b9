/* The key `sources`: digests of the code that a player's program runs, by name, so that a run never
 * mixes the play of two versions. Private to players/. */
#pragma once

#include "players/kind.h"

/* Digests the program, the files that its arguments name, and the scripts and Python modules beside
 * them that they use. Names hold no folder. The caller owns the result. */
json_t *sources_find(const char *const *command, const char *folder);

/* As the functions of a PlayerKind, for `sources` and `accept_edit`. */
bool sources_read(Player *player, const Spec *spec, GError **error);
void sources_describe(json_t *properties);
void sources_write(const Player *player, json_t *members);
void sources_list_conflicts(const Player *before, const Player *after, const char *prefix,
                            GString *conflicts);
