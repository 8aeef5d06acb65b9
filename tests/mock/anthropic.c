#include "mock/format.h"

#include <string.h>

static const char *check_output(const json_t *output, const json_t *thinking)
{
    const char *effort = text_at(output, "effort");
    const json_t *format = json_object_get(output, "format");
    g_autofree char *schema = format != NULL ? json_to_line(format) : NULL;

    if (!mock_has_only(output, MOCK_NAMES("effort", "format")) ||
        (effort != NULL &&
         !g_strv_contains(MOCK_NAMES("low", "medium", "high", "xhigh", "max"), effort))) {
        return "output_config: invalid";
    }
    if (format != NULL && (g_strcmp0(text_at(format, "type"), "json_schema") != 0 ||
                           strstr(schema, "\"maxLength\"") != NULL)) {
        return "output_config.format: needs a JSON schema without bounds";
    }
    return mock_has_only(thinking, MOCK_NAMES("type", "display")) ? NULL : "thinking: invalid";
}

static const char *read_body(const json_t *body, MockRequest *request)
{
    const json_t *messages = json_object_get(body, "messages");
    const json_t *last = json_array_get(messages, json_array_size(messages) - 1);
    const json_t *output = json_object_get(body, "output_config");
    const json_t *system = json_object_get(body, "system");
    const char *flaw = check_output(output, json_object_get(body, "thinking"));

    request->cap = (int)json_integer_value(json_object_get(body, "max_tokens"));
    request->schema = json_object_get(json_object_get(output, "format"), "schema");
    if (!mock_has_only(body, MOCK_NAMES("model", "max_tokens", "system", "messages",
                                        "output_config", "thinking", "stream"))) {
        return "Extra inputs are not permitted";
    }
    if (request->cap < 1 || request->cap > 128000) {
        return "max_tokens: must be from 1 to 128000";
    }
    if (g_strcmp0(text_at(last, "role"), "user") != 0 || text_at(last, "content") == NULL) {
        return "messages: the last must be the user's";
    }
    return flaw != NULL
               ? flaw
               : mock_chat_read(request,
                                json_is_string(system) ? json_string_value(system)
                                                       : text_at(json_array_get(system, 0), "text"),
                                text_at(last, "content"));
}

static json_t *answer(const MockRequest *request)
{
    MockAct act = request->call.act;
    g_autofree char *content = act == MOCK_REFUSED ? g_strdup("") : mock_chat_content(request);
    const char *stop = act == MOCK_CUT_OFF        ? "max_tokens"
                       : act == MOCK_REFUSED      ? "refusal"
                       : act == MOCK_ERROR_IN_200 ? "schema_enforcement_failed"
                                                  : "end_turn";

    return json_pack("{ss ss ss ss ss s[{ss ss ss} {ss ss}] s{si sn sn si}}", "id", "msg_mock",
                     "type", "message", "role", "assistant", "model", request->version,
                     "stop_reason", stop, "content", "type", "thinking", "thinking", "",
                     "signature", "mock", "type", "text", "text", content, "usage", "input_tokens",
                     request->input_tokens, "cache_creation_input_tokens",
                     "cache_read_input_tokens", "output_tokens", request->output_tokens);
}

static json_t *error_body(const MockError *error)
{
    const char *type = error->status == 400   ? "invalid_request_error"
                       : error->status == 401 ? "authentication_error"
                       : error->status == 402 ? "billing_error"
                       : error->status == 429 ? "rate_limit_error"
                       : error->status == 529 ? "overloaded_error"
                                              : "api_error";

    return json_pack("{ss s{ss ss s{ss*}} ss}", "type", "error", "error", "type", type, "message",
                     error->message, "details", "error_code", error->code, "request_id",
                     "req_mock");
}

static const MockError no_credit[] = {
    {429, "enforced_spend_limit_reached", "A limit was reached."},
    {429, "contract_spend_limit_reached", "A limit was reached."},
    {400, NULL, "You have reached your specified API usage limits."},
    {402, NULL, "There is a problem with billing."},
    {0},
};

const MockFormat mock_anthropic = {
    "/v1/messages", "anthropic-version",  400, no_credit, read_body, answer,
    error_body,     mock_anthropic_events};
