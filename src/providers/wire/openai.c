/* OpenAI's chat completions, which most other servers also speak. */
#include "providers/chat/chat.h"
#include "providers/wire/anthropic.h"
#include "providers/wire/fields.h"

static void write_body(const Model *model, const Query *query, json_t *body)
{
    const ModelSettings *settings = &model->settings;

    json_object_set_new(body, "messages",
                        json_pack("[{ss so} {ss so}]", "role", "system", "content",
                                  chat_system(model, query), "role", "user", "content",
                                  chat_user(query)));
    if (settings->schema) {
        json_object_set_new(body, "response_format",
                            json_pack("{ss s{ss sb so}}", "type", "json_schema", "json_schema",
                                      "name", "reply", "strict", true, "schema",
                                      chat_schema(model, query)));
    }
    if (settings->effort != EFFORT_DEFAULT) {
        json_object_set_new(body, "reasoning_effort", json_string(effort_names[settings->effort]));
    }
    if (!isnan(settings->temperature)) {
        json_object_set_new(body, "temperature", json_real(settings->temperature));
    }
}

/* OpenAI's own models reject the old name, and Ollama silently ignores the new one. */
static CapField cap_field(const Model *model)
{
    if (model->settings.max_tokens_field != CAP_AUTO) {
        return model->settings.max_tokens_field;
    }
    bool from_openai = g_str_equal(model->service->name, "openai") &&
                       (model->endpoint.is_vendor || model->is_listed);
    return from_openai ? CAP_MAX_COMPLETION_TOKENS : CAP_MAX_TOKENS;
}

static void write_bounds(const Model *model, json_t *bounds)
{
    json_object_set_new(bounds, cap_field_names[cap_field(model)],
                        json_integer(model->settings.max_tokens));
    /* Otherwise it may pick a vendor that drops the cap, or charges more than was reserved. */
    if (model_has(model, TRAIT_ROUTER) && model->price_source >= PRICE_LISTED) {
        json_object_set_new(bounds, "provider",
                            json_pack("{sb s{sf sf}}", "require_parameters", true, "max_price",
                                      "prompt", model->price.input, "completion",
                                      model->price.output));
    }
}

static const json_t *first_choice(const json_t *body)
{
    return json_array_get(json_object_get(body, "choices"), 0);
}

static void read_usage(const json_t *usage, Receipt *receipt)
{
    TokenCounts *tokens = &receipt->tokens;

    receipt->has_usage =
        field_has_count(usage, "prompt_tokens") && field_has_count(usage, "completion_tokens");
    tokens->input = field_count(usage, "prompt_tokens");
    tokens->cached = field_inner_count(usage, "prompt_tokens_details", "cached_tokens");
    tokens->output = field_count(usage, "completion_tokens");
    tokens->reasoning = field_inner_count(usage, "completion_tokens_details", "reasoning_tokens");
    receipt->cache_written =
        field_inner_count(usage, "prompt_tokens_details", "cache_write_tokens");

    /* Some servers count thinking in the total alone, yet bill it as output. */
    int uncounted = field_count(usage, "total_tokens") - tokens->input - tokens->output;
    if (uncounted > 0) {
        tokens->output += uncounted;
        tokens->reasoning = MAX(tokens->reasoning, uncounted);
    }
}

/* NULL if there is none. Some servers send a list of blocks, as Anthropic does. */
static char *message_text(const json_t *choice)
{
    const json_t *message = json_object_get(choice, "message");
    const json_t *content = json_object_get(message, "content");

    return json_is_array(content) ? anthropic_join_text(content)
                                  : g_strdup(field_text(message, "content"));
}

static bool service_failed(const json_t *choice)
{
    static const char *const endings[] = {"error", "abort", "insufficient_system_resource", NULL};
    const char *ending = field_text(choice, "finish_reason");

    return json_is_object(json_object_get(choice, "error")) ||
           (ending != NULL && g_strv_contains(endings, ending));
}

/* What a gateway sends when the model behind it never answered. */
static bool is_hollow(const json_t *choice)
{
    if (field_text(choice, "finish_reason") != NULL) {
        return false;
    }
    g_autofree char *text = message_text(choice);
    return text == NULL || *g_strstrip(text) == '\0';
}

static void inspect(const json_t *body, Receipt *receipt)
{
    const json_t *choice = first_choice(body);
    const json_t *message = json_object_get(choice, "message");
    const char *refusal = field_text(message, "refusal");

    read_usage(json_object_get(body, "usage"), receipt);
    receipt->may_drop_input = field_is(body, "system_fingerprint", "fp_ollama");
    if (!json_is_object(message)) {
        receipt->failure = "the reply holds no message";
    } else if (service_failed(choice)) {
        receipt->failure = "the service failed while the model was answering";
    } else if (field_is(choice, "finish_reason", "length")) {
        receipt->status = REPLY_CUT_OFF;
    } else if (field_is(choice, "finish_reason", "content_filter") ||
               (refusal != NULL && *refusal != '\0')) {
        receipt->status = REPLY_REFUSED;
    } else if (is_hollow(choice)) {
        receipt->failure = "the reply is empty and gives no reason for ending";
    }
}

static bool read_answers(const json_t *body, const Query *query, Reply *reply)
{
    return chat_read_message(json_object_get(first_choice(body), "message"), query, reply);
}

const Wire openai_wire = {
    .path = "/chat/completions",
    .key_header = "Authorization: Bearer ",
    .write = write_body,
    .write_bounds = write_bounds,
    .inspect = inspect,
    .read = read_answers,
};
