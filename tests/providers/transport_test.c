/* Every HTTP service against the mock. */
#include <math.h>
#include <string.h>

#include "mock/mock.h"
#include "providers/asking.h"
#include "support/cli.h"
#include "support/files.h"

#define PAID "'price': {'input': 2, 'output': 10}"
#define KEY "sk-test/0123456789"

typedef struct {
    const char *name;
    const char *model;
    const char *path;
    bool is_chat;
} ServiceRow;

static const ServiceRow services[] = {
    {"anthropic", "anthropic/claude-haiku-5-5", "", true},
    {"openai", "openai/gpt-6-luna", "/v1", true},
    {"compatible", "openai/some-model", "/v1/", true},
    {"openrouter", "openrouter/some/model", "/api/v1", true},
    {"gemini", "gemini/gemini-3.6-flash", "/v1beta/openai", true},
    {"ollama", "ollama/smollm2:135m", "/v1/chat/completions", true},
    {"typesafe", "typesafe/jev-1.14.0", "/v1", false},
    {"decisions", "openai-decisions/gpt-6-luna", "/v1", false},
};

static const MockSettings billing = {.input_price = 2, .output_price = 10, .hang_ms = 5};

static Model *model_on(const Mock *mock, const ServiceRow *row, const char *settings)
{
    g_autofree char *url = g_strconcat(mock_url(mock), row->path, NULL);

    return model_at(row->model, url, settings);
}

static void fix_answers(MockCall *call, G_GNUC_UNUSED void *context)
{
    call->questions[0].yes = 0.9;
    call->questions[1].yes = 0.2;
    call->questions[2].choice = "d3";
    call->questions[2].confidence = 0.4;
}

static void test_round_trip(gconstpointer data)
{
    const ServiceRow *row = data;
    MockSettings settings = billing;

    settings.script = fix_answers;
    for (int constrain = 0; constrain <= row->is_chat; constrain++) {
        g_autoptr(Mock) mock = mock_start(&settings);
        g_autoptr(Model) model =
            model_on(mock, row, constrain ? "{'constrain': true, " PAID "}" : "{" PAID "}");
        g_autoptr(Attempt) attempt = attempt_once(model, &mixed_query);
        g_autoptr(Reply) reply = reply_read(model, &mixed_query, attempt->reply);

        g_assert_cmpstr(attempt->problem, ==, NULL);
        g_assert_cmpstr(attempt->version, ==, strchr(row->model, '/') + 1);
        g_assert_true(attempt->cost_known && attempt->cost > 0);
        g_assert_cmpfloat_with_epsilon(attempt->cost, mock_counters(mock).dollars, 1e-12);
        g_assert_cmpint(reply->status, ==, REPLY_ANSWERED);
        g_assert_cmpfloat(reply->answers[0].yes, ==, row->is_chat ? 1 : 0.9);
        g_assert_cmpfloat(reply->answers[1].yes, ==, row->is_chat ? 0 : 0.2);
        g_assert_cmpstr(reply->answers[2].choice, ==, "d3");
        g_assert_true(model_gives_confidence(model) != row->is_chat);
        if (!row->is_chat) {
            g_assert_cmpfloat(reply->answers[2].confidence, ==, 0.4);
            g_assert_cmpfloat(reply->answers[2].probabilities[0], ==, 0.2);
            g_assert_cmpfloat(reply->answers[2].probabilities[1], ==, 0.6);
        }
    }
}

static void force_act(MockCall *call, void *act)
{
    call->act = g_atomic_int_get((int *)act);
}

static AttemptResult expected_result(MockAct act, bool is_chat)
{
    if (act == MOCK_STATUS_429 || act == MOCK_BUSY_402) {
        return ATTEMPT_RATE_LIMITED;
    }
    if (act >= MOCK_STATUS_408 && act <= MOCK_HANG) {
        return ATTEMPT_FAULT;
    }
    if (act >= MOCK_NO_CREDIT && act <= MOCK_REDIRECT) {
        return ATTEMPT_FATAL;
    }
    return act == MOCK_CUT_OFF && is_chat ? ATTEMPT_CUT_OFF : ATTEMPT_REPLIED;
}

