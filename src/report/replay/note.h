/* What stands beside a replay's frame, as HTML. */
#pragma once

#include "report/replay/commentary.h"

typedef struct {
    int seat;     /* sits nearest */
    bool covered; /* shows only what that seat sees */

    /* The turn that it opens at; 0 for the first. With `at_result` it opens at what that turn
     * leads to instead: a hand's result, or the next position. */
    int turn;
    bool at_result;

    /* Keeps the chapter that it opens in, which in mahjong is one hand, and of the others only
     * their results, so that the game's story is still told. */
    bool excerpt;

    bool stopped; /* nothing is playing the game on, if it is unfinished */

    /* The report that it stands in, whose charts give the players their colours; may be NULL. */
    const json_t *report;

    /* Where a server has each turn's requests and replies, and its scores for every move, if the
     * turn's number is appended. NULL in a page that stands alone. */
    const char *calls_url, *scores_url;
} ReplayOptions;

/* Appends a warning on each of a decision's invalid replies; only on that of `step`, unless that is
 * ANY_STEP. */
enum { ANY_STEP = -1 };
void note_append_invalid(GString *out, const Explanation *why, int step, Language language);

/* Appends nothing if there is nothing to say. */
void note_append(GString *out, const Commentary *commentary, const Frame *frame,
                 const ReplayOptions *options);
