/* One job shared by several threads. */
#pragma once

#include <glib.h>

/* Calls `work` on `count` threads at once, the caller's among them, and waits for all. */
void threads_run(const char *name, int count, GThreadFunc work, void *context);

/* Calls `work` once for each index below `count`, on up to `threads` threads, and waits for all. */
void threads_share(const char *name, int threads, int count, void (*work)(int index, void *context),
                   void *context);
