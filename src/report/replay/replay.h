/* A game that a page can step through. The page also needs the assets web/replay.css,
 * web/dom.js and web/replay.js, and replay_append_definitions(), once each. */
#pragma once

#include "report/replay/note.h"

Viewpoint replay_viewpoint(const Commentary *commentary, const ReplayOptions *options);

/* Appends the widget with all its frames. Without the script it shows the frame that it opens at.
 */
bool replay_append(GString *out, const Commentary *commentary, const ReplayOptions *options,
                   GError **error);

/* The tiles or discs that all of a page's replays refer to. */
void replay_append_definitions(GString *out, const Game *game);

/* All that a page which stands alone needs for its replays, as markup. The caller owns it. */
char *replay_page_needs(const Game *game);
