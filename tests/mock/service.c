#include "mock/service.h"

#include <string.h>

#include "base/random.h"
#include "mock/format.h"

typedef struct {
    MockService *service;
    const MockFormat *format;
    MockResponse *response;
} Turn;

static int or_default(int setting, int fallback)
{
    return setting != 0 ? setting : fallback;
}

/* Takes `value`. */
static void add_header(const Turn *turn, const char *name, char *value)
{
    g_ptr_array_add(turn->response->headers, g_strdup(name));
    g_ptr_array_add(turn->response->headers, value);
}

static void send_text(const Turn *turn, int status, const char *text)
{
    turn->response->status = status;
    turn->response->body = g_strdup(text);
}

/* Takes `body`. */
static void send_json(const Turn *turn, int status, json_t *body)
{
    turn->response->status = status;
    turn->response->body = json_to_line(body);
    json_decref(body);
}

static void send_error(const Turn *turn, int status, const char *message)
{
    send_json(turn, status, turn->format->error(&(MockError){status, NULL, message}));
}

static void send_busy(const Turn *turn, int status, int wait_ms)
{
    send_error(turn, status, "Too many requests.");
    add_header(turn, "retry-after-ms", g_strdup_printf("%d", wait_ms));
    add_header(turn, "Retry-After", g_strdup_printf("%d", (wait_ms + 999) / 1000));
}

static const MockFormat *format_at(const char *path)
{
    static const MockFormat *const formats[] = {&mock_gemini,    &mock_openrouter, &mock_openai,
                                                &mock_anthropic, &mock_typesafe,   &mock_decisions};

    for (size_t i = 0; i < G_N_ELEMENTS(formats); i++) {
        if (g_str_has_suffix(path, formats[i]->path)) {
            return formats[i];
        }
    }
    return NULL;
}

static const char *key_of(const MockPost *post, const MockFormat *format)
{
    const char *bearer = post->header(post->context, "Authorization");

    if (bearer != NULL && g_str_has_prefix(bearer, "Bearer ")) {
        return bearer + strlen("Bearer ");
    }
    return format == &mock_anthropic ? post->header(post->context, "x-api-key") : NULL;
}

/* False once it has sent the refusal. */
static bool accept_post(const Turn *turn, const MockPost *post, MockRequest *request)
{
    const MockFormat *format = turn->format;
    const char *type = post->header(post->context, "Content-Type");
    const char *flaw = "The body must be a JSON object that names a model";

    if (post->header(post->context, "User-Agent") == NULL) {
        send_text(turn, 403, "error code: 1010");
    } else if (type == NULL || !g_str_has_prefix(type, "application/json")) {
        send_error(turn, 415, "The body must be application/json");
    } else if (format->needed_header != NULL &&
               post->header(post->context, format->needed_header) == NULL) {
        send_error(turn, 400, "A required header is missing");
    } else if (request->call.model == NULL ||
               (flaw = format->read(request->call.body, request)) != NULL) {
        send_error(turn, format->malformed_status, flaw);
    }
    return turn->response->status == 0;
}

static void add_limit_headers(const Turn *turn, int limit, int left, int wait_ms)
{
    if (turn->format == &mock_anthropic) {
        g_autoptr(GDateTime) now = g_date_time_new_now_utc();
        g_autoptr(GDateTime) reset = g_date_time_add(now, wait_ms * G_TIME_SPAN_MILLISECOND);

        add_header(turn, "anthropic-ratelimit-requests-limit", g_strdup_printf("%d", limit));
        add_header(turn, "anthropic-ratelimit-requests-remaining", g_strdup_printf("%d", left));
        add_header(turn, "anthropic-ratelimit-requests-reset", g_date_time_format_iso8601(reset));
    } else if (turn->format != &mock_typesafe) {
        add_header(turn, "x-ratelimit-limit-requests", g_strdup_printf("%d", limit));
        add_header(turn, "x-ratelimit-remaining-requests", g_strdup_printf("%d", left));
        add_header(turn, "x-ratelimit-reset-requests", g_strdup_printf("%dms", wait_ms));
    }
}

