/* Keeps keys from programs and texts that must not hold them. */
#pragma once

#include <glib.h>

/* Marks an environment variable as holding a key. Thread-safe. */
void keys_add_variable(const char *name);

/* The environment for a child process: ours, without the marked variables, the vendors' own and any
 * other whose name says that it holds a key. The caller owns the result. */
GStrv keys_scrubbed_environment(void);

/* Replaces `key`, which may be NULL, wherever `text` has it. */
void keys_redact(GString *text, const char *key);
