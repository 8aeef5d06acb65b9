/* What an experiment is read from: a document, and flags that replace its top-level keys. It knows
 * where each value was given, so that an error can say so. For this folder only. */
#pragma once

#include "experiment/yaml_tree.h"

/* A value and where it was given: by a flag, on a line, or neither. All is borrowed. */
typedef struct {
    const char *key; /* as typed; NULL for a list's item */
    json_t *value;   /* NULL if absent */
    int line;
    bool is_flag;
} Given;

typedef struct {
    YamlTree *yaml; /* NULL unless the document is a file */
    json_t *document;
    json_t *flags; /* may be NULL */
    bool stored;   /* the document is an experiment's stored form */
    Given fault;   /* set by source_blame() */
} Source;

/* A top-level key, in any spelling that name_equal() accepts. */
Given source_get(const Source *source, const char *key);

/* The same within any mapping. */
Given source_member(const Source *source, Given mapping, const char *key);
Given source_item(const Source *source, Given list, size_t index);

/* Notes where the error that is being returned lies, unless a place inside it is noted already.
 * Returns false. */
bool source_blame(Source *source, Given given);

/* Sets a MAGURE_ERROR_INPUT that lies at `given`, and is false. */
#define source_fail(source, given, error, ...)                                                     \
    (source_blame(source, given), fail_input(error, __VA_ARGS__))

/* The text of a single value, or NULL with an error about `what`. */
const char *source_text(Source *source, Given given, const char *what, GError **error);
