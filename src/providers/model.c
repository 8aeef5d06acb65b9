#include "providers/model.h"

#include <string.h>

#include "base/error.h"
#include "providers/service.h"

/* OpenRouter names a model AUTHOR/MODEL, with dots in Claude's versions. It has its own prices, and
 * turns an effort that a model lacks into the nearest. */
static void find_routed_facts(Model *model, const char *name)
{
    g_auto(GStrv) parts = g_strsplit(name, "/", 2);

    if (parts[1] != NULL) {
        listing_find(g_str_equal(parts[0], "google") ? "gemini" : parts[0],
                     g_strdelimit(parts[1], g_str_equal(parts[0], "anthropic") ? "." : "", '-'),
                     NULL, &model->facts);
        model->facts.refused_efforts = 0;
    }
}

Model *model_new(const char *name, GError **error)
{
    const char *slash = strchr(name, '/');

    if (slash == NULL || slash[1] == '\0' || !g_utf8_validate(name, -1, NULL)) {
        fail_input(error, "a model is written SERVICE/MODEL, such as anthropic/claude-haiku-5-5");
        return NULL;
    }
    g_autofree char *prefix = g_strndup(name, slash - name);
    const Service *service = service_find(prefix, error);
    if (service == NULL) {
        return NULL;
    }
    Model *model = g_new0(Model, 1);
    g_autofree char *lower = g_ascii_strdown(slash + 1, -1);

    /* Servers tell letter cases apart, so only a name on the price list can be put right. */
    model->is_listed = listing_find(service->vendor, lower, &model->price, &model->facts);
    model->price_source = model->is_listed ? PRICE_LISTED : PRICE_UNKNOWN;
    model->service = service;
    model->name = g_strconcat(service->name, "/", model->is_listed ? lower : slash + 1, NULL);
    model->id = model->name + strlen(service->name) + 1;
    if (model_has(model, TRAIT_ROUTER)) {
        find_routed_facts(model, lower);
    }
    model_init_settings(model);
    return model;
}

static Model *new_program(const Service *service, const char *const *arguments, const char *folder,
                          double timeout)
{
    g_autofree char *base = g_path_get_basename(arguments[0]);
    Model *model = g_new(Model, 1);

    *model = (Model){
        .service = service,
        .name = g_strconcat(service->name, "/", base, NULL),
        .settings = {.timeout = timeout, .concurrency = 2 * (int)g_get_num_processors()},
        .endpoint = {.origin = service->name, .account = service->name},
        .price_source = PRICE_LOCAL,
        .program = g_new(Program, 1),
    };
    *model->program =
        (Program){g_strdupv((char **)arguments),
                  folder != NULL ? g_strdup(folder) : g_get_current_dir(), NULL, NULL};
    return model;
}

Model *model_new_command(const char *const *arguments, const char *folder, double timeout,
                         ReplyCheck check)
{
    static const Service service = {.name = "command"};
    Model *model = new_program(&service, arguments, folder, timeout);

    model->program->check = check;
    return model;
}

Model *model_new_engine(const char *const *arguments, const char *folder, double timeout,
                        int concurrency, const Dialect *dialect)
{
    static const Service service = {.name = "engine"};
    Model *model = new_program(&service, arguments, folder, timeout);
    g_autofree char *line = g_strjoinv(" ", (char **)arguments);

    model->program->dialect = dialect;
    model->settings.concurrency = concurrency > 0 ? concurrency : (int)g_get_num_processors();
    model->endpoint.account = g_intern_string(line); /* one engine's faults slow no other */
    return model;
}

static const Service human_service = {.name = "human"};

Model *model_new_human(void)
{
    Model *model = g_new(Model, 1);

    *model = (Model){
        .service = &human_service,
        .name = g_strdup(human_service.name),
        .settings = {.concurrency = 1},
        .endpoint = {.origin = human_service.name, .account = human_service.name},
        .price_source = PRICE_LOCAL,
    };
    return model;
}

bool model_is_human(const Model *model)
{
    return model->service == &human_service;
}

static void program_free(Program *program)
{
    g_strfreev(program->arguments);
    g_free(program->folder);
    g_free(program);
}

void model_free(Model *model)
{
    if (model != NULL) {
        g_clear_pointer(&model->program, program_free);
        g_free(model->name);
        g_free(model);
    }
}

const char *model_name(const Model *model)
{
    return model->name;
}

const char *model_account(const Model *model)
{
    return model->endpoint.account;
}

bool model_is_free(const Model *model)
{
    return model->price_source != PRICE_UNKNOWN && price_is_free(&model->price);
}

const char *model_price_basis(const Model *model)
{
    static const char *const names[] = {[PRICE_UNKNOWN] = "unknown",
                                        [PRICE_LOCAL] = "local",
                                        [PRICE_LISTED] = "listed",
                                        [PRICE_GIVEN] = "given"};

    return model_has(model, TRAIT_STATES_COST) ? "reported" : names[model->price_source];
}

double model_timeout(const Model *model)
{
    return model->settings.timeout;
}

int model_concurrency(const Model *model)
{
    return model->settings.concurrency;
}

bool model_counts_cut_off(const Model *model)
{
    return model->settings.on_cut_off == CUT_OFF_INVALID;
}

int model_cap(const Model *model)
{
    return model->settings.max_tokens;
}

int model_highest_cap(const Model *model)
{
    enum { USUAL_MOST_OUTPUT = 65536 };

    return model->facts.most_output > 0 ? model->facts.most_output : USUAL_MOST_OUTPUT;
}

bool model_raises_cap(const Model *model)
{
    return model_has(model, TRAIT_CHAT) && model->settings.on_cut_off == CUT_OFF_RAISES;
}

bool model_is_flex(const Model *model)
{
    return model->settings.service_tier == TIER_FLEX;
}

bool model_is_decision_model(const Model *model)
{
    return model_has(model, TRAIT_HTTP) && !model_has(model, TRAIT_CHAT);
}

bool model_gives_confidence(const Model *model)
{
    return model_is_decision_model(model) || model->settings.confidence != CONFIDENCE_NONE;
}

void model_require_confidence(Model *model)
{
    if (!model_gives_confidence(model)) {
        model->settings.confidence = CONFIDENCE_AUTO;
    }
}

bool model_reads_json(const Model *model)
{
    return model_has(model, TRAIT_JSON_STATE);
}

double model_cost(const Model *model, double input_tokens, double output_tokens)
{
    if (model->price_source == PRICE_UNKNOWN) {
        return NAN;
    }
    return (input_tokens * model->price.input + output_tokens * model->price.output) / 1e6 *
           price_tier_factor(&model->price, model->settings.service_tier);
}
