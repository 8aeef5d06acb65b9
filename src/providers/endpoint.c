#include "providers/endpoint.h"

#include <gio/gio.h>
#include <string.h>

#include "base/error.h"

static const char consent_variable[] = "MAGURE_ALLOW_KEYS";

static bool is_printable_ascii(const char *text)
{
    while (g_ascii_isgraph(*text)) {
        text++;
    }
    return *text == '\0';
}

static GUri *parse_url(const char *url)
{
    g_autoptr(GUri) uri = g_uri_parse(url, G_URI_FLAGS_ENCODED, NULL);

    if (uri == NULL || !is_printable_ascii(url) || strchr(url, '\\') != NULL ||
        g_uri_get_host(uri) == NULL || *g_uri_get_host(uri) == '\0') {
        return NULL;
    }
    const char *scheme = g_uri_get_scheme(uri);
    return g_str_equal(scheme, "http") || g_str_equal(scheme, "https") ? g_steal_pointer(&uri)
                                                                       : NULL;
}

bool endpoint_check_url(const char *url, GError **error)
{
    g_autoptr(GUri) uri = parse_url(url);

    if (strstr(url, "api-version=") != NULL) {
        return fail_input(error, "a base URL may hold no query; for Azure write base_url: "
                                 "https://RESOURCE.openai.azure.com/openai/v1, which needs no "
                                 "api-version, and name the deployment as the model");
    }
    if (strpbrk(url, "@?#") != NULL) {
        return fail_input(error, "a base URL is stored with the run, so it may hold no user name, "
                                 "password or query; put the key in an environment variable and "
                                 "name that with api_key_env");
    }
    if (uri == NULL) {
        return fail_input(error, "a base URL must look like http://127.0.0.1:8080/v1 or "
                                 "https://example.com/v1");
    }
    return true;
}

bool endpoint_check_variable(const char *name, GError **error)
{
    /* A long run of letters and digits is a key pasted in place of its variable's name. */
    if (!g_regex_match_simple("^[A-Za-z_][A-Za-z0-9_]*\\z", name, 0, 0) ||
        g_regex_match_simple("[A-Za-z0-9]{24}", name, 0, 0)) {
        return fail_input(error, "api_key_env takes the name of an environment variable, such as "
                                 "MY_API_KEY, without a $; never the key itself");
    }
    return true;
}

static char *read_variable(const char *name)
{
    const char *value = name != NULL ? g_getenv(name) : NULL;
    g_autofree char *text = g_strstrip(g_strdup(value != NULL ? value : ""));

    return *text != '\0' ? g_steal_pointer(&text) : NULL;
}

static bool is_loopback(const char *host)
{
    g_autoptr(GInetAddress) address = g_inet_address_new_from_string(host);

    if (address == NULL) {
        return g_ascii_strcasecmp(host, "localhost") == 0;
    }
    return g_inet_address_get_is_loopback(address) || g_inet_address_get_is_any(address);
}

static void drop_suffix(GString *text, const char *suffix)
{
    if (g_str_has_suffix(text->str, suffix)) {
        g_string_truncate(text, text->len - strlen(suffix));
    }
}

/* Vendors disagree on whether a base URL ends in /v1, and users paste whole endpoints. */
static const char *join_path(const char *base, const char *path)
{
    g_autoptr(GString) url = g_string_new(base);

    drop_suffix(url, "/");
    drop_suffix(url, path);
    if (g_str_has_prefix(path, "/v1/")) {
        drop_suffix(url, "/v1");
    }
    return g_intern_string(g_string_append(url, path)->str);
}

static bool is_azure(const char *host)
{
    return g_str_has_suffix(host, ".openai.azure.com") ||
           g_str_has_suffix(host, ".services.ai.azure.com") ||
           g_str_has_suffix(host, ".cognitiveservices.azure.com");
}

static void locate(Endpoint *endpoint, const Service *service, const char *base)
{
    g_autoptr(GUri) uri = parse_url(base);
    g_autofree char *host = g_ascii_strdown(g_uri_get_host(uri), -1);
    g_autofree char *origin = g_uri_join(G_URI_FLAGS_ENCODED, g_uri_get_scheme(uri), NULL, host,
                                         g_uri_get_port(uri), "", NULL, NULL);
    g_autofree char *azure_base = g_strconcat(origin, "/openai/v1", NULL);
    bool is_chat = service->traits & TRAIT_OPENAI_CHAT;

    endpoint->is_azure = is_azure(host);
    /* Azure's portal shows the address without its path. */
    if (endpoint->is_azure && is_chat && strlen(g_uri_get_path(uri)) <= 1) {
        base = azure_base;
    }
    endpoint->url = join_path(base, service->wire->path);
    endpoint->origin = g_intern_string(origin);
    endpoint->host = g_intern_string(host);
    endpoint->is_loopback = is_loopback(host);
    endpoint->is_vendor = endpoint->url == join_path(service->base_url, service->wire->path);
    if (is_chat) {
        endpoint->traits = service_traits_at(host) & (TRAIT_NO_SCHEMA | TRAIT_SCHEMA_AT_ONCE);
    }
}