/* On one transport, so that faults also strike connections that are being reused. */
static void test_every_act(gconstpointer data)
{
    enum { REPEATS = 6 }; /* the most ways that a service has to say one thing */
    const ServiceRow *row = data;
    MockSettings settings = billing;
    int act = 0;

    settings.script = force_act;
    settings.context = &act;
    g_autoptr(Mock) mock = mock_start(&settings);
    g_autoptr(Model) model = model_on(mock, row, "{" PAID "}");
    g_autoptr(Request) request = request_new(model, &move_query);
    g_autoptr(Transport) transport = transport_new();

    for (int sent = 0; sent < (MOCK_CUT_OFF + 1) * REPEATS; sent++) {
        double before = mock_counters(mock).dollars;

        g_atomic_int_set(&act, sent / REPEATS);
        g_autoptr(Attempt) attempt = attempt_on(transport, request);
        double billed = mock_counters(mock).dollars - before;

        g_assert_cmpint(attempt->result, ==, expected_result(act, row->is_chat));
        g_assert_cmpint(mock_counters(mock).calls, ==, sent + 1);
        g_assert_true((attempt->problem == NULL) == (attempt->result == ATTEMPT_REPLIED));
        g_assert_cmpfloat(billed, <=, request->worst_cost);
        if (attempt->cost_known) {
            g_assert_cmpfloat_with_epsilon(attempt->cost, billed, 1e-12);
        }
        if (attempt->result == ATTEMPT_RATE_LIMITED) {
            g_assert_true(attempt->cost_known);
            g_assert_cmpfloat(attempt->retry_after, ==, 0.01);
        }
        if (act == MOCK_NO_CREDIT) {
            assert_contains(attempt->problem, "add credit");
        }
    }
}

/* libcurl, left alone, sends a request again when a connection that it reused goes dead. */
static void test_never_sends_twice(void)
{
    int act = MOCK_ANSWER;
    g_autoptr(Mock) mock =
        mock_start(&(MockSettings){.hang_ms = 1, .script = force_act, .context = &act});
    g_autoptr(Model) model = model_at("openai/m", mock_url(mock), "{" PAID "}");
    g_autoptr(Request) request = request_new(model, &move_query);
    g_autoptr(Transport) transport = transport_new();

    attempt_free(attempt_on(transport, request));
    g_atomic_int_set(&act, MOCK_HANG);
    g_autoptr(Attempt) attempt = attempt_on(transport, request);
    g_assert_cmpint(attempt->result, ==, ATTEMPT_FAULT);
    g_assert_false(attempt->cost_known);
    g_assert_cmpint(mock_counters(mock).calls, ==, 2);
}

static void test_time_out(void)
{
    g_autoptr(Mock) mock = mock_start(&(MockSettings){.delay_ms = 600000});
    g_autoptr(Model) model = model_at("openai/m", mock_url(mock), "{'timeout': 0.5, " PAID "}");
    g_autoptr(Attempt) attempt = attempt_once(model, &move_query);

    g_assert_cmpint(attempt->result, ==, ATTEMPT_FAULT);
    g_assert_false(attempt->cost_known);
    assert_contains(attempt->problem, "timeout of 0.5 s");
}

static void test_nobody_listens(void)
{
    Mock *mock = mock_start(&(MockSettings){0});
    g_autoptr(Model) model = model_at("openai/m", mock_url(mock), "{" PAID "}");

    mock_stop(mock);
    g_autoptr(Attempt) attempt = attempt_once(model, &move_query);
    g_assert_cmpint(attempt->result, ==, ATTEMPT_UNREACHABLE);
    g_assert_true(attempt->cost_known && attempt->cost == 0);
}

static void test_rate_limit(gconstpointer data)
{
    const ServiceRow *row = data;
    g_autoptr(Mock) mock = mock_start(&(MockSettings){.rate_limit = 2, .rate_window_ms = 600000});
    g_autoptr(Model) model = model_on(mock, row, NULL);

    for (int sent = 1; sent <= 3; sent++) {
        g_autoptr(Attempt) attempt = attempt_once(model, &move_query);

        g_assert_cmpint(attempt->result, ==, sent <= 2 ? ATTEMPT_REPLIED : ATTEMPT_RATE_LIMITED);
        g_assert_cmpfloat_with_epsilon(attempt->retry_after, sent <= 2 ? 0 : 600, 100);
        if (!model_reads_json(model)) {
            g_assert_true(attempt->requests_left.known);
            g_assert_cmpfloat(attempt->requests_left.remaining, ==, MAX(2 - sent, 0));
            g_assert_cmpfloat_with_epsilon(attempt->requests_left.reset_seconds, 600, 100);
        }
    }
}

