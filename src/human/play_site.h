/* The site at which a person plays the one game of a run file. All of it lies under a secret path.
 * It reads the game from the file, and gives the person's moves to the inbox. */
#pragma once

#include "viewer/server.h"

typedef struct PlaySite PlaySite;

/* `path` is the run file's, which is not read until a page asks for the game. */
PlaySite *play_site_new(const char *path, const Game *game, int seat, Language language,
                        const char *secret);
void play_site_free(PlaySite *site);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PlaySite, play_site_free)

Handlers play_site_handlers(PlaySite *site);

/* Once the game is over and reviewed: shows the review, and leaves every other path to the viewer,
 * to which there is no route until now. Fails as site_new() does. */
bool play_site_open_review(PlaySite *site, GError **error);
