/* The format of the file, and files of an older one. The rest of the store knows only schema.sql:
 * temporary views, which format_1.sql defines, give an old file that shape without copying or
 * changing anything. */
#pragma once

#include "store/store.h"

enum { FORMAT_VERSION = 2 };

/* Gives an empty file the tables and views of the present format. */
bool upgrade_create(const Store *store, GError **error);

/* Lays the views over the file if it is old, and says so in `outdated`. */
bool upgrade_present(Store *store, GError **error);

/* Rewrites an outdated file's tables as those views show them, in the caller's transaction. */
bool upgrade_rewrite(Store *store, GError **error);

/* Takes a reader's views away if another process has rewritten the file since. */
bool upgrade_follow(Store *store, GError **error);
