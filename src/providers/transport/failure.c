#include "providers/transport/failure.h"

#include "providers/wire/fields.h"

static const char *const no_credit_codes[] = {
    "billing_error",
    "contract_spend_limit_reached",
    "credit_balance_exhausted",
    "enforced_spend_limit_reached",
    "insufficient_quota",
    "organization_spend_limit_exceeded",
    "organization_usage_limit_exceeded",
    "project_spend_limit_exceeded",
    NULL,
};

/* In lower case. Anthropic and its program give these no code of their own. */
static const char *const no_credit_phrases[] = {
    "you have reached your specified",
    "credit balance is too low",
    "usage limit reached",
    "you've hit your",
    NULL,
};
static const char *const no_login_phrases[] = {"/login", "invalid api key", NULL};
static const char *const bad_flag_phrases[] = {"unknown option", "error: option", NULL};

static bool has_phrase(const char *words, const char *const *phrases)
{
    g_autofree char *lower = g_ascii_strdown(words, -1);

    while (*phrases != NULL && strstr(lower, *phrases) == NULL) {
        phrases++;
    }
    return *phrases != NULL;
}

/* Gemini wraps its error in a list, TypeSafe calls it detail, and OpenRouter may put it in a
 * choice. */
static const json_t *find_error(const json_t *body)
{
    const json_t *root = json_is_array(body) ? json_array_get(body, 0) : body;
    const json_t *places[] = {
        json_object_get(root, "error"),
        json_object_get(root, "detail"),
        json_object_get(field_first_choice(root), "error"),
        json_object_get(root, "errors"),
    };

    for (size_t i = 0; i < G_N_ELEMENTS(places); i++) {
        if (places[i] != NULL && !json_is_null(places[i])) {
            return places[i];
        }
    }
    return NULL;
}

static char *service_words(const Exchange *exchange, const char *text, const json_t *body)
{
    const json_t *error = find_error(body);
    const char *message = json_is_string(error) ? json_string_value(error)
                          : error != NULL       ? field_text(error, "message")
                                                : field_text(body, "result");

    if (message != NULL) {
        return g_strdup(message);
    }
    if (error != NULL) {
        return json_to_line(error);
    }
    return *text == '\0' && exchange->trouble != NULL ? g_utf8_make_valid(exchange->trouble, -1)
                                                      : g_strdup(text);
}

static bool says_no_credit(const json_t *error, const char *words)
{
    const char *codes[] = {
        field_text(error, "type"),
        field_text(error, "code"),
        field_text(error, "error_type"),
        field_text(json_object_get(error, "details"), "error_code"),
    };

    for (size_t i = 0; i < G_N_ELEMENTS(codes); i++) {
        if (codes[i] != NULL && g_strv_contains(no_credit_codes, codes[i])) {
            return true;
        }
    }
    return has_phrase(words, no_credit_phrases);
}

static char *key_cure(const Model *model)
{
    const char *variable = model->endpoint.key_variable;

    if (!model_has(model, TRAIT_HTTP) && model->settings.api_key_env == NULL) {
        return g_strdup("run `claude` and log in, or name a key's variable with api_key_env");
    }
    if (variable == NULL) {
        return g_strdup("no key was sent; name the variable that holds one with api_key_env");
    }
    return g_strdup_printf("check the key in %s and what it may use", variable);
}

/* A service that rejects a part of the request names it. The first row that fits counts. */
static const struct {
    const char *words[5]; /* in lower case */
    const char *cure;
} setting_cures[] = {
    {{"streaming", "stream_options", "to stream", "'stream'"}, "give the player stream: false"},
    {{"response_format", "json_schema", "output_config.format"}, "give the player schema: false"},
    {{"use 'max_completion_tokens'", "use max_completion_tokens"},
     "give the player max_tokens_field: max_completion_tokens"},
    {{"max_tokens", "max_completion_tokens"},
     "give the player a lower max_tokens, or another max_tokens_field"},
    {{"logprobs"}, "give the player confidence: stated"},
    {{"service_tier", "service tier"}, "give the player another service_tier"},
    {{"effort", "thinking"}, "give the player another effort, or none at all"},
    {{"temperature"}, "leave the player's temperature out"},
    {{"api-version", "api version"},
     "for Azure write base_url: https://RESOURCE.openai.azure.com/openai/v1"},
};

static char *cure_for(const Model *model, int status, const char *words)
{
    if (status == 401 || status == 403) {
        return key_cure(model);
    }
    if (status < 400) {
        return g_strdup("redirects are not followed; set base_url to the final address");
    }
    for (size_t i = 0; i < G_N_ELEMENTS(setting_cures); i++) {
        if (has_phrase(words, setting_cures[i].words)) {
            return g_strdup(setting_cures[i].cure);
        }
    }
    if (status == 404 && model->endpoint.is_azure) {
        return g_strdup("name the deployment as the model, and end base_url in /openai/v1");
    }
    if (status == 404 || status == 405 || status == 501) {
        return g_strdup("check the model's name and the base URL");
    }
    return g_strdup("check the player's settings; `magure prompt` shows what is sent");
}

