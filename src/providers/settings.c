/* A model's settings: what users may write, their defaults, and what a resumed run may change. */
#include "base/error.h"
#include "base/names.h"
#include "base/schema.h"
#include "providers/endpoint.h"
#include "providers/model.h"
#include "providers/transport/keys.h"

/* Thinking spends the cap, but every call reserves all of it from the budget. */
enum { USUAL_CAP = 4096, LONG_THINKING_CAP = 16384, LONGEST_THINKING_CAP = 32768 };

/* Vendors let a flex call wait 15 minutes before it begins. */
enum { FLEX_WAIT = 900 };

const char *const cap_field_names[] = {"auto", "max_tokens", "max_completion_tokens", NULL};
static const char *const confidence_sources[] = {"none", "auto", "logprobs", "stated", NULL};
static const char *const cut_off_rules[] = {"stop", "invalid", "raise", NULL};

#define SETTING(field, kind) #field, kind, offsetof(ModelSettings, field)

static const Option common_options[] = {
    {SETTING(api_key_env, OPTION_TEXT), "the environment variable that holds the key",
     .change = OPTION_MAY_CHANGE},
    {SETTING(timeout, OPTION_REAL), "seconds that one attempt may take", .min = 0.01, .max = 86400,
     .change = OPTION_MAY_CHANGE},
    {SETTING(concurrency, OPTION_INT), "the most calls in flight", .min = 1, .max = 100000,
     .change = OPTION_MAY_CHANGE},
    {0},
};

static const Option http_options[] = {
    {SETTING(base_url, OPTION_TEXT), "another server that speaks the service's format",
     .change = OPTION_MAY_CHANGE},
    {0},
};

static const Option chat_options[] = {
    {SETTING(effort, OPTION_CHOICE), "how hard the model thinks", .choices = effort_names},
    {SETTING(max_tokens, OPTION_INT), "the most output tokens, thinking included", .min = 1,
     .max = 1000000, .change = OPTION_MAY_RISE},
    {SETTING(schema, OPTION_BOOL), "send a JSON schema for the reply", .initial = "true"},
    {SETTING(constrain, OPTION_BOOL), "put the legal moves into the schema", .initial = "false"},
    {SETTING(confidence, OPTION_CHOICE), "ask how sure the model is of its move",
     .choices = confidence_sources},
    {SETTING(on_cut_off, OPTION_CHOICE), "what a reply cut off by max_tokens leads to",
     .choices = cut_off_rules, .change = OPTION_MAY_CHANGE},
    {0},
};

static const Option stream_options[] = {
    {SETTING(stream, OPTION_BOOL), "have the reply sent as it is written", .initial = "true",
     .change = OPTION_MAY_CHANGE},
    {0},
};

/* Fixed once given; see model_list_conflicts(). */
static const Option anthropic_options[] = {
    {SETTING(ask_to_think, OPTION_BOOL), "with an effort, turn on thinking that is off by default",
     .initial = "true", .change = OPTION_MAY_CHANGE},
    {0},
};

static const Option openai_options[] = {
    {SETTING(temperature, OPTION_REAL), "sent only if set", .max = 2},
    {SETTING(context, OPTION_INT), "the context length that Ollama was started with", .min = 1,
     .max = 1e8, .change = OPTION_MAY_CHANGE},
    {SETTING(max_tokens_field, OPTION_CHOICE), "the name under which max_tokens is sent",
     .choices = cap_field_names, .change = OPTION_MAY_CHANGE},
    {SETTING(service_tier, OPTION_CHOICE),
     "flex is slower and cheaper, priority quicker and dearer", .choices = tier_names,
     .change = OPTION_MAY_CHANGE},
    {0},
};

/* A run may come to have a provider, but not change it; see model_list_conflicts(). */
static const Option router_options[] = {
    {SETTING(provider, OPTION_TEXT), "the one provider that OpenRouter may pass calls to",
     .change = OPTION_MAY_CHANGE},
    {0},
};

static const struct {
    unsigned traits; /* of the services that take these */
    const Option *options;
} groups[] = {
    {0, common_options},
    {TRAIT_HTTP, http_options},
    {TRAIT_CHAT, chat_options},
    {TRAIT_HTTP | TRAIT_CHAT, stream_options},
    {TRAIT_HTTP | TRAIT_CLAUDE, anthropic_options},
    {TRAIT_OPENAI_CHAT, openai_options},
    {TRAIT_ROUTER, router_options},
};

