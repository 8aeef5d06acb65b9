/* What takes a pass over every game is kept until the run file changes. */
#pragma once

#include <glib.h>

/* Stands for one state of the run file. */
typedef struct {
    char text[24];
    bool is_live; /* a run or a review has the file open */
} Version;

/* Reads nothing but the sizes and times of the file and its log, and the writer's lock. */
Version version_of_file(const char *path);

/* Zeros, with `free_value` set, are an empty cache. */
typedef struct {
    GMutex mutex;
    GDestroyNotify free_value;
    void *value;
    Version version;
    gint64 rests_until; /* monotonic microseconds */
} Cache;

typedef void *(*CacheMaker)(void *context, GError **error);

/* The value for `*version`, made if need be; NULL if that fails. So that watching leaves a live run
 * most of the processor, the value may be a little older, and then `*version` is set back to match.
 * Lock the cache's mutex first, and keep it while the value is in use. */
void *cache_get(Cache *cache, Version *version, CacheMaker make, void *context, GError **error);

void cache_clear(Cache *cache);