static void note_key(MockCall *call, void *seen)
{
    g_string_assign(seen, call->key != NULL ? call->key : "none");
}

typedef struct {
    const char *name;
    bool url_in_file;
    const char *settings;
    const char *key;
} KeyRow;

static const KeyRow key_rows[] = {
    {"vendor-variable", false, NULL, KEY},
    {"file-gets-none", true, NULL, "none"},
    {"file-names-one", true, "{'api_key_env': 'OTHER'}", "other-key"},
    {"named-wins", false, "{'api_key_env': 'OTHER'}", "other-key"},
};

static void test_which_key(gconstpointer data)
{
    const KeyRow *row = data;
    g_autoptr(GString) seen = g_string_new(NULL);
    g_autoptr(Mock) mock = mock_start(&(MockSettings){.script = note_key, .context = seen});

    g_setenv("ANTHROPIC_API_KEY", KEY "\r\n", TRUE);
    g_setenv("ANTHROPIC_BASE_URL", mock_url(mock), TRUE);
    g_setenv("OTHER", "other-key", TRUE);
    g_autoptr(Model) model =
        model_at("anthropic/m", row->url_in_file ? mock_url(mock) : NULL, row->settings);
    attempt_free(attempt_once(model, &move_query));
    g_assert_cmpint(mock_counters(mock).answered, ==, 1);
    g_assert_cmpstr(seen->str, ==, row->key);
    forget_services();
}

typedef struct {
    const char *name;
    const char *model;
    int status;
    const char *body;
    AttemptResult result;
    double cost; /* NAN: unknown */
    const char *problem;
} RawRow;

#define CHOICES "'choices': [{'finish_reason': 'stop', 'message': {'content': 'd3'}}]"
#define CONTENT "'stop_reason': 'end_turn', 'content': [{'type': 'text', 'text': 'd3'}]"
#define OLLAMA                                                                                     \
    "'system_fingerprint': 'fp_ollama', 'usage': {'completion_tokens': 1, 'prompt_tokens': "
#define UPSTREAM "'cost_details': {'upstream_inference_cost': 0.02}"
#define HAIKU "anthropic/claude-haiku-5-5"
#define LUNA "openai/gpt-6-luna"
#define THOUSANDS "'usage': {'prompt_tokens': 1000, 'completion_tokens': 1000}"
#define GROQ_FAILED "{'error': {'code': 'json_validate_failed', 'failed_generation': "
#define DELTA(text) "data: {'choices': [{'delta': {'content': '" text "'}}]}\n\n"
#define STOP "data: {'choices': [{'delta': {}, 'finish_reason': 'stop'}]}\n\n"
#define GEMINI "gemini/gemini-3.6-flash"

