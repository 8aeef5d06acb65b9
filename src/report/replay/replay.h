/* A game that a page can step through. The page also needs the assets web/replay.css and
 * web/magure.js, and replay_append_definitions(), once each. */
#pragma once

#include "report/replay/commentary.h"

typedef struct {
    int seat;     /* sits nearest */
    bool covered; /* shows only what that seat sees */
    Language language;

    /* The turn that it opens at; 0 for the first. With `at_result` it opens at what that turn
     * leads to instead: a hand's result, or the next position. */
    int turn;
    bool at_result;

    /* Keeps only the chapter that it opens in, which in mahjong is one hand. */
    bool one_chapter;

    /* Where a server has each turn's requests and replies, and its scores for every move, if the
     * turn's number is appended. NULL in a page that stands alone. */
    const char *calls_url, *scores_url;
} ReplayOptions;

Viewpoint replay_viewpoint(const Commentary *commentary, const ReplayOptions *options);

/* Appends the widget with all its frames. Without the script it shows the frame that it opens at.
 */
bool replay_append(GString *out, const Commentary *commentary, const ReplayOptions *options,
                   GError **error);

/* The tiles or discs that all of a page's replays refer to. */
void replay_append_definitions(GString *out, const Game *game);
