/* Settings, readiness and the requests that follow from them. */
#include <math.h>
#include <string.h>

#include "base/assets.h"
#include "base/error.h"
#include "providers/asking.h"
#include "providers/endpoint.h"
#include "providers/transport/headers.h"
#include "support/cli.h"
#include "support/files.h"

typedef struct {
    const char *name;
    const char *model;
    const char *settings;
    const char *text;
} Row;

#define HAIKU "anthropic/claude-haiku-5-5"
#define LOCAL "'base_url': 'http://localhost:8080/v1'"
#define AZURE "'base_url': 'https://mine.openai.azure.com/'"
#define REMOTE "'base_url': 'https://example.com/v1'"

static const Row refusals[] = {
    {"misspelt-service", "antropic/m", NULL, "did you mean \"anthropic\"?"},
    {"no-model", "openai/", NULL, "SERVICE/MODEL"},
    {"temperature-for-claude", HAIKU, "{'temperature': 0}", "take no temperature"},
    {"effort-for-jev", "typesafe/m", "{'effort': 'low'}", "take no effort"},
    {"minimal-effort", HAIKU, "{'effort': 'minimal'}", "try low"},
    {"constrain-alone", "openai/m", "{'constrain': true, 'schema': false}", "needs schema"},
    {"no-scheme", "openai/m", "{'base_url': 'localhost:8080'}", "must look like"},
    {"other-scheme", "openai/m", "{'base_url': 'ftp://localhost/'}", "must look like"},
    {"password-in-url", "openai/m", "{'base_url': 'http://me:SECRET@localhost'}", "api_key_env"},
    {"key-in-query", "openai/m", "{'base_url': 'http://localhost/?key=SECRET'}", "api_key_env"},
    {"dated-azure-url", "openai/m", "{'base_url': 'https://a.openai.azure.com/?api-version=1'}",
     "/openai/v1"},
    {"flex-for-claude", HAIKU, "{'service_tier': 'flex'}", "take no service_tier"},
    {"key-for-variable", "openai/m", "{'api_key_env': 'sk-SECRET'}", "never the key"},
    {"plain-key-for-variable", "openai/m", "{'api_key_env': 'gsk_SECRET0123456789abcdefgh'}",
     "never the key"},
    {"price-as-number", "openai/m", "{'price': 3}", "needs input and output"},
    {"half-a-price", "openai/m", "{'price': {'input': 1}}", "needs input and output"},
    {"misspelt-price", "openai/m", "{'price': {'ouput': 1}}", "did you mean \"output\"?"},
    {"negative-price", "openai/m", "{'price': {'input': -1, 'output': 1}}", "price: input"},
};

static void test_refuses(gconstpointer data)
{
    const Row *row = data;
    g_autoptr(GError) error = NULL;

    g_assert_null(model_try(row->model, row->settings, &error));
    g_assert_error(error, MAGURE_ERROR, MAGURE_ERROR_INPUT);
    assert_contains(error->message, row->text);
    g_assert_null(strstr(error->message, "SECRET"));
}

