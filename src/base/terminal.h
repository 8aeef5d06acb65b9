/* Text on its way to a terminal. */
#pragma once

#include "base/json.h"

/* Whether a character drives a terminal or sets the direction of text. A newline does not count. */
bool terminal_is_control(gunichar character);

/* Valid UTF-8 in which those characters are spelt out as \uXXXX, so that a name or a reply cannot
 * drive the terminal. Compact JSON keeps its value. The caller owns the result. */
char *terminal_safe(const char *text);

/* The same with spaces for newlines; "" for NULL. */
char *terminal_line(const char *text);

/* Columns that valid UTF-8 takes; most Japanese characters take two. */
int terminal_width(const char *text);

/* Indented JSON of the same value, with the characters escaped that JSON's own escapes leave to
 * drive a terminal. The caller owns the result. */
char *terminal_json(const json_t *value);
