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

static void write_bounds(const Model *model, json_t *bounds)
{
    json_object_set_new(bounds, "max_tokens", json_integer(model->settings.max_tokens));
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
    .write_bounds = write_bounds,
    .inspect = inspect,
    .read = chat_read_message,
};
