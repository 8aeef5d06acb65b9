#include "base/assets.h"

#include <gio/gio.h>

GResource *assets_get_resource(void);

/* GLib gives NULL to a thread that asks while another is asking for the first time. */
static void *load_resource(G_GNUC_UNUSED void *unused)
{
    return assets_get_resource();
}

const char *asset_find(const char *path, size_t *size)
{
    static GOnce once = G_ONCE_INIT;
    g_autofree char *name = g_strconcat("/", path, NULL);

    g_once(&once, load_resource, NULL);

    /* Among all that the program links, so that a game outside src/ can bring its own. */
    g_autoptr(GBytes) bytes = g_resources_lookup_data(name, 0, NULL);

    /* Uncompressed resources point into the program's image, so they outlive `bytes`. */
    return bytes != NULL ? g_bytes_get_data(bytes, size) : NULL;
}

const char *asset_get(const char *path, size_t *size)
{
    const char *data = asset_find(path, size);

    if (data == NULL) {
        g_error("no asset %s", path);
    }
    return data;
}
