/* Data files under src/ (.ini, .json, .sql, .txt, .bin), compiled into the program. */
#pragma once

#include <stddef.h>

/* The file at `path`, such as "store/schema.sql". Static and NUL-terminated; `size` may be NULL.
 * A missing asset is a bug and aborts. */
const char *asset_get(const char *path, size_t *size);

/* The same, or NULL if there is no such file. */
const char *asset_find(const char *path, size_t *size);
