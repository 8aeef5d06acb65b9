/* Text on its way to a terminal. */
#pragma once

#include "base/json.h"

/* Valid UTF-8 in which control and direction characters, apart from newlines, are spelt out as
 * \uXXXX, so that a name or a reply cannot drive the terminal. The caller owns the result. */
char *terminal_safe(const char *text);

/* Columns that valid UTF-8 takes; most Japanese characters take two. */
int terminal_width(const char *text);

/* Indented JSON of the same value, with the characters escaped that JSON's own escapes leave to
 * drive a terminal. The caller owns the result. */
char *terminal_json(const json_t *value);
