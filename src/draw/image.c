#include "draw/image.h"

#include <errno.h>
#include <gio/gio.h>
#include <stdio.h>
#include <string.h>

#include "base/error.h"

const char *const image_formats[] = {"svg", "png", NULL};

/* With a zoom, the sizes are upper limits. They are the most that the converter can draw. */
static GBytes *convert_to_png(GBytes *svg, GError **error)
{
    g_autoptr(GError) cause = NULL;
    g_autoptr(GBytes) png = NULL;
    g_autoptr(GSubprocess) converter = g_subprocess_new(
        G_SUBPROCESS_FLAGS_STDIN_PIPE | G_SUBPROCESS_FLAGS_STDOUT_PIPE, &cause, "rsvg-convert",
        "--zoom=2", "--width=32767", "--height=32767", "--keep-aspect-ratio", NULL);

    if (converter == NULL) {
        fail_with(error, MAGURE_ERROR_FAILED,
                  "PNG needs the rsvg-convert program (Debian: librsvg2-bin); SVG needs nothing");
        return NULL;
    }
    if (!g_subprocess_communicate(converter, svg, NULL, &png, NULL, &cause) ||
        !g_subprocess_wait_check(converter, NULL, &cause)) {
        fail_with(error, MAGURE_ERROR_FAILED, "rsvg-convert: %s", cause->message);
        return NULL;
    }
    return g_steal_pointer(&png);
}

bool image_write(const char *svg, ImageFormat format, const char *path, GError **error)
{
    g_autoptr(GBytes) source = g_bytes_new_static(svg, strlen(svg));
    g_autoptr(GBytes) image =
        format == IMAGE_PNG ? convert_to_png(source, error) : g_bytes_ref(source);

    if (image == NULL) {
        return false;
    }

    size_t size;
    const void *bytes = g_bytes_get_data(image, &size);
    FILE *file = path != NULL ? fopen(path, "wb") : stdout;
    bool written = file != NULL && fwrite(bytes, 1, size, file) == size;

    if (file != NULL && (path != NULL ? fclose(file) : fflush(file)) != 0) {
        written = false;
    }
    return written || fail_with(error, MAGURE_ERROR_FAILED, "%s: %s",
                                path != NULL ? path : "standard output", g_strerror(errno));
}
