/* The text of a YAML file as people save it, before and after libyaml's parser has seen it. */
#pragma once

#include <glib.h>
#include <yaml.h>

/* The file's text, fit for the parser. Fails as file_read() does. The caller owns the result. */
GString *yaml_text_read(const char *path, GError **error);

/* For a parser that has refused `text`: sets the line at fault, and fails with MAGURE_ERROR_INPUT
 * and the likely cause. */
bool yaml_text_explain(const GString *text, const yaml_parser_t *parser, int *line, GError **error);
