/* The `claude` program. The body records a call; claude_program.c makes the command from it. */
#include "providers/chat/chat.h"
#include "providers/wire/anthropic.h"
#include "providers/wire/fields.h"

static void write_body(const Model *model, const Query *query, json_t *body)
{
    json_object_set_new(body, "system", chat_system(model, query));
    json_object_set_new(body, "prompt", chat_user(query));
    if (model->settings.effort != EFFORT_DEFAULT) {
        json_object_set_new(body, "effort", json_string(effort_names[model->settings.effort]));
    }
    if (model->settings.schema) {
        json_object_set_new(body, "schema", chat_schema(model, query));
    }
}

/* The program may also call a small model for chores of its own. */
static void read_version(const json_t *body, Receipt *receipt)
{
    int most = -1;
    const char *name;
    json_t *usage;

    json_object_foreach (json_object_get(body, "modelUsage"), name, usage) {
        if (field_count(usage, "outputTokens") > most) {
            most = field_count(usage, "outputTokens");
            receipt->version = name;
        }
    }
}

static void inspect(const json_t *body, Receipt *receipt)
{
    const char *result = field_text(body, "result");
    bool is_error = json_is_true(json_object_get(body, "is_error"));

    anthropic_read_ending(body, receipt);
    read_version(body, receipt);
    receipt->cost = field_number(body, "total_cost_usd", FIELD_MOST);
    receipt->seconds = field_number(body, "duration_api_ms", FIELD_MOST) / 1000;
    if (is_error && result != NULL && strstr(result, "output token maximum") != NULL) {
        receipt->status = REPLY_CUT_OFF;
    }
    if (receipt->status != REPLY_ANSWERED) {
        return;
    }
    if (field_is(body, "subtype", "error_max_structured_output_retries") ||
        field_is(body, "subtype", "error_max_turns")) {
        receipt->status = REPLY_UNREADABLE;
    } else if (is_error || !field_is(body, "subtype", "success")) {
        receipt->failure = "the program reported a failure";
    }
}

static bool read_answers(const json_t *body, const Query *query, Reply *reply)
{
    const json_t *object = json_object_get(body, "structured_output");
    const char *text = field_text(body, "result");

    if (json_is_object(object)) {
        return chat_read_object(object, query, reply);
    }
    return text != NULL && chat_read_text(text, query, reply);
}

/* With the user's verbose setting on, the program prints every message and the result last. */
static json_t *unwrap(const json_t *body)
{
    for (size_t i = json_array_size(body); i > 0; i--) {
        if (field_is(json_array_get(body, i - 1), "type", "result")) {
            return json_incref(json_array_get(body, i - 1));
        }
    }
    return NULL;
}

const Wire claude_cli_wire = {
    .write = write_body, .unwrap = unwrap, .inspect = inspect, .read = read_answers};
