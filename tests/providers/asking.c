#include "providers/asking.h"

static const QuestionOption moves[] = {{"f5", NULL}, {"d3", "quiet"}, {"c4", NULL}};
static const Question questions[] = {
    {QUESTION_YES_NO, "f5_corner", "Does f5 take a corner?", NULL, 0},
    {QUESTION_YES_NO, "d3_corner", "Does d3 take a corner?", NULL, 0},
    {QUESTION_CHOICE, "move", "Which move is best?", moves, G_N_ELEMENTS(moves)},
};

const Query move_query = {.system = "You play Othello.",
                          .text = "Black to move.",
                          .questions = &questions[2],
                          .question_count = 1,
                          .reason = true};
const Query mixed_query = {.text = "Black to move.", .questions = questions, .question_count = 3};

char *quoted(const char *text)
{
    return g_strdelimit(g_strdup(text), "'", '"');
}

Model *model_try(const char *name, const char *settings, GError **error)
{
    g_autofree char *text = quoted(settings != NULL ? settings : "{}");
    g_autoptr(json_t) mapping = json_loads(text, 0, NULL);
    g_autoptr(Model) model = model_new(name, error);
    const char *key;
    json_t *value;

    g_assert_nonnull(mapping);
    json_object_foreach (mapping, key, value) {
        if (model == NULL || !model_set(model, key, value, error)) {
            return NULL;
        }
    }
    return g_steal_pointer(&model);
}

Model *model_at(const char *name, const char *base_url, const char *settings)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(json_t) url = json_string(base_url);
    Model *model = model_try(name, settings, &error);

    if (model != NULL && url != NULL) {
        model_set(model, "base_url", url, &error);
    }
    g_assert_no_error(error);
    return model;
}

static void keep(const Attempt *attempt, void *context)
{
    Attempt *copy = g_memdup2(attempt, sizeof *attempt);

    copy->reply = g_strdup(attempt->reply);
    copy->problem = g_strdup(attempt->problem);
    copy->version = g_strdup(attempt->version);
    *(Attempt **)context = copy;
}

Attempt *attempt_on(Transport *transport, const Request *request)
{
    Attempt *attempt = NULL;

    transport_send(transport, request, keep, &attempt);
    g_assert_null(attempt);
    while (attempt == NULL) {
        g_main_context_iteration(NULL, TRUE);
    }
    return attempt;
}

Attempt *attempt_once(const Model *model, const Query *query)
{
    g_autoptr(Request) request = request_new(model, query);
    g_autoptr(Transport) transport = transport_new();

    return attempt_on(transport, request);
}

void attempt_free(Attempt *attempt)
{
    g_free((char *)attempt->reply);
    g_free((char *)attempt->problem);
    g_free((char *)attempt->version);
    g_free(attempt);
}

void forget_services(void)
{
    g_auto(GStrv) names = g_listenv();

    for (char **name = names; *name != NULL; name++) {
        if (g_regex_match_simple("_API_KEY$|_BASE_URL$|^CLAUDE_|^MAGURE_ALLOW_KEYS$", *name, 0,
                                 0)) {
            g_unsetenv(*name);
        }
    }
}
