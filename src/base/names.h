/* Names that users type: matched in any letter case, with a suggestion when one is misspelt. */
#pragma once

#include <glib.h>

/* A key that ignores letter case and character width, and takes '-' and '_' for the same. The
 * caller owns it. */
char *name_fold(const char *name);

bool name_equal(const char *a, const char *b);

/* The index of `name` in a NULL-terminated list. Otherwise -1 and a MAGURE_ERROR_INPUT such as
 * `unknown bot "gredy"; did you mean "greedy"?`, where `what` is "bot". */
int name_find(const char *what, const char *name, const char *const *names, GError **error);