static const RawRow raw_rows[] = {
    {"anthropic-cache", HAIKU, 200,
     "{" CONTENT ", 'usage': {'input_tokens': 90, 'cache_creation_input_tokens': 200, "
     "'cache_read_input_tokens': 700, 'output_tokens': 420, "
     "'output_tokens_details': {'thinking_tokens': 408}}}",
     ATTEMPT_REPLIED, (9 + 25 + 7 + 210) / 1e6, NULL},
    {"anthropic-long-prompt", HAIKU, 200,
     "{" CONTENT ", 'usage': {'input_tokens': 200000, 'output_tokens': 1000}}", ATTEMPT_REPLIED,
     5 * (0.02 + 0.0005), NULL},
    {"openai-cache", "openai/m", 200,
     "{" CHOICES ", 'usage': {'prompt_tokens': 1000, 'completion_tokens': 50, "
     "'prompt_tokens_details': {'cached_tokens': 800}, "
     "'completion_tokens_details': {'reasoning_tokens': 40}}}",
     ATTEMPT_REPLIED, (400 + 800 + 500) / 1e6, NULL},
    {"thinking-only-in-total", GEMINI, 200,
     "{" CHOICES ", 'usage': {'prompt_tokens': 100, 'completion_tokens': 10, 'total_tokens': 510}}",
     ATTEMPT_REPLIED, (150 + 410 * 7.5) / 1e6, NULL},
    {"stated-cost", "openai/m", 200,
     "{" CHOICES ", 'usage': {'prompt_tokens': 1, 'completion_tokens': 1, 'cost': 0.003}}",
     ATTEMPT_REPLIED, 0.003, NULL},
    {"own-key-at-the-vendor", "openrouter/m", 200,
     "{" CHOICES ", 'usage': {'cost': 0.001, 'is_byok': true, " UPSTREAM "}}", ATTEMPT_REPLIED,
     0.021, NULL},
    {"vendor-cost-included", "openrouter/m", 200,
     "{" CHOICES ", 'usage': {'cost': 0.02, 'is_byok': false, " UPSTREAM "}}", ATTEMPT_REPLIED,
     0.02, NULL},
    {"usage-of-zeros", "openai/m", 200,
     "{" CHOICES ", 'usage': {'prompt_tokens': 0, 'completion_tokens': 0}}", ATTEMPT_REPLIED, NAN,
     NULL},
    {"hollow", "openai/m", 200,
     "{'choices': [{'finish_reason': null, 'message': {'content': ''}}]}", ATTEMPT_FAULT, NAN,
     "empty"},
    {"silent-model", "openai/m", 200,
     "{'choices': [{'finish_reason': 'stop', 'message': {'content': ''}}]}", ATTEMPT_REPLIED, NAN,
     NULL},
    {"broken-off", "openai/m", 200,
     "{'choices': [{'finish_reason': 'insufficient_system_resource', 'message': {'content': "
     "'d'}}]}",
     ATTEMPT_FAULT, NAN, "failed while"},
    {"prompt-cut-by-ollama", "ollama/m", 200, "{" CHOICES ", " OLLAMA "4096}}", ATTEMPT_FATAL,
     8202 / 1e6, "OLLAMA_CONTEXT_LENGTH=16384"},
    {"prompt-whole-in-ollama", "ollama/m", 200, "{" CHOICES ", " OLLAMA "5000}}", ATTEMPT_REPLIED,
     10010 / 1e6, NULL},
    {"prompt-halved-by-ollama", "ollama/m", 200, "{" CHOICES ", " OLLAMA "2050}}", ATTEMPT_FATAL,
     4110 / 1e6, "OLLAMA_CONTEXT_LENGTH=16384"},
    {"context-shifted-by-ollama", "ollama/m", 200,
     "{" CHOICES ", 'system_fingerprint': 'fp_ollama', 'usage': {'prompt_tokens': 1200, "
     "'completion_tokens': 3000}}",
     ATTEMPT_FATAL, 32400 / 1e6, "while the model wrote"},
    {"billed-as-flex", LUNA, 200, "{" CHOICES ", 'service_tier': 'flex', " THOUSANDS "}",
     ATTEMPT_REPLIED, 0.0003, NULL},
    {"billed-as-priority", LUNA, 200, "{" CHOICES ", 'service_tier': 'priority', " THOUSANDS "}",
     ATTEMPT_REPLIED, 0.0012, NULL},
    {"unbilled-error", "openrouter/m", 200, "{'error': {'code': 502, 'message': 'Down'}}",
     ATTEMPT_FAULT, 0, "Down"},
    {"unbilled-hollow", "openrouter/m", 200,
     "{'choices': [{'message': {'content': ''}}], " THOUSANDS "}", ATTEMPT_FAULT, 0, "empty"},
    {"cut-off-at-groq", "groq/m", 400,
     GROQ_FAILED "'max completion tokens reached before generating a valid document'}}",
     ATTEMPT_CUT_OFF, NAN, "cut off"},
    {"off-schema-at-groq", "groq/m", 400, GROQ_FAILED "'I play d3.'}}", ATTEMPT_REPLIED, NAN, NULL},
    {"flex-full-at-groq", "groq/m", 498, "{}", ATTEMPT_RATE_LIMITED, 0, NULL},
    {"daily-quota", GEMINI, 429,
     "[{'error': {'details': [{'violations': [{'quotaId': 'RequestsPerDayPerModel'}]}]}}]",
     ATTEMPT_FATAL, 0, "daily quota"},
    {"schema-refused", "openai/m", 400,
     "{'error': {'message': 'This response_format type is unavailable now'}}", ATTEMPT_FATAL, 0,
     "schema: false"},
    {"cap-name-refused", "openai/m", 400,
     "{'error': {'message': 'Use max_completion_tokens instead.'}}", ATTEMPT_FATAL, 0,
     "max_tokens_field: max_completion_tokens"},
    {"stream-refused", "openai/m", 422, "{'detail': [{'loc': ['stream_options']}]}", ATTEMPT_FATAL,
     0, "stream: false"},
    {"stream-unfinished", "openai/m", 200, DELTA("d3"), ATTEMPT_FAULT, NAN, "was cut"},
    {"stream-without-usage", "openai/m", 200, DELTA("d3") STOP, ATTEMPT_REPLIED, NAN, NULL},
    {"stream-damaged", "openai/m", 200, DELTA("d3") "data: {'choi\n\n" STOP, ATTEMPT_FAULT, NAN,
     NULL},
    {"stream-splits-a-key", "openai/m", 200, DELTA("sk-test/01234") DELTA("56789") STOP,
     ATTEMPT_REPLIED, NAN, NULL},
    {"stream-fails-unbilled", "openrouter/m", 200,
     DELTA("d") "data: {'error': {'code': 502, 'message': 'Down'}}\n\n", ATTEMPT_FAULT, 0, "Down"},
    {"stream-overloaded", HAIKU, 200,
     "data: {'type': 'message_start', 'message': {'content': [], 'usage': {'input_tokens': 9, "
     "'output_tokens': 1}}}\n\n"
     "data: {'type': 'error', 'error': {'type': 'overloaded_error', 'message': 'Overloaded'}}\n\n",
     ATTEMPT_FAULT, NAN, "Overloaded"},
    {"no-usage", "openai/m", 200, "{" CHOICES "}", ATTEMPT_REPLIED, NAN, NULL},
    {"negative-usage", "openai/m", 200,
     "{" CHOICES ", 'usage': {'prompt_tokens': -9, 'completion_tokens': 1}}", ATTEMPT_REPLIED, NAN,
     NULL},
    {"empty", "openai/m", 200, "", ATTEMPT_FAULT, NAN, "not JSON"},
    {"no-choices", "openai/m", 200, "{'choices': []}", ATTEMPT_FAULT, NAN, "no message"},
    {"limit-inside-200", "openai/m", 200, "{'error': {'code': 429, 'message': 'Slow down'}}",
     ATTEMPT_RATE_LIMITED, NAN, "Slow down"},
    {"no-credit-inside-200", "openai/m", 200, "{'error': {'code': 402, 'message': 'Pay'}}",
     ATTEMPT_FATAL, NAN, "add credit"},
    {"quota-as-type", "openai/m", 429, "{'error': {'type': 'insufficient_quota', 'code': null}}",
     ATTEMPT_FATAL, 0, "add credit"},
    {"error-in-a-list", GEMINI, 400, "[{'error': {'code': 400, 'message': 'Unknown name'}}]",
     ATTEMPT_FATAL, 0, "HTTP 400: Unknown name; check the player"},
    {"unknown-model", HAIKU, 404, "{'error': {'message': 'model: x'}}", ATTEMPT_FATAL, 0,
     "check the model"},
    {"conflict", HAIKU, 409, "{}", ATTEMPT_FAULT, NAN, "HTTP 409"},
    {"firewall-page", "typesafe/m", 403, "<html>\n1010</html>", ATTEMPT_FATAL, 0, "<html> 1010"},
    {"list-of-details", "typesafe/m", 422, "{'detail': [{'msg': 'Field required'}]}", ATTEMPT_FATAL,
     0, "Field required"},
    {"key-echoed", "openai/m", 401, "{'error': {'message': 'Bad key " KEY "'}}", ATTEMPT_FATAL, 0,
     "Bad key [key]; check the key in SECRET"},
    {"key-escaped", "openai/m", 401, "{'error': {'message': 'sk\\u002dtest\\/0123456789'}}",
     ATTEMPT_FATAL, 0, "[key]"},
    {"key-in-a-reply", "openai/m", 200, "{" CHOICES ", 'model': '" KEY "'}", ATTEMPT_REPLIED, NAN,
     NULL},
};