/* Vendors of chat models limit each model apart. A server on this machine is busy for all of its
 * models at once, unless it only passes calls on to a vendor. */
static const char *name_account(const Model *model, const Endpoint *endpoint)
{
    g_autoptr(GString) account = g_string_new(endpoint->origin);

    if (model_has(model, TRAIT_HTTP | TRAIT_CHAT) && (!endpoint->is_loopback || model->is_listed)) {
        g_string_append_printf(account, " %s", model->id);
    }
    if (endpoint->key_variable != NULL &&
        (model_has(model, TRAIT_HTTP) || model->settings.api_key_env != NULL)) {
        g_string_append_printf(account, " (%s)", endpoint->key_variable);
    }
    return g_intern_string(account->str);
}

Endpoint endpoint_resolve(const Model *model)
{
    const Service *service = model->service;
    const ModelSettings *settings = &model->settings;
    Endpoint endpoint = {.origin = service->name, .key_variable = settings->api_key_env};

    if (settings->base_url != NULL) {
        locate(&endpoint, service, settings->base_url);
    } else if (service->base_url != NULL) {
        g_autofree char *moved = read_variable(service->url_variable);

        if (moved == NULL || endpoint_check_url(moved, NULL)) {
            locate(&endpoint, service, moved != NULL ? moved : service->base_url);
        }
    }
    /* The vendor's key never follows a base_url from a file. */
    if (settings->base_url == NULL && settings->api_key_env == NULL) {
        endpoint.key_variable = service->key_variable;
    }
    endpoint.account = name_account(model, &endpoint);
    return endpoint;
}

/* An endpoint without a host is the `claude` program's. */
static const char *receiving_host(const Endpoint *endpoint)
{
    return endpoint->host != NULL ? endpoint->host : "api.anthropic.com";
}

static bool is_at_home(const Endpoint *endpoint, const char *home)
{
    const char *host = receiving_host(endpoint);

    return (endpoint->url == NULL || g_str_has_prefix(endpoint->origin, "https:")) &&
           (is_azure(home) ? endpoint->is_azure : g_str_equal(host, home));
}

static bool is_named_by(const Endpoint *endpoint, const char *url_variable)
{
    g_autofree char *url = read_variable(url_variable);
    Endpoint named = {0};

    if (url != NULL && endpoint_check_url(url, NULL)) {
        locate(&named, service_find("openai", NULL), url); /* the origin is the same for any */
    }
    return named.origin == endpoint->origin;
}

static bool has_consent(const Endpoint *endpoint)
{
    g_autofree char *list = read_variable(consent_variable);
    g_auto(GStrv) pairs = g_strsplit_set(list != NULL ? list : "", ", ", -1);
    g_autofree char *pair =
        g_strconcat(endpoint->key_variable, "@", receiving_host(endpoint), NULL);

    return g_strv_contains((const char *const *)pairs, pair);
}

bool endpoint_may_have_key(const Endpoint *endpoint)
{
    const char *url_variable;

    if (endpoint->key_variable == NULL || endpoint->is_loopback) {
        return true;
    }
    const char *home = service_key_home(endpoint->key_variable, &url_variable);
    return home == NULL || is_at_home(endpoint, home) || is_named_by(endpoint, url_variable) ||
           has_consent(endpoint);
}

char *endpoint_key(const Endpoint *endpoint)
{
    return endpoint_may_have_key(endpoint) ? read_variable(endpoint->key_variable) : NULL;
}

bool endpoint_check_ready(const Model *model, GError **error)
{
    const Endpoint *endpoint = &model->endpoint;
    g_autofree char *key = endpoint_key(endpoint);
    bool needs_key =
        model->settings.api_key_env != NULL ||
        (endpoint->key_variable != NULL && endpoint->url != NULL && !endpoint->is_loopback);

    if (model_has(model, TRAIT_HTTP) && endpoint->url == NULL) {
        return fail_input(error,
                          "%s must be a URL such as https://example.com/v1, with no user "
                          "name, password or query",
                          model->service->url_variable);
    }
    if (!endpoint_may_have_key(endpoint)) {
        return fail_input(error,
                          "%s holds a vendor's key, and api_key_env would send it to %s, which is "
                          "not that vendor; if you trust that server with it, set the environment "
                          "variable %s=%s@%s",
                          endpoint->key_variable, endpoint->origin, consent_variable,
                          endpoint->key_variable, receiving_host(endpoint));
    }
    if (key == NULL && needs_key) {
        return fail_input(error, "a key is needed; set the environment variable %s",
                          endpoint->key_variable);
    }
    if (key != NULL && !is_printable_ascii(key)) {
        return fail_input(error,
                          "the key in %s holds a space, a line break or a character "
                          "outside ASCII; copy it again",
                          endpoint->key_variable);
    }
    return true;
}
