/* OpenAI's chat completions, which most other servers also speak. */
#include "providers/chat/chat.h"
#include "providers/wire/anthropic.h"
#include "providers/wire/fields.h"

/* Only the tokens that spell the move are read, and it stands near the end of a reply. */
enum { KEPT_LOGPROBS = 32, ALTERNATIVE_TOKENS = 10 };

static bool is_at_openai(const Model *model)
{
    return model_is_of(model, "openai") && !model->endpoint.is_azure &&
           (model->endpoint.is_vendor || model->is_listed);
}

/* A hosted model that thinks may reject a request for them. */
static bool asks_logprobs(const Model *model)
{
    if (model->settings.confidence != CONFIDENCE_AUTO) {
        return model->settings.confidence == CONFIDENCE_LOGPROBS;
    }
    return is_at_openai(model) ? model_effort(model) == EFFORT_NONE
                               : model->endpoint.is_loopback && !model->is_listed &&
                                     !model_has(model, TRAIT_ROUTER);
}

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
    return is_at_openai(model) || model->endpoint.is_azure ? CAP_MAX_COMPLETION_TOKENS
                                                           : CAP_MAX_TOKENS;
}

/* By default OpenAI stores the whole prompt at a surcharge, though only the system text recurs. It
 * stores nothing under 1,024 tokens. */
static void write_caching(json_t *body)
{
    enum { FEWEST_STORED_BYTES = 3 * 1024 };
    json_t *system = json_array_get(json_object_get(body, "messages"), 0);
    json_t *text = json_object_get(system, "content");

    json_object_set_new(body, "prompt_cache_options", json_pack("{ss}", "mode", "explicit"));
    if (json_string_length(text) >= FEWEST_STORED_BYTES) {
        json_object_set_new(system, "content",
                            json_pack("[{ss sO s{ss}}]", "type", "text", "text", text,
                                      "prompt_cache_breakpoint", "mode", "explicit"));
    }
}

/* Left alone, OpenRouter spreads calls over providers that may drop the cap, charge more than was
 * reserved, or serve the model at another precision. */
static void write_routing(const Model *model, json_t *body)
{
    g_autoptr(json_t) routing = json_object();

    if (model->settings.provider != NULL) {
        json_object_update_new(routing, json_pack("{s[s] sb}", "only", model->settings.provider,
                                                  "allow_fallbacks", false));
    }
    if (model->price_source >= PRICE_LISTED) {
        json_object_update_new(routing, json_pack("{sb s{sf sf}}", "require_parameters", true,
                                                  "max_price", "prompt", model->price.input,
                                                  "completion", model->price.output));
    }
    if (json_object_size(routing) > 0) {
        json_object_set(body, "provider", routing);
    }
}

static void write_delivery(const Model *model, int cap, json_t *body)
{
    const ModelSettings *settings = &model->settings;

    if (settings->schema && model_has(model, TRAIT_NO_SCHEMA)) {
        json_object_set_new(body, "response_format", json_pack("{ss}", "type", "json_object"));
    }
    if (asks_logprobs(model)) {
        json_object_set_new(body, "logprobs", json_true());
        json_object_set_new(body, "top_logprobs", json_integer(ALTERNATIVE_TOKENS));
    }
    if (settings->stream && !(settings->schema && model_has(model, TRAIT_SCHEMA_AT_ONCE))) {
        json_object_set_new(body, "stream", json_true());
        json_object_set_new(body, "stream_options", json_pack("{sb}", "include_usage", true));
    }
    if (model->facts.charges_for_cache &&
        (is_at_openai(model) || g_str_has_prefix(model->name, "openrouter/openai/"))) {
        write_caching(body);
    }
    /* Without it OpenAI uses the project's tier, whose price is unknown here. */
    if (settings->service_tier != TIER_STANDARD || is_at_openai(model)) {
        json_object_set_new(body, "service_tier", json_string(tier_names[settings->service_tier]));
    }
    if (model_has(model, TRAIT_ROUTER)) {
        write_routing(model, body);
    }
    json_object_set_new(body, cap_field_names[cap_field(model)], json_integer(cap));
}

