#include "providers/transport/claude_program.h"

#include "base/error.h"
#include "providers/service.h"
#include "providers/transport/keys.h"
#include "providers/wire/fields.h"

static const char program[] = "claude";

bool claude_program_check(GError **error)
{
    g_autofree char *path = g_find_program_in_path(program);

    return path != NULL ||
           fail_input(error, "claude-cli/ models need the `claude` program: install Claude Code, "
                             "put it on PATH and log in, or use anthropic/ with a key");
}

/* The user's own settings may make the program verbose, or set the variable that outranks --effort.
 */
static char *settings_for(const char *effort)
{
    g_autoptr(json_t) settings =
        json_pack("{sb s{ss*}}", "verbose", false, "env", "CLAUDE_CODE_EFFORT_LEVEL", effort);

    return json_to_line(settings);
}

static GStrv arguments_for(const json_t *body)
{
    g_autoptr(GStrvBuilder) arguments = g_strv_builder_new();

    /* No tools, servers, hooks or memory files: the model sees the prompt and nothing else. */
    g_strv_builder_add_many(arguments, program, "-p", "--output-format", "json", "--tools", "",
                            "--strict-mcp-config", "--disable-slash-commands", "--safe-mode",
                            "--no-session-persistence", "--model", field_text(body, "model"),
                            "--system-prompt", field_text(body, "system"), NULL);
    if (field_text(body, "effort") != NULL) {
        g_strv_builder_add_many(arguments, "--effort", field_text(body, "effort"), NULL);
    }
    if (json_object_get(body, "schema") != NULL) {
        g_autofree char *schema = json_to_line(json_object_get(body, "schema"));

        g_strv_builder_add_many(arguments, "--json-schema", schema, NULL);
    }
    g_autofree char *settings = settings_for(field_text(body, "effort"));
    g_autofree char *turns = g_strdup_printf("%d", CLAUDE_MOST_TURNS);
    g_strv_builder_add_many(arguments, "--max-turns", turns, "--settings", settings, NULL);
    return g_strv_builder_end(arguments);
}

static GStrv environment_for(const Request *request, const char *key, const char *login)
{
    /* These outrank --effort, so the user's shell would decide how hard the player thinks. */
    static const char *const overrides[] = {"CLAUDE_CODE_EFFORT_LEVEL", "MAX_THINKING_TOKENS",
                                            "CLAUDE_CODE_DISABLE_THINKING",
                                            "CLAUDE_CODE_DISABLE_ADAPTIVE_THINKING"};
    GStrv environment = keys_scrubbed_environment();
    g_autofree char *cap = g_strdup_printf("%d", request->cap);

    for (size_t i = 0; i < G_N_ELEMENTS(overrides); i++) {
        environment = g_environ_unsetenv(environment, overrides[i]);
    }
    environment = g_environ_setenv(environment, "CLAUDE_CODE_MAX_OUTPUT_TOKENS", cap, TRUE);
    /* Each retry needs a reservation of its own. */
    environment = g_environ_setenv(environment, "CLAUDE_CODE_MAX_RETRIES", "0", TRUE);
    return key != NULL ? g_environ_setenv(environment, login, key, TRUE) : environment;
}

Child *claude_program_start(const Request *request, const char *key, ExchangeDone done,
                            void *context)
{
    const Model *model = request->model;
    const char *login =
        model->settings.api_key_env != NULL ? "ANTHROPIC_API_KEY" : model->service->key_variable;
    g_autoptr(json_t) body = json_loads(request->body, 0, NULL);
    g_auto(GStrv) arguments = arguments_for(body);
    g_auto(GStrv) environment = environment_for(request, key, login);

    return child_start(&(ChildCommand){arguments, environment, NULL, field_text(body, "prompt"),
                                       request_timeout(request), NULL},
                       done, context);
}
