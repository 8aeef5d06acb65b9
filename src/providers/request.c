#include "providers/request.h"

#include "providers/service.h"
#include "providers/wire/fields.h"

enum {
    BYTES_PER_TOKEN = 3, /* between English prose and boards or Japanese */
    /* Tokens that a service adds to ours: its chat template and its words about the schema. */
    SERVICE_TOKENS = 512,
    PROGRAM_TOKENS = 2048,
    STORED_SCRIPT_LINES = 2,
};

/* No token is shorter than a byte. */
static double worst_cost(const Model *model, int body_bytes, int cap)
{
    double cost = 0;

    if (!model_has(model, TRAIT_CHAT)) {
        /* There is no cap, but a reply only names each option again, with a number. */
        return price_at_worst(&model->price, body_bytes + SERVICE_TOKENS, 2 * body_bytes);
    }
    if (model_has(model, TRAIT_HTTP)) {
        /* A call may be moved out of the flex tier, and the account may choose the dearest. */
        Tier tier = model->settings.service_tier;

        return price_at_worst(&model->price, body_bytes + SERVICE_TOKENS, cap) *
               fmax(1, price_tier_factor(&model->price, tier == TIER_AUTO ? TIER_PRIORITY : tier));
    }
    for (int turn = 0; turn < CLAUDE_MOST_TURNS; turn++) {
        cost += price_at_worst(&model->price, body_bytes + PROGRAM_TOKENS + turn * cap, cap);
    }
    return cost;
}

/* A guess, which a pilot run improves on. */
static int likely_output(const Model *model, const Query *query)
{
    enum { PER_ANSWER = 12, PER_REASON = 40 };
    static const int thinking[] = {[EFFORT_MINIMAL] = 30, [EFFORT_LOW] = 150,
                                   [EFFORT_MEDIUM] = 450, [EFFORT_HIGH] = 1200,
                                   [EFFORT_XHIGH] = 3000, [EFFORT_MAX] = 3000};
    int tokens = PER_ANSWER * query->question_count;

    if (!model_has(model, TRAIT_CHAT)) {
        return tokens;
    }
    tokens += thinking[model_effort(model)];
    return MIN(tokens + (query->reason ? PER_REASON : 0), model->settings.max_tokens);
}

static void hash_question(const Model *model, const char *body, char *hash)
{
    g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_MD5);

    g_checksum_update(checksum, (const guchar *)model->name, -1);
    g_checksum_update(checksum, (const guchar *)body, -1);
    g_strlcpy(hash, g_checksum_get_string(checksum), REQUEST_HASH_SIZE);
}

static void complete_body(Request *request, json_t *body, int cap)
{
    const Model *model = request->model;

    if (model->service->wire->write_delivery != NULL) {
        model->service->wire->write_delivery(model, cap, body);
    }
    g_free(request->body);
    request->body = json_to_line(body);
    request->cap = cap;
    request->worst_cost = worst_cost(model, (int)strlen(request->body), cap);
}

Request *request_new(const Model *model, const Query *query)
{
    Request *request = g_new0(Request, 1);
    g_autoptr(json_t) body = json_pack("{ss}", "model", model->id);

    model->service->wire->write(model, query, body);
    g_autofree char *question = json_to_line(body);

    request->model = model;
    request->input_tokens = (int)strlen(question) / BYTES_PER_TOKEN;
    request->output_tokens = likely_output(model, query);
    question[strlen(question) - 1] = '\0'; /* stored hashes leave the closing brace out */
    hash_question(model, question, request->hash);
    complete_body(request, body, model_has(model, TRAIT_CHAT) ? model->settings.max_tokens : 0);
    return request;
}

void request_set_cap(Request *request, int cap)
{
    g_autoptr(json_t) body = json_loads(request->body, JSON_ALLOW_NUL, NULL);

    complete_body(request, body, cap);
}

double request_timeout(const Request *request)
{
    const ModelSettings *settings = &request->model->settings;

    return settings->timeout + seconds_to_write(MAX(request->cap - settings->max_tokens, 0));
}

Request *request_new_line(const Model *model, const json_t *line)
{
    Request *request = g_new0(Request, 1);

    request->model = model;
    request->body = json_to_line(line);
    hash_question(model, request->body, request->hash);
    return request;
}

Request *request_new_script(const Model *model, int seat, const char *script)
{
    const char *text = script != NULL ? script : "";
    const char *last = text + strlen(text);
    g_autoptr(json_t) body = json_object();

    for (int ends = 0; last > text && (ends += last[-1] == '\n') <= STORED_SCRIPT_LINES;) {
        last--;
    }
    json_object_set_new(body, "earlier_bytes", json_integer(last - text));
    json_object_set_new(body, "input", json_string(last));

    Request *request = g_new(Request, 1);
    *request = (Request){model, json_to_line(body), g_strdup(script), .seat = seat};
    hash_question(model, text, request->hash);
    return request;
}

void request_free(Request *request)
{
    if (request != NULL) {
        g_free(request->body);
        g_free(request->script);
        g_free(request);
    }
}

static void add_section(json_t *sections, const char *title, const json_t *value)
{
    const char *text = json_is_string(value) ? json_string_value(value)
                                             : field_text(json_array_get(value, 0), "text");
    g_autofree char *indented = text == NULL ? json_to_indented(value) : NULL;

    json_array_append_new(
        sections, json_pack("[ss]", title != NULL ? title : "", text != NULL ? text : indented));
}

json_t *request_sections(const Request *request)
{
    static const char *const long_parts[] = {"system", "prompt",    "input",
                                             "state",  "questions", NULL};
    const Model *model = request->model;
    g_autoptr(json_t) body = request->script != NULL ? json_pack("{ss}", "input", request->script)
                                                     : json_loads(request->body, 0, NULL);
    g_autoptr(GString) out = g_string_new(NULL);
    json_t *sections = json_array();
    const char *key;
    json_t *value;

    g_string_append_printf(out, "to: %s\n",
                           model->endpoint.url != NULL ? model->endpoint.url
                                                       : model->endpoint.origin);
    json_object_foreach (body, key, value) {
        if (g_str_equal(key, "messages")) {
            size_t index;
            const json_t *message;

            json_array_foreach (value, index, message) {
                add_section(sections, field_text(message, "role"),
                            json_object_get(message, "content"));
            }
        } else if (g_strv_contains(long_parts, key)) {
            add_section(sections, key, value);
        } else {
            g_autofree char *line = json_to_line(value);

            g_string_append_printf(out, "%s: %s\n", key, line);
        }
    }
    json_array_insert_new(sections, 0, json_pack("[so]", "settings", json_from_text(out->str)));
    return sections;
}

char *request_describe(const Request *request)
{
    g_autoptr(json_t) sections = request_sections(request);
    GString *out = g_string_new(NULL);
    const json_t *section;
    size_t index;

    json_array_foreach (sections, index, section) {
        const char *title = json_string_value(json_array_get(section, 0));
        const char *text = json_string_value(json_array_get(section, 1));

        if (index == 0) {
            g_string_append(out, text);
        } else {
            g_string_append_printf(out, "\n--- %s ---\n%s\n", title, text);
        }
    }
    return g_string_free(out, FALSE);
}
