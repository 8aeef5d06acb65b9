#include "viewer/cache.h"

#include "base/platform.h"
#include "base/random.h"
#include "store/file/connection.h"

/* Times as long as the last value took to make. */
enum { REST = 9 };

/* A reader may leave an empty log, which changes nothing. */
static uint64_t mix_file(uint64_t hash, const char *path)
{
    struct stat status;

    if (stat(path, &status) != 0 || status.st_size == 0) {
        return hash;
    }

    struct timespec modified = platform_modified_at(&status);
    return seed_mix(seed_mix(seed_mix(hash, status.st_size), modified.tv_sec), modified.tv_nsec);
}

Version version_of_file(const char *path)
{
    /* SQLite keeps the log beside the file that a link leads to. */
    g_autofree char *target = realpath(path, NULL);
    g_autofree char *log = g_strconcat(target != NULL ? target : path, "-wal", NULL);
    Version version = {.is_live = connection_has_writer(path)};

    g_snprintf(version.text, sizeof version.text, "%llx",
               (unsigned long long)mix_file(mix_file(version.is_live, path), log));
    return version;
}

void *cache_get(Cache *cache, Version *version, CacheMaker make, void *context, GError **error)
{
    gint64 started = g_get_monotonic_time();

    if (cache->value == NULL ||
        (!g_str_equal(cache->version.text, version->text) && started >= cache->rests_until)) {
        cache_clear(cache);
        cache->value = make(context, error);
        cache->version = *version;
        cache->rests_until = started + (1 + REST) * (g_get_monotonic_time() - started);
    }
    *version = cache->version;
    return cache->value;
}

void cache_clear(Cache *cache)
{
    g_clear_pointer(&cache->value, cache->free_value);
}
