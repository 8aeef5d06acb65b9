#include "providers/transport/openrouter.h"

#include "base/error.h"
#include "providers/endpoint.h"
#include "providers/transport/http.h"
#include "providers/wire/fields.h"

enum { LOOK_UP_TIMEOUT = 30 };

/* OpenRouter gives dollars per token, in a string. NAN if there is none. */
static double per_million(const json_t *endpoint, const char *key)
{
    const char *text = field_text(json_object_get(endpoint, "pricing"), key);

    return text != NULL && g_ascii_isdigit(*text) ? g_ascii_strtod(text, NULL) * 1e6 : NAN;
}

static bool takes(const json_t *endpoint, const char *parameter)
{
    return json_object_get(endpoint, "supported_parameters") == NULL ||
           field_lists(endpoint, "supported_parameters", parameter);
}

static bool suits(const json_t *endpoint, const ModelSettings *settings)
{
    const char *tier = field_text(endpoint, "service_tier");
    double most_output = field_number(endpoint, "max_completion_tokens", FIELD_MOST);

    return json_number_value(json_object_get(endpoint, "status")) >= 0 &&
           (tier == NULL || g_str_equal(tier, tier_names[settings->service_tier])) &&
           !(most_output < settings->max_tokens) &&
           (!settings->schema || takes(endpoint, "structured_outputs")) &&
           (isnan(settings->temperature) || takes(endpoint, "temperature")) &&
           (settings->effort == EFFORT_DEFAULT || takes(endpoint, "reasoning") ||
            takes(endpoint, "reasoning_effort"));
}

/* A tag is a provider's name, and perhaps a variant after a slash: "deepinfra/fp8". */
static bool is_named(const char *tag, const char *provider)
{
    size_t length = strlen(provider);

    return g_ascii_strncasecmp(tag, provider, length) == 0 &&
           (tag[length] == '\0' || tag[length] == '/');
}

static bool set_price(Model *model, const json_t *endpoint, GError **error)
{
    g_autoptr(json_t) price = json_pack(
        "{sf sf so* so*}", "input", per_million(endpoint, "prompt"), "output",
        fmax(per_million(endpoint, "completion"), per_million(endpoint, "internal_reasoning")),
        "cached", json_real(per_million(endpoint, "input_cache_read")), "cache_write",
        json_real(per_million(endpoint, "input_cache_write")));

    return model_set(model, "price", price, error);
}

bool openrouter_choose(Model *model, const json_t *endpoints, GError **error)
{
    const char *provider = model->settings.provider;
    g_autoptr(GString) tags = g_string_new(NULL);
    const json_t *best = NULL;
    double least = INFINITY;
    size_t index;
    const json_t *endpoint;

    json_array_foreach (endpoints, index, endpoint) {
        const char *tag = field_text(endpoint, "tag");
        double price = per_million(endpoint, "prompt") + per_million(endpoint, "completion");

        if (tag == NULL) {
            continue;
        }
        g_string_append_printf(tags, "%s%s", tags->len > 0 ? ", " : "", tag);
        if (price < least &&
            (provider != NULL ? is_named(tag, provider) : suits(endpoint, &model->settings))) {
            best = endpoint;
            least = price;
        }
    }
    if (best == NULL && provider != NULL) {
        return fail_input(error, "OpenRouter has no provider \"%s\" for %s; it lists: %s", provider,
                          model->id, tags->str);
    }
    if (best == NULL) {
        return fail_input(error,
                          "none of OpenRouter's providers for %s (%s) takes the player's settings; "
                          "try schema: false, no effort or a lower max_tokens, or name one with "
                          "provider",
                          model->id, tags->str);
    }
    model->facts.most_output = field_count(best, "max_completion_tokens");
    model->settings.provider =
        provider != NULL ? provider : g_intern_string(field_text(best, "tag"));
    return model->price_source == PRICE_GIVEN || set_price(model, best, error);
}

typedef struct {
    json_t *body;
    char *trouble; /* set when it is done, whether there is a body or not */
} EndpointList;

static void keep_list(const Exchange *exchange, void *context)
{
    EndpointList *list = context;

    list->body = json_loadb(exchange->body->str, exchange->body->len, 0, NULL);
    list->trouble = exchange->trouble != NULL ? g_strdup(exchange->trouble)
                                              : g_strdup_printf("HTTP %d", exchange->status);
}

/* The list is public, so no key goes with this. */
static EndpointList fetch_list(const Model *model)
{
    const char *chat_url = model->endpoint.url;
    int base_length = (int)(strlen(chat_url) - strlen(model->service->wire->path));
    g_autofree char *id = g_uri_escape_string(model->id, "/:~", FALSE);
    g_autofree char *url = g_strdup_printf("%.*s/models/%s/endpoints", base_length, chat_url, id);
    Http *http = http_new();
    EndpointList list = {0};

    http_post(http,
              &(HttpPost){.url = url,
                          .headers = (const char *const[]){"Accept: application/json", NULL},
                          .timeout = LOOK_UP_TIMEOUT,
                          .bypass_proxy = model->endpoint.is_loopback},
              keep_list, &list);
    while (list.trouble == NULL) {
        g_main_context_iteration(NULL, TRUE);
    }
    http_free(http);
    return list;
}

bool model_look_up(Model *model, GError **error)
{
    if (!model_has(model, TRAIT_ROUTER) || !endpoint_check_ready(model, NULL)) {
        return true;
    }
    if (model->settings.provider != NULL && model->price_source == PRICE_GIVEN) {
        return true;
    }
    EndpointList list = fetch_list(model);
    g_autoptr(json_t) body = list.body;
    g_autofree char *trouble = list.trouble;
    const json_t *endpoints = json_object_get(json_object_get(body, "data"), "endpoints");

    if (json_array_size(endpoints) > 0) {
        return openrouter_choose(model, endpoints, error);
    }
    /* A proxy may pass on calls and nothing else. Its replies still name each provider. */
    return !model->endpoint.is_vendor ||
           fail_input(error,
                      "OpenRouter lists no provider for %s (%s); check the model's name, or give "
                      "the player both provider and price",
                      model->id, trouble);
}
