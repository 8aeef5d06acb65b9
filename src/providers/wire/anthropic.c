/* Anthropic's Messages. */
#include "providers/wire/anthropic.h"

#include "providers/chat/chat.h"
#include "providers/wire/fields.h"

static void write_body(const Model *model, const Query *query, json_t *body)
{
    Effort effort = model->settings.effort;
    g_autoptr(json_t) output = json_object();

    json_object_set_new(body, "system",
                        json_pack("[{ss so s{ss}}]", "type", "text", "text",
                                  chat_system(model, query), "cache_control", "type", "ephemeral"));
    json_object_set_new(body, "messages",
                        json_pack("[{ss so}]", "role", "user", "content", chat_user(query)));
    if (effort == EFFORT_NONE) {
        json_object_set_new(body, "thinking", json_pack("{ss}", "type", "disabled"));
    } else if (effort != EFFORT_DEFAULT) {
        json_object_set_new(output, "effort", json_string(effort_names[effort]));
    }
    if (model->settings.schema) {
        json_object_set_new(
            output, "format",
            json_pack("{ss so}", "type", "json_schema", "schema", chat_schema(model, query)));
    }
    if (json_object_size(output) > 0) {
        json_object_set(body, "output_config", output);
    }
}

static void write_delivery(const Model *model, int cap, json_t *body)
{
    if (model_awaits_request_to_think(model) && model->settings.ask_to_think) {
        json_object_set_new(body, "thinking", json_pack("{ss}", "type", "adaptive"));
    }
    if (model->settings.stream) {
        json_object_set_new(body, "stream", json_true());
    }
    json_object_set_new(body, "max_tokens", json_integer(cap));
}

static bool add_event(ReplyStream *stream, json_t *body, json_t *event)
{
    json_t *delta = json_object_get(event, "delta");

    if (field_is(event, "type", "message_start")) {
        reply_stream_merge(stream, body, json_object_get(event, "message"));
    } else if (field_is(event, "type", "content_block_start") ||
               field_is(event, "type", "content_block_delta")) {
        json_t *block = delta != NULL ? delta : json_object_get(event, "content_block");
        g_autoptr(json_t) part = json_pack("{s[O*]}", "content", block);

        json_object_del(delta, "type");
        json_object_set_new(block, "index", json_integer(field_count(event, "index")));
        reply_stream_merge(stream, body, part);
    } else if (field_is(event, "type", "message_delta") || field_is(event, "type", "error")) {
        reply_stream_merge(stream, body, delta);
        json_object_del(event, "delta");
        json_object_del(event, "type");
        reply_stream_merge(stream, body, event);
        return true;
    }
    return false;
}

static void finish_stream(json_t *body)
{
    size_t index;
    json_t *block;

    json_array_foreach (json_object_get(body, "content"), index, block) {
        const char *input = field_text(block, "partial_json");

        if (input != NULL) {
            json_object_set_new(block, "input", json_loads(input, 0, NULL));
        }
        json_object_del(block, "partial_json");
        json_object_del(block, "index");
    }
    /* Until the end, the counts are those of the first event, which leave the output out. */
    if (field_text(body, "stop_reason") == NULL) {
        json_object_del(body, "usage");
    }
}

void anthropic_read_ending(const json_t *body, Receipt *receipt)
{
    const json_t *usage = json_object_get(body, "usage");
    TokenCounts *tokens = &receipt->tokens;

    receipt->has_usage =
        field_has_count(usage, "input_tokens") && field_has_count(usage, "output_tokens");
    receipt->cache_written = field_count(usage, "cache_creation_input_tokens");
    tokens->cached = field_count(usage, "cache_read_input_tokens");
    tokens->input = field_count(usage, "input_tokens") + tokens->cached + receipt->cache_written;
    tokens->output = field_count(usage, "output_tokens");
    tokens->reasoning = field_inner_count(usage, "output_tokens_details", "thinking_tokens");

    if (field_is(body, "stop_reason", "max_tokens") ||
        field_is(body, "stop_reason", "model_context_window_exceeded")) {
        receipt->status = REPLY_CUT_OFF;
    } else if (field_is(body, "stop_reason", "refusal")) {
        receipt->status = REPLY_REFUSED;
    }
}

static void inspect(const json_t *body, Receipt *receipt)
{
    anthropic_read_ending(body, receipt);
    if (!json_is_array(json_object_get(body, "content"))) {
        receipt->failure = "the reply holds no content";
    } else if (field_is(body, "stop_reason", "schema_enforcement_failed")) {
        receipt->failure = "the service failed to enforce the schema";
    } else if (receipt->status == REPLY_ANSWERED && !field_is(body, "stop_reason", "end_turn") &&
               !field_is(body, "stop_reason", "stop_sequence") &&
               !field_is(body, "stop_reason", "tool_use")) {
        receipt->failure = "the reply ended for an unexpected reason";
    }
}

char *anthropic_join_text(const json_t *blocks)
{
    g_autoptr(GString) text = g_string_new(NULL);
    size_t index;
    const json_t *block;

    json_array_foreach (blocks, index, block) {
        if (field_is(block, "type", "text")) {
            const char *part = field_text(block, "text");

            if (part == NULL) {
                return NULL;
            }
            g_string_append(text, part);
        }
    }
    return g_string_free(g_steal_pointer(&text), FALSE);
}

const Wire anthropic_wire = {
    .path = "/v1/messages",
    .key_header = "x-api-key: ",
    .fixed_header = "anthropic-version: 2026-10-21",
    .write = write_body,
    .write_delivery = write_delivery,
    .stream = &(const StreamFormat){add_event, finish_stream},
    .inspect = inspect,
    .read = chat_read_message,
};