static void send_raw(MockCall *call, void *context)
{
    const MockCall *raw = context;

    call->status = raw->status;
    call->raw = raw->raw;
}

static Attempt *attempt_raw(const char *name, int status, const char *body)
{
    MockCall raw = {.status = status, .raw = body};
    g_autoptr(Mock) mock = mock_start(&(MockSettings){.script = send_raw, .context = &raw});
    g_autoptr(Model) model =
        model_at(name, mock_url(mock),
                 g_str_has_suffix(name, "/m")
                     ? "{'api_key_env': 'SECRET', 'price': {'input': 2, 'output': 10, 'cached': 1}}"
                     : NULL);

    g_setenv("SECRET", KEY, TRUE);
    return attempt_once(model, &move_query);
}

static void test_raw(gconstpointer data)
{
    const RawRow *row = data;
    g_autofree char *body = quoted(row->body);
    g_autoptr(Attempt) attempt = attempt_raw(row->model, row->status, body);
    g_autofree char *kept = g_strjoin(" ", attempt->reply, attempt->version, NULL);

    g_assert_cmpint(attempt->result, ==, row->result);
    g_assert_true(attempt->cost_known == !isnan(row->cost));
    g_assert_cmpfloat_with_epsilon(attempt->cost, isnan(row->cost) ? 0 : row->cost, 1e-12);
    g_assert_null(strstr(kept, "0123456789"));
    if (row->problem != NULL) {
        assert_contains(attempt->problem, row->problem);
    }
}

