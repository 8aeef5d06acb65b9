/* Joins a reply that comes as server-sent events into the body that the service would have sent in
 * one piece. Only that body is stored and read, so streaming changes nothing for either. */
#pragma once

#include "base/json.h"

typedef struct ReplyStream ReplyStream;

typedef struct {
    /* Adds an event to the body, with reply_stream_merge(). True if it is one that ends a reply. */
    bool (*add)(ReplyStream *stream, json_t *body, json_t *event);
    void (*finish)(json_t *body); /* may be NULL */
} StreamFormat;

ReplyStream *reply_stream_new(const StreamFormat *format, size_t most_bytes);
void reply_stream_free(ReplyStream *stream);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ReplyStream, reply_stream_free)

/* Takes the next bytes, split anywhere. False once an event or the body is over `most_bytes`. */
bool reply_stream_feed(ReplyStream *stream, const char *bytes, size_t size);

/* Whether an event has come. If none does, the server sent an ordinary body. */
bool reply_stream_has_begun(const ReplyStream *stream);

/* Writes the body so far, and tells whether that is the whole reply. False also if an event could
 * not be read. Call it once, after the last bytes. */
bool reply_stream_finish(ReplyStream *stream, GString *body);

/* For a format: adds the members of `part` to an object within the body. The model's texts grow,
 * lists grow or are matched by their items' "index", and other values replace the earlier ones. */
void reply_stream_merge(ReplyStream *stream, json_t *object, const json_t *part);