/* NULL, the empty table, if the model's service does not take the group. */
static const Option *group_options(const Model *model, size_t group)
{
    return model_has(model, groups[group].traits) ? groups[group].options : NULL;
}

static int default_cap(const Model *model)
{
    Effort effort = model_effort(model);
    int cap = effort > EFFORT_HIGH    ? LONGEST_THINKING_CAP
              : effort == EFFORT_HIGH ? LONG_THINKING_CAP
                                      : USUAL_CAP;

    return MIN(cap, model_highest_cap(model));
}

/* Works out what follows from the settings. */
static void settle(Model *model)
{
    ModelSettings *settings = &model->settings;

    model->endpoint = endpoint_resolve(model);
    if (!model->cap_given) {
        settings->max_tokens = default_cap(model);
    }
    /* A cap that the user chose is a bound, and ours is only a guess. */
    if (!model->rule_given) {
        settings->on_cut_off = model->cap_given ? CUT_OFF_STOPS : CUT_OFF_RAISES;
    }
    if (!model->timeout_given) {
        double writing = model_has(model, TRAIT_CHAT) ? seconds_to_write(settings->max_tokens) : 0;

        settings->timeout =
            fmax(model->service->timeout, writing) + (model_is_flex(model) ? FLEX_WAIT : 0);
    }
    /* A listed model on loopback is probably a proxy to the vendor, so it keeps its price. */
    if (model->price_source < PRICE_LISTED) {
        model->price_source = model->endpoint.is_loopback ? PRICE_LOCAL : PRICE_UNKNOWN;
    }
}

void model_init_settings(Model *model)
{
    for (size_t i = 0; i < G_N_ELEMENTS(groups); i++) {
        options_init(groups[i].options, &model->settings);
    }
    model->settings.concurrency = model->service->concurrency;
    settle(model);
}

bool model_is_key(const char *key)
{
    for (size_t i = 0; i < G_N_ELEMENTS(groups); i++) {
        if (options_find(groups[i].options, key) != NULL) {
            return true;
        }
    }
    return name_equal(key, "price");
}

void model_add_keys(const Model *model, GPtrArray *names)
{
    for (size_t i = 0; i < G_N_ELEMENTS(groups); i++) {
        options_add_names(group_options(model, i), names);
    }
    g_ptr_array_add(names, (char *)"price");
}

void model_describe(json_t *properties)
{
    for (size_t i = 0; i < G_N_ELEMENTS(groups); i++) {
        schema_add_options(properties, groups[i].options);
    }
    schema_add(properties, "price", "dollars per million tokens", price_schema());
}

static bool check_settings(const Model *model, const ModelSettings *settings, GError **error)
{
    Effort least = model_has(model, TRAIT_HTTP) ? EFFORT_NONE : EFFORT_LOW;

    if (model_has(model, TRAIT_CLAUDE) && settings->effort != EFFORT_DEFAULT &&
        (settings->effort < least || settings->effort == EFFORT_MINIMAL)) {
        return fail_input(error, "%s/ has no effort \"%s\"; try low", model->service->name,
                          effort_names[settings->effort]);
    }
    if (settings->confidence == CONFIDENCE_LOGPROBS && !model_has(model, TRAIT_OPENAI_CHAT)) {
        return fail_input(error, "%s/ gives no log-probabilities; try confidence: stated",
                          model->service->name);
    }
    if (settings->constrain && !settings->schema) {
        return fail_input(error, "constrain works through the schema, so it needs schema: true");
    }
    return (settings->base_url == NULL || endpoint_check_url(settings->base_url, error)) &&
           (settings->api_key_env == NULL || endpoint_check_variable(settings->api_key_env, error));
}

static bool set_price(Model *model, const json_t *value, GError **error)
{
    if (!price_read(value, &model->price, error)) {
        return false;
    }
    /* Anthropic's and OpenAI's surcharge; leaving it out would let the bill pass the budget. */
    if (model_has(model, TRAIT_CHAT) && isnan(model->price.cache_write)) {
        model->price.cache_write = 1.25 * model->price.input;
    }
    model->price_source = PRICE_GIVEN;
    return true;
}

