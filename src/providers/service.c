#include "providers/service.h"

#include "base/names.h"

enum {
    OPENAI_CHAT = TRAIT_HTTP | TRAIT_CHAT | TRAIT_OPENAI_CHAT,
    CHAT_TIMEOUT = 600,
    DECISION_TIMEOUT = 60,
    /* For services that run on the user's own machine, where more calls only queue. */
    FEW_AT_ONCE = 4,
};

static const Service services[] = {
    {"anthropic", &anthropic_wire, TRAIT_HTTP | TRAIT_CHAT | TRAIT_CLAUDE,
     "https://api.anthropic.com", "ANTHROPIC_BASE_URL", "ANTHROPIC_API_KEY", "anthropic",
     CHAT_TIMEOUT, 0},
    {"claude-cli", &claude_cli_wire, TRAIT_CHAT | TRAIT_CLAUDE | TRAIT_STATES_COST, NULL, NULL,
     "CLAUDE_CODE_OAUTH_TOKEN", "anthropic", CHAT_TIMEOUT, FEW_AT_ONCE},
    {"deepseek", &openai_wire, OPENAI_CHAT | TRAIT_NO_SCHEMA, "https://api.deepseek.com", NULL,
     "DEEPSEEK_API_KEY", "deepseek", CHAT_TIMEOUT, 0},
    {"gemini", &openai_wire, OPENAI_CHAT, "https://generativelanguage.googleapis.com/v1beta/openai",
     NULL, "GEMINI_API_KEY", "gemini", CHAT_TIMEOUT, 0},
    {"groq", &openai_wire, OPENAI_CHAT | TRAIT_SCHEMA_AT_ONCE, "https://api.groq.com/openai/v1",
     NULL, "GROQ_API_KEY", "groq", CHAT_TIMEOUT, 0},
    {"ollama", &openai_wire, OPENAI_CHAT, "http://127.0.0.1:11434/v1", NULL, NULL, "ollama",
     CHAT_TIMEOUT, FEW_AT_ONCE},
    {"openai", &openai_wire, OPENAI_CHAT, "https://api.openai.com/v1", "OPENAI_BASE_URL",
     "OPENAI_API_KEY", "openai", CHAT_TIMEOUT, 0},
    {"openai-decisions", &decisions_wire, TRAIT_HTTP, "https://api.openai.com/v1",
     "OPENAI_BASE_URL", "OPENAI_API_KEY", "openai-decisions", DECISION_TIMEOUT, 0},
    {"openrouter", &openai_wire, OPENAI_CHAT | TRAIT_ROUTER | TRAIT_STATES_COST,
     "https://openrouter.ai/api/v1", "OPENROUTER_BASE_URL", "OPENROUTER_API_KEY", "openrouter",
     CHAT_TIMEOUT, 0},
    {"typesafe", &typesafe_wire, TRAIT_HTTP | TRAIT_JSON_STATE, "https://api.typesafe.ai",
     "TYPESAFE_BASE_URL", "TYPESAFE_API_KEY", "typesafe", DECISION_TIMEOUT, 0},
};

/* Keys that users commonly hold besides those of the services above. A host that begins with a dot
 * stands for all that end so. */
static const struct {
    const char *variable, *host;
} other_keys[] = {
    {"ANTHROPIC_AUTH_TOKEN", "api.anthropic.com"},
    {"ANTHROPIC_ADMIN_KEY", "api.anthropic.com"},
    {"CLAUDE_CODE_OAUTH_TOKEN", "api.anthropic.com"},
    {"OPENAI_ADMIN_KEY", "api.openai.com"},
    {"GOOGLE_API_KEY", "generativelanguage.googleapis.com"},
    {"AZURE_OPENAI_API_KEY", ".openai.azure.com"},
    {"AZURE_API_KEY", ".openai.azure.com"},
    {"AWS_SECRET_ACCESS_KEY", "sts.amazonaws.com"},
    {"CEREBRAS_API_KEY", "api.cerebras.ai"},
    {"FIREWORKS_API_KEY", "api.fireworks.ai"},
    {"GITHUB_TOKEN", "models.github.ai"},
    {"GH_TOKEN", "models.github.ai"},
    {"HF_TOKEN", "router.huggingface.co"},
    {"MISTRAL_API_KEY", "api.mistral.ai"},
    {"OLLAMA_API_KEY", "ollama.com"},
    {"TOGETHER_API_KEY", "api.together.xyz"},
    {"XAI_API_KEY", "api.x.ai"},
};

/* Interned; NULL for a program. */
static const char *own_host(const Service *service)
{
    g_autoptr(GUri) uri =
        service->base_url != NULL ? g_uri_parse(service->base_url, 0, NULL) : NULL;

    return uri != NULL ? g_intern_string(g_uri_get_host(uri)) : NULL;
}

unsigned service_traits_at(const char *host)
{
    unsigned traits = 0;

    for (size_t i = 0; i < G_N_ELEMENTS(services); i++) {
        traits |= g_strcmp0(own_host(&services[i]), host) == 0 ? services[i].traits : 0;
    }
    return traits;
}

const char *service_key_home(const char *variable, const char **url_variable)
{
    *url_variable = NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(other_keys); i++) {
        if (g_str_equal(variable, other_keys[i].variable)) {
            return other_keys[i].host;
        }
    }
    for (size_t i = 0; i < G_N_ELEMENTS(services); i++) {
        if (g_strcmp0(variable, services[i].key_variable) == 0) {
            *url_variable = services[i].url_variable;
            return own_host(&services[i]);
        }
    }
    return NULL;
}

const Service *service_find(const char *name, GError **error)
{
    const char *names[G_N_ELEMENTS(services) + 1] = {0};

    for (size_t i = 0; i < G_N_ELEMENTS(services); i++) {
        names[i] = services[i].name;
    }
    int index = name_find("service", name, names, error);
    return index < 0 ? NULL : &services[index];
}