/* The text is "free", "paid" or a part of the reason why it is not ready. */
static const Row readiness[] = {
    {"listed", "OpenAI/GPT-6-Luna", NULL, "paid"},
    {"no-key", HAIKU, NULL, "set the environment variable ANTHROPIC_API_KEY"},
    {"broken-key", "gemini/gemini-3.6-flash", NULL, "copy it again"},
    {"named-key-unset", "openai/m", "{" LOCAL ", 'api_key_env': 'UNSET'}", "variable UNSET"},
    {"broken-url-variable", "typesafe/jev-1.14.0", NULL, "TYPESAFE_BASE_URL must be a URL"},
    {"unknown-price", "openai/m", NULL, "price: {input: X, output: Y}"},
    {"misspelt-model", "openai/gpt6-luna", NULL, "a listed model: gpt-6-luna, gpt-"},
    {"remote-unknown-price", "ollama/m", "{" REMOTE "}", "price of ollama/m is unknown"},
    {"like-loopback", "openai/m", "{'base_url': 'http://127.0.0.1.example.com'}", "is unknown"},
    {"ollama", "ollama/m", NULL, "free"},
    {"loopback", "openai/m", "{'base_url': 'http://[::1]:8080'}", "free"},
    {"loopback-with-a-key", "openai/m", "{" LOCAL ", 'api_key_env': 'OPENAI_API_KEY'}",
     "{input: 0, output: 0} for a local model"},
    {"ollama-with-a-key", "ollama/m", "{'api_key_env': 'OPENAI_API_KEY'}", "free"},
    {"loopback-priced", "openai/m", "{'price': {'input': 0, 'output': 1}, " LOCAL "}", "paid"},
    {"key-at-home", "openai/gpt-6-luna",
     "{'api_key_env': 'OPENAI_API_KEY', 'base_url': 'https://API.openai.com/v1'}", "paid"},
    {"key-abroad", "openai/gpt-6-luna", "{" REMOTE ", 'api_key_env': 'OPENAI_API_KEY'}",
     "MAGURE_ALLOW_KEYS=OPENAI_API_KEY@example.com"},
    {"key-in-the-clear", "openai/gpt-6-luna",
     "{'api_key_env': 'OPENAI_API_KEY', 'base_url': 'http://api.openai.com/v1'}",
     "MAGURE_ALLOW_KEYS"},
    {"key-to-another-vendor", HAIKU, "{'api_key_env': 'OPENAI_API_KEY'}", "MAGURE_ALLOW_KEYS"},
    {"key-with-consent", HAIKU,
     "{'base_url': 'https://proxy.example', 'api_key_env': 'OPENAI_API_KEY'}", "paid"},
    {"consent-for-another-key", HAIKU,
     "{'base_url': 'https://proxy.example', 'api_key_env': 'HF_TOKEN'}", "MAGURE_ALLOW_KEYS"},
    {"loopback-proxy", HAIKU, "{" LOCAL "}", "paid"},
    {"price-of-zero", HAIKU, "{" REMOTE ", 'price': {'input': '0', 'output': 0}}", "free"},
};

static void test_readiness(gconstpointer data)
{
    const Row *row = data;
    g_autoptr(GError) error = NULL;

    g_setenv("OPENAI_API_KEY", "SECRET", TRUE);
    g_setenv("MAGURE_ALLOW_KEYS", "HF_TOKEN@other.example, OPENAI_API_KEY@proxy.example", TRUE);
    g_setenv("GEMINI_API_KEY", "SECRET\nmore", TRUE);
    g_setenv("TYPESAFE_BASE_URL", "https://me:SECRET@example.com", TRUE);
    g_autoptr(Model) model = model_at(row->model, NULL, row->settings);
    bool ready = model_check_ready(model, &error);
    const char *outcome = !ready ? error->message : model_is_free(model) ? "free" : "paid";

    assert_contains(outcome, row->text);
    g_assert_null(strstr(outcome, "SECRET"));
    g_assert_null(strstr(model_account(model), "SECRET"));
    if (strstr(outcome, "MAGURE_ALLOW_KEYS") != NULL) {
        g_assert_null(endpoint_key(&model->endpoint));
    }
    forget_services();
}

static void test_every_listed_price_loads(void)
{
    g_autoptr(json_t) list = json_loads(asset_get("providers/prices/prices.json", NULL), 0, NULL);
    const char *service, *id;
    json_t *models, *price;

    g_assert_nonnull(json_object_get(list, "date"));
    json_object_foreach (list, service, models) {
        json_object_foreach (models, id, price) {
            g_autofree char *name = g_strconcat(service, "/", id, NULL);
            g_autoptr(Model) model = model_at(name, NULL, NULL);

            g_assert_cmpfloat_with_epsilon(
                model_cost(model, 1e6, 0),
                json_number_value(json_object_get(json_object_get(price, "price"), "input")), 1e-9);
        }
    }
}

