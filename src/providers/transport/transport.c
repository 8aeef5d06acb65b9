#include "providers/transport/transport.h"

#include <math.h>
#include <string.h>
#include <sys/resource.h>

#include "providers/endpoint.h"
#include "providers/model.h"
#include "providers/reply.h"
#include "providers/transport/claude_program.h"
#include "providers/transport/engine_pool.h"
#include "providers/transport/failure.h"
#include "providers/transport/http.h"
#include "providers/transport/inbox.h"
#include "providers/transport/keys.h"
#include "providers/transport/ollama.h"
#include "providers/transport/program.h"

enum {
    MOST_QUOTED = 400, /* characters of a service's words */
    /* A shorter key is a placeholder such as "x", which a good reply may hold by chance. */
    SHORTEST_SECRET = 8,
    MOST_OPEN_FILES = 1 << 17,
    SPARE_FILES = 64, /* for all but connections */
};

struct Transport {
    Http *http; /* made on first use */
    EnginePool *pool;
    GQueue flights;
    int capacity;
};

typedef struct {
    GList link;
    Transport *transport;
    const Request *request;
    char *key;
    Child *child;
    AttemptDone done;
    void *context;
} Flight;

static void raise_file_limit(void)
{
    struct rlimit limit;

    if (getrlimit(RLIMIT_NOFILE, &limit) == 0 && limit.rlim_cur < MOST_OPEN_FILES) {
        limit.rlim_cur = MIN(limit.rlim_max, (rlim_t)MOST_OPEN_FILES);
        setrlimit(RLIMIT_NOFILE, &limit);
    }
}

Transport *transport_new(void)
{
    Transport *transport = g_new0(Transport, 1);
    struct rlimit files = {};

    raise_file_limit();
    getrlimit(RLIMIT_NOFILE, &files);
    transport->capacity =
        (int)CLAMP(files.rlim_cur, SPARE_FILES + 1, MOST_OPEN_FILES) - SPARE_FILES;
    transport->pool = engine_pool_new();
    return transport;
}

int transport_capacity(const Transport *transport)
{
    return transport->capacity;
}

static void flight_free(Flight *flight)
{
    g_queue_unlink(&flight->transport->flights, &flight->link);
    g_free(flight->key);
    g_free(flight);
}

/* JSON can spell a key with escapes, which writing it out afresh undoes. */
static void redact_body(GString *text, const char *key)
{
    if (key != NULL && (strstr(text->str, "\\u00") != NULL || strstr(text->str, "\\/") != NULL)) {
        g_autoptr(json_t) body = reply_parse(text->str);
        g_autofree char *plain = body != NULL ? json_to_line(body) : NULL;

        if (plain != NULL && strstr(plain, key) != NULL) {
            g_string_assign(text, plain);
        }
    }
    keys_redact(text, key);
}

/* One line. The key goes before the words are shortened, which could leave half of it. */
static char *describe_failure(const Flight *flight, const Failure *failure, const char *request_id)
{
    g_autoptr(GString) words = g_string_new(g_strstrip(failure->words));
    g_autoptr(GString) line = g_string_new(NULL);

    keys_redact(words, flight->key);
    if (g_utf8_strlen(words->str, -1) > MOST_QUOTED) {
        g_string_truncate(words, g_utf8_offset_to_pointer(words->str, MOST_QUOTED) - words->str);
        g_string_append(words, "...");
    }
    if (*request_id != '\0' && (flight->key == NULL || strstr(request_id, flight->key) == NULL)) {
        g_string_append_printf(words, " (request %s)", request_id);
    }
    g_string_printf(line, "%s: %s%s%s", flight->request->model->endpoint.origin, failure->cause,
                    words->len > 0 ? ": " : "", g_strdelimit(words->str, "\r\n\t", ' '));
    if (failure->cure != NULL) {
        if (g_str_has_suffix(line->str, ".") && !g_str_has_suffix(line->str, "..")) {
            g_string_truncate(line, line->len - 1);
        }
        g_string_append_printf(line, "; %s", failure->cure);
    }
    return g_utf8_make_valid(line->str, -1);
}

/* The tier that a reply names may differ from the one that was asked for. */
static Tier billed_tier(const Model *model, const Receipt *receipt)
{
    if (receipt->tier == NULL) {
        return model->settings.service_tier;
    }
    if (g_str_equal(receipt->tier, "flex")) {
        return TIER_FLEX;
    }
    return g_str_equal(receipt->tier, "priority") || g_str_equal(receipt->tier, "fast")
               ? TIER_PRIORITY
               : TIER_STANDARD;
}

static void settle_cost(const Model *model, const Receipt *receipt, bool may_be_billed,
                        Attempt *attempt)
{
    attempt->cost_known =
        !isnan(receipt->cost) || receipt->has_usage || !may_be_billed || model_is_free(model);
    if (!isnan(receipt->cost)) {
        attempt->cost = receipt->cost;
    } else if (receipt->has_usage && may_be_billed) {
        attempt->cost = price_of(&model->price, &receipt->tokens, receipt->cache_written) *
                        price_tier_factor(&model->price, billed_tier(model, receipt));
    }
}

/* These two fill in the attempt's result and cost, and return its problem or NULL. */
static char *read_failure(const Flight *flight, const Exchange *exchange, const Receipt *receipt,
                          Failure failure, Attempt *attempt)
{
    const Model *model = flight->request->model;
    char *problem = describe_failure(flight, &failure, exchange->headers.request_id);
    bool is_waived = receipt->is_hollow && model_has(model, TRAIT_ROUTER);

    attempt->result = failure.result;
    attempt->retry_after = fmax(attempt->retry_after, failure.retry_after);
    settle_cost(model, receipt, failure.may_be_billed && !is_waived, attempt);
    g_free(failure.cause);
    g_free(failure.words);
    g_free(failure.cure);
    return problem;
}

