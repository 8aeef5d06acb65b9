#include "base/assets.h"

#include <gio/gio.h>

GResource *assets_get_resource(void);

/* GLib gives NULL to a thread that asks while another is asking for the first time. */
static void *load_resource(G_GNUC_UNUSED void *unused)
{
    return assets_get_resource();
}

const char *asset_get(const char *path, size_t *size)
{
    static GOnce once = G_ONCE_INIT;
    GResource *resource = g_once(&once, load_resource, NULL);
    g_autofree char *name = g_strconcat("/", path, NULL);
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) bytes = g_resource_lookup_data(resource, name, 0, &error);

    g_assert_no_error(error);
    /* Uncompressed resources point into the program's image, so they outlive `bytes`. */
    return g_bytes_get_data(bytes, size);
}
