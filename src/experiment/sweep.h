/* Writes out sweeps: a player with `{each: [...]}` in place of a value becomes one player for each
 * value. For this folder only. */
#pragma once

#include "experiment/source.h"

/* Rewrites the document of a file. A table or comparison that names a sweep is repeated for each of
 * its players. */
bool sweep_expand(Source *source, GError **error);
