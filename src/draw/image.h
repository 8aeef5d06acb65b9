/* A drawing, saved as SVG or, through the optional rsvg-convert program, as PNG. */
#pragma once

#include <glib.h>

typedef enum { IMAGE_SVG, IMAGE_PNG } ImageFormat;

/* "svg", "png", NULL: indexed by ImageFormat. They are also the files' extensions. */
extern const char *const image_formats[];

/* Writes to `path`, or to standard output if that is NULL. A PNG has twice the drawing's size in
 * pixels, or as near to that as 32,767 pixels a side allow. Nothing is written unless the
 * conversion succeeds. */
bool image_write(const char *svg, ImageFormat format, const char *path, GError **error);

/* Writes many images on all cores, since a PNG takes a few tenths of a second. */
typedef struct ImageQueue ImageQueue;

ImageQueue *image_queue_new(ImageFormat format);

/* As image_write(), and copies both. After a failure, the images still waiting are left out. */
void image_queue_add(ImageQueue *queue, const char *svg, const char *path);

/* Waits for all of them, and frees the queue. */
bool image_queue_finish(ImageQueue *queue, GError **error);
