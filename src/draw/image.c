#include "draw/image.h"

#include <errno.h>
#include <gio/gio.h>
#include <stdatomic.h>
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

struct ImageQueue {
    ImageFormat format;
    GThreadPool *writers;
    GError *_Atomic failure; /* the first */
};

typedef struct {
    char *svg, *path;
} QueuedImage;

static void write_queued(void *data, void *context)
{
    g_autofree QueuedImage *image = data;
    ImageQueue *queue = context;
    GError *error = NULL;

    if (queue->failure == NULL && !image_write(image->svg, queue->format, image->path, &error) &&
        !atomic_compare_exchange_strong(&queue->failure, &(GError *){NULL}, error)) {
        g_error_free(error);
    }
    g_free(image->svg);
    g_free(image->path);
}

ImageQueue *image_queue_new(ImageFormat format)
{
    ImageQueue *queue = g_new0(ImageQueue, 1);

    queue->format = format;
    queue->writers =
        g_thread_pool_new(write_queued, queue, (int)g_get_num_processors(), FALSE, NULL);
    return queue;
}

void image_queue_add(ImageQueue *queue, const char *svg, const char *path)
{
    QueuedImage image = {g_strdup(svg), g_strdup(path)};

    g_thread_pool_push(queue->writers, g_memdup2(&image, sizeof image), NULL);
}

bool image_queue_finish(ImageQueue *queue, GError **error)
{
    g_thread_pool_free(queue->writers, FALSE, TRUE);

    GError *failure = queue->failure;
    g_free(queue);
    if (failure != NULL) {
        g_propagate_error(error, failure);
    }
    return failure == NULL;
}