static void test_accounts(void)
{
    g_autoptr(Model) haiku = model_at(HAIKU, NULL, NULL);
    g_autoptr(Model) opus = model_at("anthropic/claude-opus-5-6", NULL, NULL);
    g_autoptr(Model) other = model_at(HAIKU, NULL, "{'api_key_env': 'OTHER'}");
    g_autoptr(Model) thinking = model_at(HAIKU, NULL, "{'effort': 'high'}");
    g_autoptr(Model) small = model_at("ollama/small", NULL, NULL);
    g_autoptr(Model) large = model_at("ollama/large", NULL, NULL);

    g_assert_cmpstr(model_account(haiku), ==, model_account(thinking));
    g_assert_cmpstr(model_account(small), ==, model_account(large));
    g_assert_cmpstr(model_account(haiku), !=, model_account(opus));
    g_assert_cmpstr(model_account(haiku), !=, model_account(other));
}

static void test_written_settings_read_back(void)
{
    g_autoptr(Model) model = model_at("openai/m", NULL,
                                      "{'Max-Tokens': '1,000', 'effort': 'HIGH', " LOCAL
                                      ", 'temperature': 0.7, 'price': {'input': 1, 'output': 2}}");
    g_autoptr(json_t) written = json_object();
    g_autoptr(json_t) again = json_object();

    model_write(model, written);
    g_assert_cmpint(json_integer_value(json_object_get(written, "max_tokens")), ==, 1000);
    json_object_del(written, "model");
    g_autofree char *settings = json_to_line(written);
    g_autoptr(Model) copy = model_at("openai/m", NULL, settings);
    model_write(copy, again);
    json_object_del(again, "model");
    g_assert_true(json_equal(written, again));
}

/* Changes from the plain HAIKU. The text is the conflict; an allowed change keeps the hash. */
static const Row changes[] = {
    {"allowed", HAIKU,
     "{'max_tokens': 9000, 'timeout': 900, 'concurrency': 3, 'on_cut_off': 'invalid', " LOCAL
     ", 'api_key_env': 'NEW', 'price': {'input': 1, 'output': 1}}",
     ""},
    {"effort", HAIKU, "{'effort': 'low'}", "p: effort: \"default\" -> \"low\"\n"},
    {"constrain", HAIKU, "{'constrain': true}", "p: constrain: false -> true\n"},
    {"service", "claude-cli/claude-haiku-5-5", NULL,
     "p: model: \"" HAIKU "\" -> \"claude-cli/claude-haiku-5-5\"\n"},
};

static void test_change(gconstpointer data)
{
    const Row *row = data;
    g_autoptr(Model) before = model_at(HAIKU, NULL, NULL);
    g_autoptr(Model) after = model_at(row->model, NULL, row->settings);
    g_autoptr(Request) old_request = request_new(before, &move_query);
    g_autoptr(Request) new_request = request_new(after, &move_query);
    g_autoptr(GString) conflicts = g_string_new(NULL);

    model_list_conflicts(before, after, "p: ", conflicts);
    g_assert_cmpstr(conflicts->str, ==, row->text);
    g_assert_true(g_str_equal(old_request->hash, new_request->hash) == (conflicts->len == 0));
    if (conflicts->len == 0) {
        model_list_conflicts(after, before, "p: ", conflicts);
        assert_contains(conflicts->str, "max_tokens: 9000 -> 4096");
        assert_contains(conflicts->str, "on_cut_off");
    }
}

