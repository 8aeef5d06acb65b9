/* Turns a whole reply into the server-sent events in which its service would stream it. */
#include "mock/format.h"

#include <string.h>

/* Takes `event`. */
static void add_event(GString *out, json_t *event)
{
    g_autofree char *line = json_to_line(event);

    if (text_at(event, "type") != NULL) {
        g_string_append_printf(out, "event: %s\n", text_at(event, "type"));
    }
    g_string_append_printf(out, "data: %s\n\n", line);
    json_decref(event);
}

/* The next piece of a text, which is sent in two; NULL at its end. */
static json_t *take_piece(const char **rest, const char *text)
{
    const char *start = *rest;

    if (start == NULL || *start == '\0') {
        return NULL;
    }
    *rest = start == text ? g_utf8_offset_to_pointer(text, (g_utf8_strlen(text, -1) + 1) / 2)
                          : start + strlen(start);
    return json_stringn(start, *rest - start);
}

static void add_block(GString *out, int index, const json_t *block)
{
    const char *type = text_at(block, "type");
    g_autofree char *delta_type = g_strconcat(type, "_delta", NULL);
    const char *text = text_at(block, type);
    const char *rest = text;
    json_t *empty = json_deep_copy(block);

    json_object_set_new(empty, type, json_string(""));
    add_event(out, json_pack("{ss si so}", "type", "content_block_start", "index", index,
                             "content_block", empty));
    for (json_t *piece; (piece = take_piece(&rest, text)) != NULL;) {
        add_event(out, json_pack("{ss si s{ss so}}", "type", "content_block_delta", "index", index,
                                 "delta", "type", delta_type, type, piece));
    }
    add_event(out, json_pack("{ss si}", "type", "content_block_stop", "index", index));
}

void mock_anthropic_events(const json_t *reply, G_GNUC_UNUSED const json_t *request, GString *out)
{
    json_t *start = json_deep_copy(reply);
    const json_t *blocks = json_object_get(reply, "content");

    json_object_update_new(start, json_pack("{s[] sn}", "content", "stop_reason"));
    json_object_set_new(json_object_get(start, "usage"), "output_tokens", json_integer(1));
    add_event(out, json_pack("{ss so}", "type", "message_start", "message", start));
    add_event(out, json_pack("{ss}", "type", "ping"));
    for (size_t i = 0; i < json_array_size(blocks); i++) {
        add_block(out, (int)i, json_array_get(blocks, i));
    }
    add_event(out, json_pack("{ss s{sO sn} s{sO}}", "type", "message_delta", "delta", "stop_reason",
                             json_object_get(reply, "stop_reason"), "stop_sequence", "usage",
                             "output_tokens",
                             json_object_get(json_object_get(reply, "usage"), "output_tokens")));
    add_event(out, json_pack("{ss}", "type", "message_stop"));
}

/* Takes `choices`. */
static void add_chunk(GString *out, const json_t *reply, json_t *choices, json_t *usage)
{
    json_t *chunk = json_copy((json_t *)reply);

    json_object_update_new(chunk, json_pack("{ss so sO?}", "object", "chat.completion.chunk",
                                            "choices", choices, "usage", usage));
    add_event(out, chunk);
}

static json_t *one_choice(json_t *delta, json_t *ending, json_t *logprobs)
{
    return json_pack("[{si so sO? sO?}]", "index", 0, "delta", delta, "finish_reason", ending,
                     "logprobs", logprobs);
}

void mock_openai_events(const json_t *reply, const json_t *request, GString *out)
{
    const json_t *choice = json_array_get(json_object_get(reply, "choices"), 0);

    g_string_append(out, ": still working\n\n");
    add_chunk(out, reply, one_choice(json_pack("{ss}", "role", "assistant"), NULL, NULL), NULL);
    for (const char *const *key = MOCK_NAMES("content", "refusal"); *key != NULL; key++) {
        const char *text = text_at(json_object_get(choice, "message"), *key);
        const char *rest = text;

        for (json_t *piece; (piece = take_piece(&rest, text)) != NULL;) {
            add_chunk(out, reply, one_choice(json_pack("{so}", *key, piece), NULL, NULL), NULL);
        }
    }
    add_chunk(out, reply,
              one_choice(json_object(), json_object_get(choice, "finish_reason"),
                         json_object_get(choice, "logprobs")),
              NULL);
    if (json_is_true(
            json_object_get(json_object_get(request, "stream_options"), "include_usage"))) {
        add_chunk(out, reply, json_array(), json_object_get(reply, "usage"));
    }
    g_string_append(out, "data: [DONE]\n\n");
}
