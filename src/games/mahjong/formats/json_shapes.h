/* Spares the JSON library the parsing of objects that differ only in their strings and numbers, as
 * the deals of a log do. An object's shape is its text with those values left blank. The library
 * parses each shape once, and so still judges all the syntax. Not thread-safe. */
#pragma once

#include "base/json.h"

typedef struct JsonShapes JsonShapes;

JsonShapes *json_shapes_new(void);
void json_shapes_free(JsonShapes *shapes);

/* The object that begins the `size` bytes at `text`, as json_loadb() would give it, and its length.
 * It is borrowed, and changes at the next call. NULL if the text needs the library itself: it is
 * faulty or long, or has an escape, a fraction, a key twice, or anything but ASCII. */
json_t *json_shapes_read(JsonShapes *shapes, const char *text, size_t size, size_t *length);