/* False once it has sent the refusal. */
static bool pass_rate_limit(const Turn *turn)
{
    MockService *service = turn->service;
    int limit = service->settings.rate_limit;
    gint64 now = g_get_monotonic_time();

    if (limit == 0) {
        return true;
    }
    if (now >= service->window_end) {
        service->window_end = now + or_default(service->settings.rate_window_ms, 1000) * 1000L;
        service->window_calls = 0;
    }
    int left = limit - ++service->window_calls;
    int wait_ms = (int)((service->window_end - now + 999) / 1000);

    add_limit_headers(turn, limit, MAX(left, 0), wait_ms);
    if (left < 0) {
        service->counters.rate_limited++;
        send_busy(turn, 429, wait_ms);
    }
    return left >= 0;
}

static MockAct choose_act(const MockService *service, const MockRequest *request)
{
    const MockSettings *settings = &service->settings;
    const double shares[] = {settings->illegal_share, settings->unreadable_share,
                             settings->refused_share, settings->cut_off_share};
    Rng per_call = rng_new(seed_mix(settings->seed, request->call.number));
    Rng per_question = rng_new(seed_mix(request->hash, 1));
    double draw = rng_real(&per_question);

    if (settings->key != NULL && g_strcmp0(settings->key, request->call.key) != 0) {
        return MOCK_BAD_KEY;
    }
    if (settings->credit_calls > 0 && service->billed >= settings->credit_calls) {
        return MOCK_NO_CREDIT;
    }
    if (rng_real(&per_call) < settings->fault_share) {
        return MOCK_STATUS_408 + rng_below(&per_call, MOCK_HANG - MOCK_STATUS_408 + 1);
    }
    if (request->cap > 0 && request->cap < request->output_tokens) {
        return MOCK_CUT_OFF;
    }
    for (size_t i = 0; i < G_N_ELEMENTS(shares); i++) {
        draw -= shares[i];
        if (draw < 0) {
            return MOCK_ILLEGAL + i;
        }
    }
    return MOCK_ANSWER;
}

static void send_no_credit(const Turn *turn, int number)
{
    const MockError *ways = turn->format->no_credit;
    int count = 1;

    while (ways[count].status != 0) {
        count++;
    }
    send_json(turn, ways[number % count].status, turn->format->error(&ways[number % count]));
}

/* False if the act is not one of those that are refused before the model runs. */
static bool send_unbilled(const Turn *turn, const MockCall *call)
{
    static const int plain[] = {[MOCK_STATUS_408] = 408,
                                [MOCK_STATUS_500] = 500,
                                [MOCK_STATUS_503] = 503,
                                [MOCK_STATUS_529] = 529,
                                [MOCK_CUT_OFF] = 0};

    if (plain[call->act] != 0) {
        send_error(turn, plain[call->act], "Something went wrong.");
    } else if (call->act == MOCK_STATUS_429 || call->act == MOCK_BUSY_402) {
        send_busy(turn, call->act == MOCK_BUSY_402 && turn->format == &mock_openrouter ? 402 : 429,
                  or_default(turn->service->settings.retry_after_ms, 10));
    } else if (call->act == MOCK_NO_CREDIT) {
        send_no_credit(turn, call->number);
    } else if (call->act == MOCK_BAD_KEY) {
        g_autofree char *message = g_strconcat("Incorrect API key provided: ", call->key, NULL);

        send_error(turn, 401, message);
    } else if (call->act == MOCK_REDIRECT) {
        send_text(turn, 307, "");
        add_header(turn, "Location", g_strconcat("/moved", turn->format->path, NULL));
    }
    return turn->response->status != 0;
}

static void send_answer(const Turn *turn, const MockRequest *request)
{
    json_t *reply = turn->format->answer(request);

    if (!json_is_true(json_object_get(request->call.body, "stream"))) {
        send_json(turn, 200, reply);
        return;
    }
    g_autoptr(GString) events = g_string_new(NULL);

    turn->format->events(reply, request->call.body, events);
    send_text(turn, 200, events->str);
    turn->response->is_stream = true;
    json_decref(reply);
}

