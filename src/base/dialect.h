/* How lines are exchanged with a program that stays alive from one question to the next.
 *
 * A question is a script: every line that the program must have heard in order to answer. One that
 * has heard the beginning of a script is told only the rest. */
#pragma once

#include <glib.h>

typedef enum {
    HEARD_NOTHING,
    HEARD_OTHER,     /* another script, which it is to forget */
    HEARD_BEGINNING, /* of this one */
} Heard;

typedef enum {
    LINE_CHATTER,
    LINE_ANSWER,
    /* It also answers what comes next, about which the program will then be silent. So no more
     * answers are due, and its next script is told from the beginning. */
    LINE_ANSWER_AHEAD,
    LINE_REFUSAL,
} LineKind;

typedef struct {
    bool takes_seat; /* as its last argument, so that a process serves one seat for life */

    /* Appends what tells the program `news`, the one or more whole lines of a script that it has
     * not heard. Returns how many answers that draws; the last is the reply. */
    int (*tell)(const char *news, Heard heard, GString *out);

    /* `line` is valid UTF-8, with no space around it. */
    LineKind (*classify)(const char *line);
} Dialect;

/* For dialects whose answers are JSON objects. */
LineKind dialect_classify_json(const char *line);