/* The text is a part of the body. */
static const Row bodies[] = {
    {"cap-at-openai", "openai/new", NULL, "'max_completion_tokens':4096}"},
    {"cap-elsewhere", "openai/m", "{" LOCAL "}", "'max_tokens':4096}"},
    {"cap-named", "ollama/m", "{'max_tokens_field': 'max_completion_tokens'}", "completion_tokens"},
    {"cap-for-long-thinking", HAIKU, "{'effort': 'high'}", "'max_tokens':16384}"},
    {"temperature-of-zero", "ollama/m", "{'temperature': 0}", "'temperature':0"},
    {"fixed-schema", "ollama/m", NULL, "{'reason':{'type':'string'},'move':{'type':'string'}}"},
    {"constrained", "ollama/m", "{'constrain': true}",
     "'maxLength':120},'move':{'type':'string','enum':['f5','d3','c4']}"},
    {"no-schema", "ollama/m", "{'schema': false}", "'}],'stream':true,"},
    {"cached-system", HAIKU, NULL, "'cache_control':{'type':'ephemeral'}"},
    {"no-thinking", HAIKU, "{'effort': 'none'}", "'thinking':{'type':'disabled'}"},
    {"routed-price", "openrouter/a/b", "{'price': {'input': 1.5, 'output': 2.5}}",
     "'max_price':{'prompt':1.5,'completion':2.5}"},
    {"cap-for-default-effort", "anthropic/claude-sonnet-5-5", NULL, "'max_tokens':16384}"},
    {"cap-through-a-router", "openrouter/anthropic/claude-sonnet-5.5", NULL, "'max_tokens':16384}"},
    {"cap-at-azure", "openai/my-deployment", "{" AZURE "}", "'max_completion_tokens':4096}"},
    {"adaptive-thinking", "anthropic/claude-opus-4-7-20260416", "{'effort': 'low'}",
     "'thinking':{'type':'adaptive'}"},
    {"no-cache-surcharge", "openai/gpt-6-luna", NULL, "'prompt_cache_options':{'mode':'explicit'}"},
    {"none-for-decisions", "openai-decisions/gpt-6-luna", NULL, "{'mode':'explicit'}"},
    {"standard-tier", "openai/gpt-6-luna", NULL, "'service_tier':'default'"},
    {"flex", "gemini/gemini-3.6-flash", "{'service_tier': 'flex'}", "'service_tier':'flex'"},
    {"no-stream", "ollama/m", "{'schema': false, 'stream': false}", "'}],'max_tokens'"},
    {"deepseek", "deepseek/deepseek-flash", NULL, "'response_format':{'type':'json_object'}"},
    {"deepseek-by-url", "openai/m", "{'base_url': 'https://api.deepseek.com/v1'}", "json_object"},
    {"groq-cannot-stream-a-schema", "groq/openai/gpt-oss-20b", NULL, "false}}},'max_tokens'"},
    {"one-provider", "openrouter/a/b", "{'provider': 'groq'}",
     "'provider':{'only':['groq'],'allow_fallbacks':false}"},
    {"option-order", "typesafe/m", NULL, "'criteria':{'f5':null,'d3':'quiet','c4':null}"},
    {"system-in-state", "typesafe/m", NULL, "'state':{'background':'You play Othello.',"},
};

static void test_body(gconstpointer data)
{
    const Row *row = data;
    g_autoptr(Model) model = model_at(row->model, NULL, row->settings);
    g_autoptr(Request) request = request_new(model, &move_query);
    g_autofree char *part = quoted(row->text);

    assert_contains(request->body, part);
}

static void test_a_long_system_text_is_cached_alone(void)
{
    g_autoptr(Model) model = model_at("openai/gpt-6-luna", NULL, NULL);
    g_autofree char *rules = g_strnfill(6000, 'r');
    Query query = move_query;

    query.system = rules;
    g_autoptr(Request) request = request_new(model, &query);
    g_autofree char *first = g_strdup(request->body);

    assert_contains(first,
                    "\"prompt_cache_breakpoint\":{\"mode\":\"explicit\"}}]},{\"role\":\"user");
    request_set_cap(request, 4096);
    g_assert_cmpstr(request->body, ==, first);
}

static void test_flex_is_planned_at_half_and_reserved_in_full(void)
{
    g_autoptr(Model) usual = model_at("openai/gpt-6-luna", NULL, NULL);
    g_autoptr(Model) flex = model_at("openai/gpt-6-luna", NULL, "{'service_tier': 'flex'}");
    g_autoptr(Request) usual_request = request_new(usual, &move_query);
    g_autoptr(Request) flex_request = request_new(flex, &move_query);

    g_assert_cmpfloat_with_epsilon(model_cost(flex, 1e6, 1e6), 0.3, 1e-9);
    g_assert_cmpfloat_with_epsilon(flex_request->worst_cost, usual_request->worst_cost, 1e-6);
    g_assert_cmpfloat(request_timeout(flex_request), ==, 1500);
    g_assert_cmpstr(flex_request->hash, ==, usual_request->hash);
}