static void test_long_reply(void)
{
    g_autofree char *body = g_strnfill(5 << 20, ' ');
    g_autoptr(Attempt) attempt = attempt_raw("openai/m", 200, body);

    g_assert_cmpint(attempt->result, ==, ATTEMPT_FAULT);
    assert_contains(attempt->problem, "longer than 4 MB");
}

/* Each token comes with far more bytes around it, which must not count against the limit. */
static void test_long_stream(void)
{
    g_autofree char *padding = g_strnfill(1000, ' ');
    g_autoptr(GString) events = g_string_new(NULL);

    while (events->len < 5 << 20) {
        g_string_append_printf(events, "data: {'choices': [{'delta': {'reasoning': 'hm'}}]%s}\n\n",
                               padding);
    }
    g_autofree char *body = quoted(g_string_append(events, DELTA("d3") STOP)->str);
    g_autoptr(Attempt) attempt = attempt_raw("openai/m", 200, body);

    g_assert_cmpint(attempt->result, ==, ATTEMPT_REPLIED);
    assert_contains(attempt->reply, "hmhm\",\"content\":\"d3\"");
}

static void test_wait_named_in_the_body(void)
{
    g_autofree char *body =
        quoted("[{'error': {'code': 429, 'details': [{'retryDelay': '43s'}]}}]");
    g_autoptr(Attempt) attempt = attempt_raw(GEMINI, 429, body);

    g_assert_cmpint(attempt->result, ==, ATTEMPT_RATE_LIMITED);
    g_assert_cmpfloat(attempt->retry_after, ==, 43);
}

static json_t *recording(const char *name)
{
    g_autofree char *path = shared_data(name);

    return path != NULL ? json_load_file(path, 0, NULL) : NULL;
}

static Attempt *attempt_recorded(const json_t *recorded)
{
    g_autofree char *body = json_to_line(json_object_get(recorded, "response"));

    return attempt_raw("typesafe/jev-latest",
                       (int)json_integer_value(json_object_get(recorded, "status")), body);
}

static void test_recorded_answers(void)
{
    static const QuestionOption options[] = {{"run", NULL}, {"reject", NULL}, {"ask", NULL}};
    static const Question questions[] = {{QUESTION_CHOICE, "verdict", "?", options, 3},
                                         {QUESTION_YES_NO, "irreversible", "?", NULL, 0}};
    g_autoptr(json_t) recorded = recording("apis/typesafe-choice-noul.json");

    if (recorded == NULL) {
        return;
    }
    g_autoptr(Attempt) attempt = attempt_recorded(recorded);
    g_autoptr(Model) model = model_at("typesafe/jev-latest", NULL, NULL);
    g_autoptr(Reply) reply =
        reply_read(model, &(Query){.questions = questions, .question_count = 2}, attempt->reply);

    g_assert_cmpstr(attempt->version, ==, "jev-1.13.0");
    g_assert_cmpfloat_with_epsilon(attempt->cost, 487 * 0.042e-6, 1e-15);
    g_assert_cmpint(reply->status, ==, REPLY_ANSWERED);
    g_assert_cmpstr(reply->answers[0].choice, ==, "ask");
    g_assert_cmpfloat(reply->answers[0].confidence, ==, 0.61);
    g_assert_cmpfloat(reply->answers[0].probabilities[0], ==, 0.12);
    g_assert_cmpfloat(reply->answers[0].probabilities[2], ==, 0.74);
    g_assert_cmpfloat(reply->answers[1].yes, ==, 0.65);
}