static bool is_passing(int status)
{
    return status == 408 || status == 409 || (status >= 500 && status != 501);
}

static void classify_status(const Model *model, int status, const Headers *headers,
                            Failure *failure)
{
    bool should_retry = headers->should_retry == RETRY_YES ||
                        (headers->should_retry == RETRY_UNSAID && is_passing(status));

    /* A gateway may give up while the model goes on; a busy server has not begun. */
    failure->may_be_billed |= is_passing(status) && status != 503 && status != 529;
    /* Groq says 498 when its flex tier is full. */
    if (status == 429 || status == 402 || status == 498) {
        failure->result = ATTEMPT_RATE_LIMITED;
    } else if (!should_retry) {
        failure->result = ATTEMPT_FATAL;
        failure->cure =
            status < 500 || status == 501 ? cure_for(model, status, failure->words) : NULL;
    }
}

/* Google names the wait, and the quota that was passed, in the body. */
static void read_details(const json_t *error, Failure *failure)
{
    size_t index, inner;
    const json_t *detail, *violation;

    json_array_foreach (json_object_get(error, "details"), index, detail) {
        if (field_text(detail, "retryDelay") != NULL) {
            failure->retry_after = headers_read_wait(field_text(detail, "retryDelay"));
        }
        json_array_foreach (json_object_get(detail, "violations"), inner, violation) {
            const char *quota = field_text(violation, "quotaId");

            if (failure->result == ATTEMPT_RATE_LIMITED && quota != NULL &&
                strstr(quota, "PerDay") != NULL) {
                failure->result = ATTEMPT_FATAL;
                failure->cure = g_strdup("the daily quota is used up; raise it or go on tomorrow");
            }
        }
    }
}

static Failure incomplete(const Exchange *exchange)
{
    bool was_sent = exchange->end == EXCHANGE_BROKEN;

    return (Failure){
        .result = was_sent                           ? ATTEMPT_FAULT
                  : exchange->end == EXCHANGE_UNSENT ? ATTEMPT_UNREACHABLE
                                                     : ATTEMPT_FATAL,
        .may_be_billed = was_sent,
        .cause = g_strdup(was_sent ? "the call failed" : "cannot be reached"),
        .words = g_utf8_make_valid(exchange->trouble, -1),
    };
}

Failure failure_classify(const Model *model, const Exchange *exchange, const char *text,
                         const json_t *body, const char *flaw)
{
    if (exchange->end != EXCHANGE_COMPLETE) {
        return incomplete(exchange);
    }
    bool is_program = !model_has(model, TRAIT_HTTP);
    bool inside = flaw != NULL;
    const json_t *error = find_error(body);
    int status = is_program ? field_count(body, "api_error_status")
                 : inside   ? field_count(error, "code")
                            : exchange->status;
    Failure failure = {
        .result = ATTEMPT_FAULT,
        .may_be_billed = inside,
        .cause = is_program ? g_strdup_printf("%s (exit status %d)", flaw, exchange->status)
                 : inside   ? g_strdup(flaw)
                            : g_strdup_printf("HTTP %d", status),
        .words = service_words(exchange, text, body),
    };

    /* With Retry-After, a 402 is OpenRouter's passing bound on money in flight. */
    if (status == 402 ? !exchange->headers.has_retry_after
                      : (error != NULL || is_program) && says_no_credit(error, failure.words)) {
        failure.result = ATTEMPT_FATAL;
        failure.cure = g_strdup("the account is out of credit or at its spending limit; add "
                                "credit or raise the limit");
    } else if (is_program && has_phrase(failure.words, no_login_phrases)) {
        classify_status(model, 401, &exchange->headers, &failure);
    } else if (is_program && body == NULL && has_phrase(failure.words, bad_flag_phrases)) {
        failure.result = ATTEMPT_FATAL;
        failure.may_be_billed = false;
        failure.cure = g_strdup("update the program with `claude update`");
    } else if (!inside || status == 429 || (is_program && status != 0)) {
        classify_status(model, status, &exchange->headers, &failure);
    }
    read_details(error, &failure);
    /* OpenRouter bills nothing for a call that ends in an error. */
    bool ends_in_error =
        error != NULL || field_is(field_first_choice(body), "finish_reason", "error");
    failure.may_be_billed &= !(model_has(model, TRAIT_ROUTER) && ends_in_error);
    return failure;
}
