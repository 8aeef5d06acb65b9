#include "providers/wire/stream.h"

#include <string.h>

/* What a value is taken to occupy besides its text. */
enum { VALUE_BYTES = 8 };

struct ReplyStream {
    const StreamFormat *format;
    size_t most_bytes, kept_bytes;
    GString *line, *data; /* of the event that is arriving */
    json_t *body;
    GHashTable *texts; /* a string in the body -> the GString that it will be given */
    bool has_begun, has_ended, is_damaged;
};

static void text_free(void *text)
{
    g_string_free(text, TRUE);
}

ReplyStream *reply_stream_new(const StreamFormat *format, size_t most_bytes)
{
    ReplyStream *stream = g_new(ReplyStream, 1);

    *stream = (ReplyStream){.format = format,
                            .most_bytes = most_bytes,
                            .line = g_string_new(NULL),
                            .data = g_string_new(NULL),
                            .body = json_object(),
                            .texts = g_hash_table_new_full(NULL, NULL, json_destroy, text_free)};
    return stream;
}

void reply_stream_free(ReplyStream *stream)
{
    text_free(stream->line);
    text_free(stream->data);
    json_decref(stream->body);
    g_hash_table_unref(stream->texts);
    g_free(stream);
}

static bool comes_in_pieces(const char *key)
{
    static const char *const keys[] = {
        "content",   "text",      "thinking",          "reasoning",    "refusal",
        "arguments", "signature", "reasoning_content", "partial_json", nullptr};

    return g_strv_contains(keys, key);
}

/* Takes `empty`, which becomes the member unless there is one of its type. */
static json_t *member_like(ReplyStream *stream, json_t *object, const char *key, json_t *empty)
{
    json_t *member = json_object_get(object, key);

    if (member != NULL && json_typeof(member) == json_typeof(empty)) {
        json_decref(empty);
        return member;
    }
    stream->kept_bytes += strlen(key) + VALUE_BYTES;
    json_object_set_new(object, key, empty);
    return empty;
}

static void extend_text(ReplyStream *stream, json_t *string, const json_t *piece)
{
    GString *text = g_hash_table_lookup(stream->texts, string);

    if (text == NULL) {
        text = g_string_new(NULL);
        g_hash_table_insert(stream->texts, json_incref(string), text);
    }
    g_string_append_len(text, json_string_value(piece), (gssize)json_string_length(piece));
    stream->kept_bytes += json_string_length(piece);
}

static void extend_list(ReplyStream *stream, json_t *list, const json_t *items)
{
    size_t place;
    json_t *item;

    json_array_foreach (items, place, item) {
        const json_t *index = json_object_get(item, "index");
        json_t *last = json_array_get(list, json_array_size(list) - 1);

        if (index == NULL) {
            stream->kept_bytes += json_dumpb(item, NULL, 0, JSON_ENCODE_ANY | JSON_COMPACT) + 1;
            json_array_append(list, item);
            continue;
        }
        if (!json_equal(index, json_object_get(last, "index"))) {
            last = json_object();
            json_array_append_new(list, last);
        }
        reply_stream_merge(stream, last, item);
    }
}

/* Services fill the members that an event says nothing about with null or "". */
static void replace(ReplyStream *stream, json_t *object, const char *key, json_t *value)
{
    const json_t *earlier = json_object_get(object, key);
    size_t length = json_string_length(value);

    if (earlier == NULL) {
        stream->kept_bytes += strlen(key) + VALUE_BYTES;
    } else if (json_is_null(value) || (json_is_string(value) && length == 0)) {
        return;
    }
    stream->kept_bytes += length - MIN(length, json_string_length(earlier));
    json_object_set(object, key, value);
}

void reply_stream_merge(ReplyStream *stream, json_t *object, const json_t *part)
{
    const char *key;
    json_t *value;

    if (!json_is_object(object)) {
        stream->is_damaged = true;
        return;
    }
    json_object_foreach ((json_t *)part, key, value) {
        if (json_is_object(value)) {
            reply_stream_merge(stream, member_like(stream, object, key, json_object()), value);
        } else if (json_is_array(value)) {
            extend_list(stream, member_like(stream, object, key, json_array()), value);
        } else if (json_string_length(value) > 0 && comes_in_pieces(key)) {
            extend_text(stream, member_like(stream, object, key, json_string("")), value);
        } else {
            replace(stream, object, key, value);
        }
    }
}

static void end_event(ReplyStream *stream)
{
    g_autofree char *data =
        g_strstrip(g_utf8_make_valid(stream->data->str, (gssize)stream->data->len));

    g_string_truncate(stream->data, 0);
    if (g_str_equal(data, "[DONE]")) {
        stream->has_ended = true;
    } else if (*data != '\0') {
        g_autoptr(json_t) event = json_loads(data, JSON_ALLOW_NUL, NULL);

        stream->is_damaged |= !json_is_object(event);
        stream->has_ended |=
            json_is_object(event) && stream->format->add(stream, stream->body, event);
    }
}

/* An event's name is repeated in its data, and comments only keep the connection alive. */
static void end_line(ReplyStream *stream)
{
    static const char field[] = "data:";
    const GString *line = stream->line;

    if (g_str_has_prefix(line->str, field)) {
        stream->has_begun = true;
        g_string_append_len(stream->data, line->str + strlen(field),
                            (gssize)(line->len - strlen(field)));
    } else if (strspn(line->str, "\r\n") == line->len) {
        end_event(stream);
    }
    g_string_truncate(stream->line, 0);
}

bool reply_stream_feed(ReplyStream *stream, const char *bytes, size_t size)
{
    for (const char *end = bytes + size; bytes < end;) {
        const char *newline = memchr(bytes, '\n', end - bytes);
        const char *next = newline != NULL ? newline + 1 : end;

        g_string_append_len(stream->line, bytes, next - bytes);
        if (newline != NULL) {
            end_line(stream);
        }
        bytes = next;
    }
    return MAX(stream->line->len + stream->data->len, stream->kept_bytes) <= stream->most_bytes;
}

bool reply_stream_has_begun(const ReplyStream *stream)
{
    return stream->has_begun;
}

static void fill_in(void *string, void *text, G_GNUC_UNUSED void *context)
{
    json_string_setn(string, ((GString *)text)->str, ((GString *)text)->len);
}

bool reply_stream_finish(ReplyStream *stream, GString *body)
{
    bool was_whole = stream->has_ended && !stream->is_damaged;

    /* The last event may lack its blank line. If it is cut short after the end, nothing is lost. */
    end_line(stream);
    end_event(stream);
    g_hash_table_foreach(stream->texts, fill_in, NULL);
    if (stream->format->finish != NULL) {
        stream->format->finish(stream->body);
    }
    g_autofree char *line = json_to_line(stream->body);

    g_string_assign(body, line);
    return was_whole || (stream->has_ended && !stream->is_damaged);
}
