/* A YAML document as JSON values that remember their lines. Every scalar is a string, or null if it
 * was left empty, so that "no" and "1.10" reach an option as they were typed. */
#pragma once

#include "base/json.h"

typedef struct YamlTree YamlTree;

/* Resolves aliases and merge keys. Fails with MAGURE_ERROR_INPUT and "PATH:LINE: cause", also on a
 * repeated key, a second document, or beyond the limits of size and nesting. */
YamlTree *yaml_tree_read(const char *path, GError **error);
void yaml_tree_free(YamlTree *yaml);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(YamlTree, yaml_tree_free)

/* Borrowed. JSON's null for an empty file. */
json_t *yaml_tree_root(const YamlTree *yaml);

/* Lines count from 1, and are 0 for what is not in the document. */
int yaml_tree_key_line(const YamlTree *yaml, const json_t *mapping, const char *key);
int yaml_tree_item_line(const YamlTree *yaml, const json_t *list, size_t index);

/* For what is added to the document after it has been read. */
void yaml_tree_set_key_line(YamlTree *yaml, const json_t *mapping, const char *key, int line);
void yaml_tree_set_item_line(YamlTree *yaml, const json_t *list, size_t index, int line);
