/* One run of a program on the default main context, in a session of its own:
 * the terminal's Ctrl-C does not reach it, and it is ended with everything that it started. */
#pragma once

#include "providers/transport/exchange.h"

typedef struct Child Child;

typedef struct {
    char **arguments;
    char **environment;
    const char *folder; /* NULL for an empty one */
    const char *input;
    double timeout;

    /* For a program that stays, and has child_tell() in place of `input`: called with its output
     * whenever there is more, but no longer once it is ending. */
    void (*listen)(const GString *output, void *context);
} ChildCommand;

/* Gives the program its input and collects its output. Calls `done` once, from the main loop, also
 * if the program cannot start; the child then frees itself. */
Child *child_start(const ChildCommand *command, ExchangeDone done, void *context);

/* Sends more input, drops the first `heard` bytes of the output and starts the timeout afresh. */
void child_tell(Child *child, const char *text, size_t heard);

/* No timeout runs until the next child_tell(). */
void child_stop_clock(Child *child);

/* Ends a running program, whose exchange is then broken for this reason. */
void child_break_off(Child *child, const char *why);

/* Whether it has been broken off or could not start. */
bool child_is_ending(const Child *child);

/* Ends and frees a child that has not called back. */
void child_abandon(Child *child);