static char *read_reply(const Request *request, const Receipt *receipt, Attempt *attempt)
{
    char *loss = ollama_describe_loss(request, receipt);

    settle_cost(request->model, receipt, true, attempt);
    if (loss != NULL) {
        attempt->result = ATTEMPT_FATAL;
        return loss;
    }
    if (receipt->status != REPLY_CUT_OFF) {
        return NULL;
    }
    attempt->result = ATTEMPT_CUT_OFF;
    return g_strdup_printf("the reply was cut off at %d tokens; raise max_tokens, or count such "
                           "replies as invalid with on_cut_off: invalid",
                           request->cap);
}

/* Replaces the body and its text if the reply came in another form than the usual one. */
static bool unwrap(const Wire *wire, json_t **body, GString *text)
{
    json_t *inner = wire->unwrap != NULL ? wire->unwrap(*body) : NULL;
    g_autofree char *line = inner != NULL ? json_to_line(inner) : NULL;

    if (inner != NULL) {
        g_string_assign(text, line);
        json_decref(*body);
        *body = inner;
    }
    return inner != NULL;
}

/* Reports warn of a player that met several versions, and so of one that met several providers. */
static char *name_version(const Receipt *receipt)
{
    return receipt->version != NULL && receipt->provider != NULL
               ? g_strdup_printf("%s via %s", receipt->version, receipt->provider)
               : g_strdup(receipt->version);
}

static void on_exchange(const Exchange *exchange, void *context)
{
    Flight *flight = context;
    const Model *model = flight->request->model;
    const Headers *headers = &exchange->headers;
    g_autofree char *valid = g_utf8_make_valid(exchange->body->str, (gssize)exchange->body->len);
    g_autoptr(GString) text = g_string_new(valid);
    bool is_secret = flight->key != NULL && strlen(flight->key) >= SHORTEST_SECRET;

    redact_body(text, is_secret ? flight->key : NULL);
    g_autoptr(json_t) body = reply_parse(text->str);
    bool succeeded = exchange->end == EXCHANGE_COMPLETE &&
                     (unwrap(model->service->wire, &body, text) || flight->child != NULL ||
                      exchange->status / 100 == 2);
    Receipt receipt = reply_inspect(model, succeeded ? body : NULL);
    g_autofree char *version = name_version(&receipt);
    g_autofree char *problem = NULL;
    Attempt attempt = {
        .status = exchange->status,
        .version = version,
        .tokens = receipt.tokens,
        .seconds = isnan(receipt.seconds) ? exchange->seconds : receipt.seconds,
        .retry_after = headers->retry_after,
        .requests_left = headers->requests,
        .tokens_left = headers_tokens_left(headers, &receipt.tokens),
    };

    if (receipt.failure != NULL) {
        const char *flaw = succeeded ? receipt.failure : NULL;

        problem = read_failure(flight, exchange, &receipt,
                               failure_classify(model, exchange, text->str, body, flaw), &attempt);
        redact_body(text, is_secret ? NULL : flight->key);
    } else {
        problem = read_reply(flight->request, &receipt, &attempt);
    }
    attempt.reply = text->str;
    attempt.problem = problem;
    flight->done(&attempt, flight->context);
    flight_free(flight);
}

static void on_program_exit(const Exchange *exchange, void *context)
{
    Flight *flight = context;

    program_report(flight->request, exchange, flight->done, flight->context);
    flight_free(flight);
}

static void post(Flight *flight)
{
    const Model *model = flight->request->model;
    const Wire *wire = model->service->wire;
    g_autofree char *key_line = g_strconcat(wire->key_header, flight->key, NULL);
    const char *headers[5] = {"Content-Type: application/json", "Accept: application/json"};
    int count = 2;

    if (flight->key != NULL) {
        headers[count++] = key_line;
    }
    headers[count] = wire->fixed_header;
    if (flight->transport->http == NULL) {
        flight->transport->http = http_new();
    }
    http_post(flight->transport->http,
              &(HttpPost){model->endpoint.url, headers, flight->request->body,
                          request_timeout(flight->request), model->endpoint.is_loopback,
                          wire->stream},
              on_exchange, flight);
}

void transport_send(Transport *transport, const Request *request, AttemptDone done, void *context)
{
    const Program *program = request->model->program;

    if (model_is_human(request->model)) {
        inbox_ask(request, done, context);
        return;
    }
    if (program != NULL && program->dialect != NULL) {
        engine_pool_ask(transport->pool, request, done, context);
        return;
    }
    Flight *flight = g_new(Flight, 1);

    *flight = (Flight){.link.data = flight,
                       .transport = transport,
                       .request = request,
                       .key = endpoint_key(&request->model->endpoint),
                       .done = done,
                       .context = context};
    g_queue_push_tail_link(&transport->flights, &flight->link);
    if (model_has(request->model, TRAIT_HTTP)) {
        post(flight);
    } else if (program != NULL) {
        flight->child = program_start(request, on_program_exit, flight);
    } else {
        flight->child = claude_program_start(request, flight->key, on_exchange, flight);
    }
}

void transport_free(Transport *transport)
{
    if (transport == NULL) {
        return;
    }
    g_clear_pointer(&transport->http, http_free);
    while (transport->flights.head != NULL) {
        Flight *flight = transport->flights.head->data;

        g_clear_pointer(&flight->child, child_abandon);
        flight_free(flight);
    }
    inbox_withdraw();
    engine_pool_free(transport->pool);
    g_free(transport);
}