bool model_set(Model *model, const char *key, const json_t *value, GError **error)
{
    ModelSettings settings = model->settings;
    const Option *option = NULL;

    if (name_equal(key, "price")) {
        return set_price(model, value, error);
    }
    for (size_t i = 0; option == NULL && i < G_N_ELEMENTS(groups); i++) {
        option = options_find(group_options(model, i), key);
    }
    if (option == NULL) {
        return fail_input(error, "%s/ models take no %s", model->service->name, key);
    }
    if (!option_set(option, &settings, value, error) || !check_settings(model, &settings, error)) {
        return false;
    }
    if (settings.api_key_env != NULL) {
        keys_add_variable(settings.api_key_env);
    }
    model->cap_given |= option->offset == offsetof(ModelSettings, max_tokens);
    model->rule_given |= option->offset == offsetof(ModelSettings, on_cut_off);
    model->timeout_given |= option->offset == offsetof(ModelSettings, timeout);
    model->thinking_given |= option->offset == offsetof(ModelSettings, ask_to_think);
    model->settings = settings;
    settle(model);
    return true;
}

void model_write(const Model *model, json_t *object)
{
    json_object_set_new(object, "model", json_string(model->name));
    for (size_t i = 0; i < G_N_ELEMENTS(groups); i++) {
        options_write(group_options(model, i), &model->settings, object);
    }
    /* Few players change these, and a report lists all that is written. */
    if (model->settings.confidence == CONFIDENCE_NONE) {
        json_object_del(object, "confidence");
    }
    if (model->settings.stream) {
        json_object_del(object, "stream");
    }
    if (!model->thinking_given) {
        json_object_del(object, "ask_to_think");
    }
    if (model->settings.service_tier == TIER_STANDARD) {
        json_object_del(object, "service_tier");
    }
    if (model->price_source == PRICE_GIVEN) {
        json_object_set_new(object, "price", price_to_json(&model->price));
    }
}

void model_upgrade_stored(json_t *object)
{
    const char *name = json_string_value(json_object_get(object, "model"));
    const json_t *effort = json_object_get(object, "effort");
    g_autoptr(Model) model = name != NULL && effort != NULL ? model_new(name, NULL) : NULL;

    if (model != NULL && model_set(model, "effort", effort, NULL) &&
        model_awaits_request_to_think(model)) {
        json_object_set_new(object, "ask_to_think", json_false());
    }
}

void model_continue_from(Model *model, const Model *stored)
{
    if (!g_str_equal(model->name, stored->name)) {
        return;
    }
    if (model->settings.provider == NULL) {
        model->settings.provider = stored->settings.provider;
    }
    if (!model->thinking_given && stored->thinking_given) {
        model->settings.ask_to_think = stored->settings.ask_to_think;
        model->thinking_given = true;
    }
}

void model_list_conflicts(const Model *before, const Model *after, const char *prefix,
                          GString *conflicts)
{
    if (!g_str_equal(before->name, after->name)) {
        g_string_append_printf(conflicts, "%smodel: \"%s\" -> \"%s\"\n", prefix, before->name,
                               after->name);
        return;
    }
    for (size_t i = 0; i < G_N_ELEMENTS(groups); i++) {
        options_list_conflicts(group_options(before, i), &before->settings, &after->settings,
                               prefix, conflicts);
    }
    /* Cut-off replies that were counted as invalid have already shaped games. */
    if (model_counts_cut_off(before) && !model_counts_cut_off(after)) {
        g_string_append_printf(conflicts, "%son_cut_off: \"invalid\" -> \"%s\"\n", prefix,
                               cut_off_rules[after->settings.on_cut_off]);
    }
    if (after->thinking_given && before->settings.ask_to_think != after->settings.ask_to_think) {
        g_string_append_printf(conflicts, "%sask_to_think: %s\n", prefix,
                               after->settings.ask_to_think ? "false -> true" : "true -> false");
    }
    if (before->settings.provider != NULL && after->settings.provider != NULL &&
        before->settings.provider != after->settings.provider) {
        g_string_append_printf(conflicts, "%sprovider: \"%s\" -> \"%s\"\n", prefix,
                               before->settings.provider, after->settings.provider);
    }
}
