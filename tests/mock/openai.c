/* OpenAI's two formats: chat completions, which other services speak too, and decisions. A model
 * named gpt-... is as strict as OpenAI's reasoning models. */
#include "mock/format.h"

static const char *check_fields(const json_t *body, const char *model)
{
    const json_t *effort = json_object_get(body, "reasoning_effort");

    if (!mock_has_only(body,
                       MOCK_NAMES("model", "messages", "max_tokens", "max_completion_tokens",
                                  "response_format", "reasoning_effort", "temperature", "provider",
                                  "logprobs", "top_logprobs", "stream", "stream_options",
                                  "service_tier", "prompt_cache_options"))) {
        return "Unrecognized request argument supplied";
    }
    if (json_object_get(body, "stream_options") != NULL &&
        !json_is_true(json_object_get(body, "stream"))) {
        return "'stream_options' is only allowed when 'stream' is enabled";
    }
    if (effort != NULL && !json_is_string(effort)) {
        return "Invalid value for 'reasoning_effort'";
    }
    if (g_str_has_prefix(model, "gpt-") &&
        !mock_has_only(body,
                       MOCK_NAMES("model", "messages", "max_completion_tokens", "response_format",
                                  "reasoning_effort", "stream", "stream_options", "service_tier",
                                  "prompt_cache_options"))) {
        return "Unsupported parameter: this model takes no max_tokens, temperature or provider";
    }
    return NULL;
}

static const char *read_body(const json_t *body, MockRequest *request)
{
    const json_t *format = json_object_get(body, "response_format");
    const json_t *named = json_object_get(format, "json_schema");
    const char *flaw = check_fields(body, request->call.model);
    const char *system = NULL;
    const char *user = NULL;
    size_t index;
    const json_t *message;

    json_array_foreach (json_object_get(body, "messages"), index, message) {
        bool from_user = g_strcmp0(text_at(message, "role"), "user") == 0;
        const char *part = text_at(json_array_get(json_object_get(message, "content"), 0), "text");

        *(from_user ? &user : &system) = part != NULL ? part : text_at(message, "content");
    }
    request->cap = (int)(json_integer_value(json_object_get(body, "max_tokens")) +
                         json_integer_value(json_object_get(body, "max_completion_tokens")));
    request->schema = json_object_get(named, "schema");
    if (format != NULL && (g_strcmp0(text_at(format, "type"), "json_schema") != 0 ||
                           text_at(named, "name") == NULL || request->schema == NULL)) {
        return "Invalid 'response_format'";
    }
    if (user == NULL) {
        return "'messages' needs a message from the user";
    }
    return flaw != NULL ? flaw : mock_chat_read(request, system, user);
}

static json_t *answer(const MockRequest *request)
{
    MockAct act = request->call.act;
    g_autofree char *content = act == MOCK_REFUSED ? NULL : mock_chat_content(request);
    const char *finish = act == MOCK_CUT_OFF        ? "length"
                         : act == MOCK_ERROR_IN_200 ? "error"
                                                    : "stop";

    return json_pack("{ss* ss ss si ss s[{si ss s{ss ss? ss?}}] s{si si si}}", "service_tier",
                     text_at(request->call.body, "service_tier"), "id", "chatcmpl-mock", "object",
                     "chat.completion", "created", 1798848000, "model", request->version, "choices",
                     "index", 0, "finish_reason", finish, "message", "role", "assistant", "content",
                     content, "refusal", content == NULL ? "I decline." : NULL, "usage",
                     "prompt_tokens", request->input_tokens, "completion_tokens",
                     request->output_tokens, "total_tokens",
                     request->input_tokens + request->output_tokens);
}

static json_t *error_body(const MockError *error)
{
    return json_pack("{s{ss ss sn so}}", "error", "message", error->message, "type", "error",
                     "param", "code",
                     error->code != NULL ? json_string(error->code) : json_integer(error->status));
}

static json_t *gemini_error_body(const MockError *error)
{
    return json_pack("[o]", error_body(error));
}

static const MockError no_credit[] = {
    {429, "insufficient_quota", "You exceeded your current quota."},
    {429, "credit_balance_exhausted", "No credit is left."},
    {429, "organization_spend_limit_exceeded", "A limit was reached."},
    {429, "project_spend_limit_exceeded", "A limit was reached."},
    {429, "organization_usage_limit_exceeded", "A limit was reached."},
    {402, NULL, "Insufficient credits."},
    {0},
};