static void test_description(void)
{
    g_autoptr(Model) model = model_at(HAIKU, NULL, "{'schema': false}");
    Query query = move_query;

    query.language = LANGUAGE_JAPANESE;
    g_autoptr(Request) request = request_new(model, &query);
    g_autofree char *text = request_describe(request);

    assert_contains(text, "to: https://api.anthropic.com/v1/messages\n");
    assert_contains(text, "--- system ---\nYou play Othello.\n\n次の形の JSON");
    assert_contains(text, "--- user ---\nBlack to move.\n\nWhich move is best?\n選択肢:\n"
                          "- \"f5\"\n- \"d3\": quiet\n- \"c4\"\n");
}

static Headers read_headers(const char *text)
{
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    Headers headers = {0};

    for (char **line = lines; *line != NULL; line++) {
        headers_add_line(&headers, *line, strlen(*line));
    }
    return headers;
}

static void test_binding_limit(void)
{
    Headers headers = read_headers("anthropic-ratelimit-input-tokens-remaining: 9000\n"
                                   "anthropic-ratelimit-output-tokens-remaining: 2000");
    TokenCounts terse = {.input = 1000, .output = 20};
    TokenCounts thoughtful = {.input = 1000, .output = 500};

    g_assert_cmpfloat(headers_tokens_left(&headers, &terse).remaining, ==, 9000);
    g_assert_cmpfloat(headers_tokens_left(&headers, &thoughtful).remaining, ==, 4000);
}

static void test_headers(void)
{
    Headers tokens = read_headers("x-ratelimit-remaining-tokens: 149984\r\n"
                                  "X-RateLimit-Reset-Tokens: 6m0.5s\r\n"
                                  "anthropic-ratelimit-output-tokens-remaining: 7");

    g_assert_true(tokens.tokens.known && !tokens.requests.known);
    g_assert_cmpfloat(tokens.tokens.remaining, ==, 149984);
    g_assert_cmpfloat(tokens.tokens.reset_seconds, ==, 360.5);
    g_assert_cmpfloat(read_headers("retry-after-ms: 250\nRetry-After: 1").retry_after, ==, 0.25);
    g_assert_cmpfloat(read_headers("Retry-After: 20\r").retry_after, ==, 20);
    g_assert_cmpfloat(read_headers("Retry-After: -5").retry_after, ==, 0);
    g_assert_cmpfloat(read_headers("Retry-After: nan").retry_after, ==, 0);
    g_assert_cmpfloat(read_headers("Retry-After: Sun, 06 Nov 1994 08:49:37 GMT").retry_after, ==,
                      0);
    g_assert_cmpfloat(read_headers("Retry-After: Fri, 31 Dec 2999 23:59:59 GMT").retry_after, >,
                      1e6);
    g_assert_cmpint(read_headers("x-should-retry: false").should_retry, ==, RETRY_NO);
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    forget_services();
    add_test_rows("/model/refuses", refusals, test_refuses);
    add_test_rows("/model/readiness", readiness, test_readiness);
    add_test_rows("/model/change", changes, test_change);
    add_test_rows("/model/body", bodies, test_body);
    g_test_add_func("/model/listed-prices", test_every_listed_price_loads);
    g_test_add_func("/model/accounts", test_accounts);
    g_test_add_func("/model/settings-read-back", test_written_settings_read_back);
    g_test_add_func("/model/description", test_description);
    g_test_add_func("/model/cached-system", test_a_long_system_text_is_cached_alone);
    g_test_add_func("/model/flex", test_flex_is_planned_at_half_and_reserved_in_full);
    g_test_add_func("/model/headers", test_headers);
    g_test_add_func("/model/binding-limit", test_binding_limit);
    return g_test_run();
}
