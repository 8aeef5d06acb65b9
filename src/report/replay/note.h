/* What stands beside a replay's frame, as HTML. */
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

/* Appends nothing if there is nothing to say. */
void note_append(GString *out, const Commentary *commentary, const Frame *frame,
                 const ReplayOptions *options);