/* The real service adds about 300 tokens of its own to a request. */
static void test_recorded_overhead(void)
{
    g_autoptr(json_t) recorded = recording("apis/typesafe-score.json");

    if (recorded == NULL) {
        return;
    }
    g_autoptr(Attempt) attempt = attempt_recorded(recorded);
    g_autoptr(Model) model = model_at("typesafe/jev-latest", NULL, NULL);
    g_autoptr(Request) shorter = request_new(model, &move_query);

    g_assert_cmpint(attempt->tokens.input, ==, 375);
    g_assert_cmpfloat(attempt->cost, <, shorter->worst_cost);
}

static void test_recorded_bad_key(void)
{
    g_autoptr(json_t) recorded = recording("apis/typesafe-401.json");

    if (recorded == NULL) {
        return;
    }
    g_autoptr(Attempt) attempt = attempt_recorded(recorded);
    g_assert_cmpint(attempt->result, ==, ATTEMPT_FATAL);
    assert_contains(attempt->problem, "Cannot authenticate");
    assert_contains(attempt->problem, "api_key_env");
}

static void count_reply(const Attempt *attempt, void *count)
{
    g_assert_cmpstr(attempt->problem, ==, NULL);
    ++*(int *)count;
}

/* Some calls stay in flight throughout and are then abandoned. */
static void test_many_at_once(void)
{
    enum { HELD = 300, QUICK = 500 };
    g_autoptr(Mock) mock = mock_start(&(MockSettings){.delay_ms = 600000});
    g_autoptr(Model) model = model_at("openai/m", mock_url(mock), NULL);
    g_autoptr(Request) request = request_new(model, &move_query);
    g_autoptr(Transport) transport = transport_new();
    int replies = 0;

    for (int i = 0; i < HELD; i++) {
        transport_send(transport, request, count_reply, &replies);
    }
    while (mock_counters(mock).in_flight < HELD) {
        g_main_context_iteration(NULL, FALSE);
        g_usleep(100);
    }
    mock_configure(mock, &(MockSettings){0});
    for (int i = 0; i < QUICK; i++) {
        transport_send(transport, request, count_reply, &replies);
    }
    while (replies < QUICK) {
        g_main_context_iteration(NULL, TRUE);
    }
    g_assert_cmpint(mock_counters(mock).in_flight, ==, HELD);
    g_assert_cmpint(mock_counters(mock).repeated, ==, HELD + QUICK - 1);
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    forget_services();
    add_test_rows("/transport/round-trip", services, test_round_trip);
    add_test_rows("/transport/every-act", services, test_every_act);
    add_test_rows("/transport/rate-limit", services, test_rate_limit);
    add_test_rows("/transport/key", key_rows, test_which_key);
    add_test_rows("/transport/reply", raw_rows, test_raw);
    g_test_add_func("/transport/never-sends-twice", test_never_sends_twice);
    g_test_add_func("/transport/time-out", test_time_out);
    g_test_add_func("/transport/nobody-listens", test_nobody_listens);
    g_test_add_func("/transport/long-reply", test_long_reply);
    g_test_add_func("/transport/long-stream", test_long_stream);
    g_test_add_func("/transport/wait-in-the-body", test_wait_named_in_the_body);
    g_test_add_func("/transport/many-at-once", test_many_at_once);
    g_test_add_func("/transport/recorded/answers", test_recorded_answers);
    g_test_add_func("/transport/recorded/overhead", test_recorded_overhead);
    g_test_add_func("/transport/recorded/bad-key", test_recorded_bad_key);
    return g_test_run();
}
