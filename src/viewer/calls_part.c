/* The requests and replies behind one turn, as a person reads them. */
#include "base/template.h"
#include "draw/number.h"
#include "providers/model.h"
#include "providers/reply.h"
#include "report/replay/note.h"
#include "viewer/pages.h"

/* As request_sections(). NULL if the player has no such model. */
static json_t *read_request(const Store *store, int player, const StoredCall *call)
{
    const Experiment *experiment = store_experiment(store);
    g_autoptr(GPtrArray) models = g_ptr_array_new();

    if (experiment != NULL && (guint)player < experiment->players->len) {
        player_add_models(experiment->players->pdata[player], models);
    }
    for (guint i = 0; call->request != NULL && i < models->len; i++) {
        if (g_str_equal(model_name(models->pdata[i]), call->model)) {
            return request_sections(&(Request){models->pdata[i], .body = call->request});
        }
    }
    return NULL;
}

static void append_folded(const Visit *visit, const char *key, const char *text)
{
    if (text != NULL && *text != '\0') {
        markup_append(visit->out, "<details><summary>%s</summary><pre>%s</pre></details>",
                      visit_word(visit, key), text);
    }
}

/* A decision model's state begins with what would be a chat model's system prompt. */
static void append_prompt(const Visit *visit, const char *text)
{
    g_autoptr(json_t) state = json_loads(text, 0, NULL);

    append_folded(visit, "system", json_string_value(json_object_get(state, "background")));

    g_autofree char *rest =
        json_object_del(state, "background") == 0 ? json_to_indented(state) : NULL;
    markup_append(visit->out, "<pre class='prompt'>%s</pre>", rest != NULL ? rest : text);
}

/* What changes from turn to turn is on show, and what does not is folded away. */
static void append_request(const Visit *visit, int player, const StoredCall *call)
{
    g_autoptr(json_t) sections = read_request(visit->store, player, call);
    g_autofree char *title =
        template_fill(visit_word(visit, "request"), "number", number_count(call->step + 1.0).text,
                      "model", call->model, NULL);
    const json_t *section;
    size_t index;

    markup_append(visit->out, "<h4>%s</h4>", title);
    json_array_foreach (sections, index, section) {
        const char *name = json_string_value(json_array_get(section, 0));
        const char *text = json_string_value(json_array_get(section, 1));

        if (index == 0 || g_str_equal(name, "system") || g_str_equal(name, "developer")) {
            append_folded(visit, index == 0 ? "settings" : "system", text);
        } else {
            append_prompt(visit, text);
        }
    }
    append_folded(visit, "as_sent", call->request);
}

/* A model that answers in JSON is shown a member to a line, without the escapes. */
static void append_answer(const Visit *visit, const char *text)
{
    g_autoptr(json_t) object = json_loads(text, 0, NULL);
    g_autoptr(GString) lines = g_string_new(NULL);
    const char *key;
    json_t *value;

    json_object_foreach (object, key, value) {
        g_autofree char *line =
            json_is_string(value) ? g_strdup(json_string_value(value)) : json_to_line(value);

        g_string_append_printf(lines, "%s: %s\n", key, line);
    }
    markup_append(visit->out, "<h4>%s</h4><pre class='answer'>%s</pre>", visit_word(visit, "reply"),
                  lines->len > 0 ? lines->str : text);
}

static void append_reply(const Visit *visit, const char *body)
{
    g_autoptr(GString) said = g_string_new(NULL);
    g_autoptr(GString) thought = g_string_new(NULL);

    reply_describe(body, said, thought);
    if (*g_strstrip(thought->str) != '\0') {
        markup_append(visit->out, "<h4>%s</h4><pre class='thinking'>%s</pre>",
                      visit_word(visit, "thinking"), thought->str);
    }
    if (*g_strstrip(said->str) != '\0') {
        append_answer(visit, said->str);
    }
}

static void append_call(const Visit *visit, const DecisionRow *decision, const StoredCall *call)
{
    const char *failure =
        messages_find(messages_get("viewer/viewer.ini"), visit->language, "results", call->result);

    append_request(visit, decision->player, call);
    if (call->reply != NULL && call->reply[0] != '\0') {
        append_reply(visit, call->reply);
    }
    if (call->used) {
        note_append_invalid(visit->out, decision->explanation, call->step, visit->language);
    } else if (failure != NULL) {
        markup_append(visit->out, "<p class='warning'>%s %s</p>", failure,
                      call->problem != NULL ? call->problem : "");
    }
    append_folded(visit, "as_received", call->reply);
}

static bool append_calls(const Visit *visit, const DecisionRow *decision, GError **error)
{
    g_autoptr(GArray) calls = store_read_calls(visit->store, &decision->key, error);

    for (guint i = 0; calls != NULL && i < calls->len; i++) {
        append_call(visit, decision, &g_array_index(calls, StoredCall, i));
    }
    return calls != NULL;
}

bool viewer_calls_part(Visit *visit, GError **error)
{
    int64_t game = 1;
    int64_t turn = 1;

    if (!visit_number(visit, "game", 1, G_MAXINT64, &game, error) ||
        !visit_number(visit, "turn", 1, G_MAXINT, &turn, error)) {
        return false;
    }

    g_autoptr(GArray) decisions = store_read_decisions(visit->store, game, error);
    bool read = decisions != NULL;
    for (guint i = 0; read && i < decisions->len; i++) {
        const DecisionRow *decision = &g_array_index(decisions, DecisionRow, i);

        read = decision->turn != turn || append_calls(visit, decision, error);
    }
    return read;
}