/* What multiplies the prices in the settings. */
static double price_factor(const Turn *turn, const MockCall *call)
{
    if (turn->format == &mock_openrouter &&
        (call->act == MOCK_STATUS_504 || call->act == MOCK_ERROR_IN_200)) {
        return 0;
    }
    return g_strcmp0(text_at(call->body, "service_tier"), "flex") == 0 ? 0.5 : 1;
}

static void send_billed(const Turn *turn, MockRequest *request)
{
    MockService *service = turn->service;
    const MockSettings *settings = &service->settings;
    MockAct act = request->call.act;

    if (request->cap > 0 && (act == MOCK_CUT_OFF || request->output_tokens > request->cap)) {
        request->output_tokens = request->cap;
    }
    service->billed++;
    service->counters.dollars += (request->input_tokens * settings->input_price +
                                  request->output_tokens * settings->output_price) /
                                 1e6 * price_factor(turn, &request->call);
    if (act == MOCK_HANG) {
        turn->response->delay_ms = or_default(settings->hang_ms, 1000);
    } else if (act == MOCK_STATUS_502) {
        send_text(turn, 502, "<html><h1>Bad gateway</h1></html>");
    } else if (act == MOCK_STATUS_504) {
        send_error(turn, 504, "The request timed out.");
    } else if (act == MOCK_GARBAGE_200) {
        send_text(turn, 200, "\xff\xfe{\"choi");
    } else if (act == MOCK_ERROR_IN_200 && request->call.number % 2 == 1) {
        send_json(turn, 200, turn->format->error(&(MockError){502, NULL, "The vendor failed."}));
    } else {
        send_answer(turn, request);
        turn->response->cut = act == MOCK_CUT;
    }
}

static void count(MockService *service, const MockRequest *request)
{
    MockCounters *counters = &service->counters;
    MockAct act = request->call.act;

    if (act >= MOCK_STATUS_408 && act <= MOCK_HANG) {
        counters->faults++;
    } else if (act >= MOCK_NO_CREDIT && act <= MOCK_REDIRECT) {
        counters->rejected++;
    } else if (act != MOCK_CUT_OFF) {
        counters->answered++;
        counters->repeated += !g_hash_table_add(service->answered, GSIZE_TO_POINTER(request->hash));
    }
}

static void answer(const Turn *turn, MockRequest *request)
{
    const MockSettings *settings = &turn->service->settings;
    MockCall *call = &request->call;
    bool is_newer = settings->new_version_call > 0 && call->number >= settings->new_version_call;
    g_autofree char *version = g_strconcat(call->model, is_newer ? "-2" : "", NULL);

    request->version = version;
    request->output_tokens = or_default(settings->output_tokens, 40);
    mock_request_add_text(request, call->model);
    mock_request_decide(request);
    call->act = choose_act(turn->service, request);
    if (settings->script != NULL) {
        settings->script(call, settings->context);
    }
    if (call->status != 0) {
        send_text(turn, call->status, call->raw);
        return;
    }
    count(turn->service, request);
    if (!send_unbilled(turn, call)) {
        turn->response->delay_ms = settings->delay_ms;
        send_billed(turn, request);
    }
}

void mock_service_respond(MockService *service, const MockPost *post, MockResponse *response)
{
    Turn turn = {service, format_at(post->path), response};
    g_autoptr(json_t) body = json_loads(post->body, JSON_REJECT_DUPLICATES, NULL);
    g_auto(MockRequest) request;

    mock_request_init(&request);
    request.call = (MockCall){.number = service->counters.calls++,
                              .model = text_at(body, "model"),
                              .key = key_of(post, turn.format),
                              .body = body};
    if (turn.format == NULL) {
        send_text(&turn, 404, "Not found");
    }
    if (turn.format == NULL || !accept_post(&turn, post, &request)) {
        service->counters.rejected++;
    } else if (pass_rate_limit(&turn)) {
        answer(&turn, &request);
    }
}