const MockFormat mock_openai = {"/chat/completions", NULL,   400,        no_credit,
                                read_body,           answer, error_body, mock_openai_events};
const MockFormat mock_openrouter = {
    "/api/v1/chat/completions", NULL, 400, no_credit, read_body, answer, error_body,
    mock_openai_events};
const MockFormat mock_gemini = {"/v1beta/openai/chat/completions",
                                NULL,
                                400,
                                no_credit,
                                read_body,
                                answer,
                                gemini_error_body,
                                mock_openai_events};

static const char *read_decision(const json_t *question, MockRequest *request)
{
    const json_t *choices = json_object_get(question, "choices");
    bool is_choice = g_strcmp0(text_at(question, "type"), "choice") == 0;
    MockQuestion *added = mock_request_add_question(request, text_at(question, "name"),
                                                    text_at(question, "instructions"));
    size_t index;
    const json_t *choice;

    if (!mock_has_only(question, MOCK_NAMES("type", "name", "instructions", "choices")) ||
        added->text == NULL ||
        (is_choice ? json_array_size(choices) < 2 || json_array_size(choices) > 255
                   : g_strcmp0(text_at(question, "type"), "predicate") != 0 || choices != NULL)) {
        return "Invalid question";
    }
    mock_request_add_text(request, added->text);
    json_array_foreach (choices, index, choice) {
        if (text_at(choice, "value") == NULL ||
            !mock_has_only(choice, MOCK_NAMES("value", "description"))) {
            return "Invalid choice";
        }
        mock_request_add_text(request, text_at(choice, "value"));
        mock_request_add_text(request, text_at(choice, "description"));
        g_ptr_array_add(added->options, (char *)text_at(choice, "value"));
    }
    return NULL;
}

static const char *read_decisions(const json_t *body, MockRequest *request)
{
    const json_t *questions = json_object_get(body, "questions");
    const char *flaw = NULL;

    if (!mock_has_only(body, MOCK_NAMES("model", "input", "questions", "prompt_cache_options")) ||
        text_at(body, "input") == NULL || json_array_size(questions) < 1 ||
        json_array_size(questions) > 400) {
        return "A request holds a model, an input and 1 to 400 questions";
    }
    mock_request_add_text(request, text_at(body, "input"));
    for (size_t i = 0; flaw == NULL && i < json_array_size(questions); i++) {
        flaw = read_decision(json_array_get(questions, i), request);
    }
    return flaw;
}

static json_t *decision_answer(const MockRequest *request, const MockQuestion *question)
{
    if (request->call.act == MOCK_REFUSED) {
        return json_pack("{ss ss?}", "type", "refusal", "name", question->id);
    }
    if (question->options->len == 0) {
        return json_pack("{ss ss? sf}", "type", "predicate", "name", question->id, "probability",
                         question->yes);
    }
    json_t *probabilities = json_array();
    for (guint i = 0; i < question->options->len; i++) {
        json_array_append_new(probabilities,
                              json_pack("{ss sf}", "value", question->options->pdata[i],
                                        "probability", mock_probability(question, i)));
    }
    return json_pack("{ss ss? ss sf so}", "type", "choice", "name", question->id, "choice",
                     mock_choice(request, question), "confidence", question->confidence,
                     "probabilities", probabilities);
}

static json_t *decisions_answer(const MockRequest *request)
{
    json_t *answers = json_array();

    for (int i = 0; request->call.act != MOCK_ERROR_IN_200 && i < request->call.question_count;
         i++) {
        json_array_append_new(answers, decision_answer(request, &request->call.questions[i]));
    }
    return json_pack("{ss so s{s{si si} s{si} si si si}}", "model", request->version, "answers",
                     answers, "usage", "input_tokens_details", "cached_tokens", 0,
                     "cache_write_tokens", 0, "output_tokens_details", "reasoning_tokens", 0,
                     "input_tokens", request->input_tokens, "output_tokens", request->output_tokens,
                     "total_tokens", request->input_tokens + request->output_tokens);
}

const MockFormat mock_decisions = {"/decisions",     NULL,      400, no_credit, read_decisions,
                                   decisions_answer, error_body};