static json_t *tokens_of(const json_t *choice)
{
    return json_object_get(json_object_get(choice, "logprobs"), "content");
}

static bool is_blank(const json_t *token)
{
    const char *text = field_text(token, "token");

    return text != NULL && *text != '\0' && text[strspn(text, " \t\r\n")] == '\0';
}

/* Small models pad their JSON with runs of space, which must not push the move out. */
static void keep_last_tokens(json_t *choice, const json_t *added)
{
    size_t index;
    json_t *token;

    if (json_array_size(added) > 0 && tokens_of(choice) == NULL) {
        json_object_set_new(choice, "logprobs", json_pack("{s[]}", "content"));
    }
    json_t *kept = tokens_of(choice);

    json_array_foreach (added, index, token) {
        if (!is_blank(token) || !is_blank(json_array_get(kept, json_array_size(kept) - 1))) {
            json_array_append(kept, token);
        }
        if (json_array_size(kept) > KEPT_LOGPROBS) {
            json_array_remove(kept, 0);
        }
    }
}

static bool add_event(ReplyStream *stream, json_t *body, json_t *event)
{
    json_t *choice = field_first_choice(event);
    const char *ending = field_text(choice, "finish_reason");
    g_autoptr(json_t) tokens = json_incref(tokens_of(choice));

    json_object_del(choice, "logprobs");
    json_object_set_new(choice, "index", json_integer(0));
    json_object_set(choice, "message", json_object_get(choice, "delta"));
    json_object_del(choice, "delta");
    json_object_del(event, "obfuscation"); /* padding */
    reply_stream_merge(stream, body, event);
    keep_last_tokens(field_first_choice(body), tokens);
    return (ending != NULL && *ending != '\0') || json_is_object(json_object_get(event, "error"));
}

/* Groq checks the model's text after it is written, and sends what fails as an error. */
static json_t *unwrap(const json_t *body)
{
    const json_t *error = json_object_get(body, "error");

    if (!field_is(error, "code", "json_validate_failed")) {
        return NULL;
    }
    const char *written = field_text(error, "failed_generation");
    g_autofree char *text = g_strstrip(g_strdup(written != NULL ? written : ""));
    bool is_cut_off = *text == '\0' || strstr(text, "max completion tokens reached") != NULL ||
                      (*text == '{' && !g_str_has_suffix(text, "}"));

    return json_pack("{s[{ss s{ss}}] sO}", "choices", "finish_reason",
                     is_cut_off ? "length" : "stop", "message", "content", text, "rejected_as",
                     error);
}

static void read_usage(const json_t *usage, Receipt *receipt)
{
    TokenCounts *tokens = &receipt->tokens;

    receipt->has_usage =
        field_has_count(usage, "prompt_tokens") && field_has_count(usage, "completion_tokens");
    tokens->input = field_count(usage, "prompt_tokens");
    tokens->cached = field_inner_count(usage, "prompt_tokens_details", "cached_tokens");
    tokens->cached = MAX(tokens->cached, field_count(usage, "prompt_cache_hit_tokens"));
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
    const json_t *choice = field_first_choice(body);
    const json_t *message = json_object_get(choice, "message");
    const char *refusal = field_text(message, "refusal");

    read_usage(json_object_get(body, "usage"), receipt);
    receipt->tier = field_text(body, "service_tier");
    receipt->provider = field_text(body, "provider");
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
        receipt->is_hollow = true;
    }
}

static bool read_answers(const json_t *body, const Query *query, Reply *reply)
{
    const json_t *choice = field_first_choice(body);

    if (!chat_read_message(json_object_get(choice, "message"), query, reply)) {
        return false;
    }
    if (query->question_count == 1 && query->questions->type == QUESTION_CHOICE) {
        chat_read_logprobs(tokens_of(choice), query->questions, reply->answers);
    }
    return true;
}

const Wire openai_wire = {
    .path = "/chat/completions",
    .key_header = "Authorization: Bearer ",
    .write = write_body,
    .write_delivery = write_delivery,
    .stream = &(const StreamFormat){add_event, NULL},
    .unwrap = unwrap,
    .inspect = inspect,
    .read = read_answers,
};
