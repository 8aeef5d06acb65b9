/* The viewer's pages, and the parts that they load later. Knows nothing of sockets. */
#pragma once

#include "viewer/visit.h"

/* Fails as store_open_any() does. `language` is for addresses that name none. */
Site *site_new(const char *path, Language language, GError **error);
void site_free(Site *site);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Site, site_free)

typedef struct {
    unsigned status;
    const char *type; /* static */
    char *body;       /* the caller owns it */

    /* Of a part: sent back as `version`, it gets status 204 until there is something new. */
    Version version;
} Served;

/* `query` maps names to valid UTF-8. Thread-safe. */
Served site_serve(Site *site, const char *path, GHashTable *query);
