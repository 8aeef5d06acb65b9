/* Text with {named} placeholders: lower-case letters, digits and underscores in braces. Any other
 * brace is ordinary text, so a template can show JSON. A value is never expanded again. */
#pragma once

#include <glib.h>

/* Appends the value of `name` and returns true, or returns false if there is no such name. */
typedef bool (*TemplateLookup)(const char *name, GString *out, void *context);

/* Appends the expansion. Fails with MAGURE_ERROR_INPUT at an unknown placeholder. */
bool template_expand(const char *text, TemplateLookup lookup, void *context, GString *out,
                     GError **error);

/* Expands a built-in template from name, value, name, value, ..., NULL. The caller owns the result.
 */
char *template_fill(const char *text, ...) G_GNUC_NULL_TERMINATED;
