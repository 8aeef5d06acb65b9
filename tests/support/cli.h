/* Runs the built program as a user would. Call scratch_enter() first. */
#pragma once

#include <gio/gio.h>

#include "base/json.h"

typedef struct {
    int status; /* the exit status, or minus the signal that ended it */
    char *out;
    char *err;
} Outcome;

/* Makes the functions below run another build of the program. Borrows `path`. */
void magure_use(const char *path);

/* `arguments` is a printf format, split as a shell would. The child inherits the environment. */
Outcome *magure(const char *arguments, ...) G_GNUC_PRINTF(1, 2);

/* The same, for a command that must succeed and print JSON. */
json_t *magure_json(const char *arguments, ...) G_GNUC_PRINTF(1, 2);

/* The same in two halves, for tests that act while the program runs. */
GSubprocess *magure_start(const char *arguments, ...) G_GNUC_PRINTF(1, 2);
Outcome *magure_finish(GSubprocess *process);

void outcome_free(Outcome *outcome);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Outcome, outcome_free)

/* Shows what the program printed if it ended otherwise. */
void assert_status(const Outcome *outcome, int status);
void assert_contains(const char *text, const char *part);

/* Runs a command and checks its exit status and, unless NULL, a part of its standard error. */
void expect_magure(int status, const char *message, const char *arguments, ...) G_GNUC_PRINTF(3, 4);
