/* What is checked, and what the user is told, before a model is first called. */
#include "base/error.h"
#include "base/redact.h"
#include "providers/endpoint.h"
#include "providers/model.h"
#include "providers/transport/claude_program.h"
#include "providers/transport/inbox.h"
#include "providers/transport/program.h"

static bool check_effort(const Model *model, GError **error)
{
    unsigned refused = model->facts.refused_efforts;
    g_autoptr(GString) taken = g_string_new(NULL);

    if ((refused & 1U << model->settings.effort) == 0) {
        return true;
    }
    refused |= model_has(model, TRAIT_CLAUDE) ? 1U << EFFORT_MINIMAL : 0;
    for (Effort effort = EFFORT_DEFAULT; effort <= EFFORT_MAX; effort++) {
        if ((refused & 1U << effort) == 0) {
            g_string_append_printf(taken, "%s%s", taken->len > 0 ? ", " : "", effort_names[effort]);
        }
    }
    return fail_input(error, "%s refuses effort: %s; choose one of %s", model->name,
                      effort_names[model->settings.effort], taken->str);
}

bool model_check_settings(const Model *model, GError **error)
{
    if (model_is_flex(model) && model->price_source == PRICE_LISTED &&
        isnan(model->price.flex_factor) && !model_is_of(model, "groq")) {
        return fail_input(error, "%s has no flex tier; leave service_tier out", model->name);
    }
    if (model->settings.constrain && model_has(model, TRAIT_NO_SCHEMA)) {
        return fail_input(error, "constrain works through a schema, and %s takes none",
                          model->endpoint.origin);
    }
    return check_effort(model, error);
}

/* A server on loopback that is sent a key may well be a proxy to a paid model. Only the start of a
 * run asks this, so that a stored run reads the same whichever variables are set. */
static bool may_be_paid_proxy(const Model *model)
{
    g_autofree char *key = endpoint_key(&model->endpoint);

    return model->price_source == PRICE_LOCAL && key != NULL && !model_is_of(model, "ollama");
}

bool model_check_ready(const Model *model, GError **error)
{
    if (model_is_human(model)) {
        return inbox_is_open() || fail_input(error, "a person plays only through magure play");
    }
    if (model->program != NULL) {
        return program_check_ready(model->program, error);
    }
    if (!endpoint_check_ready(model, error) ||
        (!model_has(model, TRAIT_HTTP) && !claude_program_check(error))) {
        return false;
    }
    if (may_be_paid_proxy(model)) {
        return fail_input(
            error,
            "the price of %s is unknown, and its server is sent the key in %s, so it may charge; "
            "give the player price: {input: X, output: Y} in dollars per million tokens ({input: "
            "0, output: 0} for a local model), or send no key",
            model->name, model->endpoint.key_variable);
    }
    if (model->price_source == PRICE_UNKNOWN) {
        g_autofree char *listed = listing_names(model->service->vendor);

        return fail_input(error,
                          "the price of %s is unknown, so the budget cannot be kept; give the "
                          "player price: {input: X, output: Y} in dollars per million tokens in "
                          "an experiment file%s%s",
                          model->name, *listed != '\0' ? ", or name a listed model: " : "", listed);
    }
    return true;
}

char *model_describe_reach(const Model *model)
{
    const Endpoint *endpoint = &model->endpoint;
    GString *text = g_string_new(NULL);

    if (model_is_human(model)) {
        g_string_append(text, "plays in a browser");
    } else if (model->program != NULL) {
        g_string_printf(text, "runs the program %s", model->program->arguments[0]);
        for (char **argument = model->program->arguments + 1; *argument != NULL; argument++) {
            g_autofree char *word =
                redact_reply(*argument, (const char *const *)model->program->arguments);

            g_string_append_printf(text, " %s", word);
        }
        g_strdelimit(text->str, "\n", ' ');
    } else if (!model_has(model, TRAIT_HTTP)) {
        g_string_printf(text, "runs the program claude with %s%s",
                        model->settings.api_key_env != NULL ? "the key in " : "its own login",
                        model->settings.api_key_env != NULL ? model->settings.api_key_env : "");
    } else if (endpoint->key_variable == NULL) {
        g_string_printf(text, "calls %s with no key", endpoint->origin);
    } else {
        g_string_printf(text, "calls %s with the key in %s", endpoint->origin,
                        endpoint->key_variable);
    }
    if (!endpoint_may_have_key(endpoint)) {
        g_string_append(text, ", a vendor's key that will not be sent there without your consent");
    }
    return g_string_free(text, FALSE);
}
