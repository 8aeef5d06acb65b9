#include "base/file.h"

#include <errno.h>
#include <zlib.h>

#include "base/error.h"

enum { CHUNK_BYTES = 32768 };

G_DEFINE_AUTO_CLEANUP_FREE_FUNC(gzFile, gzclose, NULL)

GBytes *file_read(const char *path, size_t limit, GError **error)
{
    g_auto(gzFile) file = gzopen(path, "rbe");
    g_autoptr(GString) contents = g_string_new(NULL);
    int status = Z_ERRNO;

    if (file != NULL) {
        for (int size = 1; contents->len <= limit && size > 0;) {
            size_t length = contents->len;

            size = gzread(file, g_string_set_size(contents, length + CHUNK_BYTES)->str + length,
                          CHUNK_BYTES);
            g_string_truncate(contents, length + MAX(size, 0));
        }
        gzerror(file, &status);
    }
    if (status == Z_ERRNO) {
        fail_input(error, "cannot be read: %s", g_strerror(errno));
    } else if (status != Z_OK) {
        fail_input(error, "the gzip data is %s", status == Z_BUF_ERROR ? "cut short" : "damaged");
    } else if (contents->len > limit) {
        g_autofree char *size = g_format_size_full(limit, G_FORMAT_SIZE_IEC_UNITS);

        fail_input(error, "larger than the limit of %s", size);
    } else {
        return g_string_free_to_bytes(g_steal_pointer(&contents));
    }
    return NULL;
}
