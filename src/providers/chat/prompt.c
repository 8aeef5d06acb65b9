#include "providers/chat/chat.h"

#include "base/template.h"
#include "base/text.h"

/* Under `constrain`, so that a tiny model reaches the end of its reply. */
enum { LONGEST_REASON = 120 };
enum { LONGEST_QUOTED_CHOICE = 60 };

const char *const retry_cause_names[] = {"unreadable", "not_an_option", "refused", "cut_off"};

static const char *sentence(const Query *query, const char *group, const char *key)
{
    return messages_text(messages_get("providers/chat/chat.ini"), query->language, group, key);
}

static void append_all(GString *out, const char *const *parts)
{
    for (; *parts != NULL; parts++) {
        g_string_append(out, *parts);
    }
}

#define APPEND(out, ...) append_all(out, (const char *const[]){__VA_ARGS__, NULL})

void question_append_options(const Question *question, GString *out)
{
    for (int i = 0; i < question->option_count; i++) {
        const QuestionOption *option = &question->options[i];

        APPEND(out, i > 0 ? "\n- \"" : "- \"", option->name, "\"");
        if (option->description != NULL) {
            APPEND(out, ": ", option->description);
        }
    }
}

void query_append_questions(const Query *query, GString *out)
{
    for (int i = 0; i < query->question_count; i++) {
        const Question *question = &query->questions[i];

        if (i > 0) {
            g_string_append(out, question->type == QUESTION_CHOICE ? "\n\n" : "\n");
        }
        if (query->question_count > 1 || question->type == QUESTION_YES_NO) {
            APPEND(out, "[", question->id, "] ");
        }
        g_string_append(out, question->text);
        if (question->type == QUESTION_CHOICE) {
            APPEND(out, "\n", sentence(query, "question", "options"), "\n");
            question_append_options(question, out);
        }
    }
}

static bool has_yes_no(const Query *query)
{
    for (int i = 0; i < query->question_count; i++) {
        if (query->questions[i].type == QUESTION_YES_NO) {
            return true;
        }
    }
    return false;
}

/* The ids of yes/no questions change from turn to turn, so a fixed schema takes their answers as a
 * list. A constrained one has a key for each, which no model can leave out. */
static void append_yes_no_form(const Model *model, const Query *query, GString *out)
{
    const char *id = sentence(query, "reply", "id");
    const char *yes = sentence(query, "reply", "yes");

    if (model->settings.constrain) {
        APPEND(out, "\"", id, "\": ", yes, ", ...}");
    } else {
        APPEND(out, "\"answers\": [{\"id\": \"", id, "\", \"yes\": ", yes, "}, ...]}");
    }
    APPEND(out, "\n", sentence(query, "reply", "every"));
}

json_t *chat_system(const Model *model, const Query *query)
{
    g_autoptr(GString) out = g_string_new(query->system);

    APPEND(out, out->len > 0 ? "\n\n" : "", sentence(query, "reply", "form"), "\n{");
    if (query->reason) {
        APPEND(out, "\"reason\": \"", sentence(query, "reply", "reason"), "\", ");
    }
    for (int i = 0; i < query->question_count; i++) {
        const Question *question = &query->questions[i];

        if (question->type == QUESTION_CHOICE) {
            APPEND(out, "\"", question->id, "\": \"", sentence(query, "reply", "choice"), "\", ");
        }
    }
    if (chat_asks_confidence(model, query)) {
        APPEND(out, "\"confidence\": ", sentence(query, "reply", "confidence"), ", ");
    }
    if (has_yes_no(query)) {
        append_yes_no_form(model, query, out);
    } else {
        g_string_append_c(g_string_truncate(out, out->len - 2), '}');
    }
    return json_stringn_nocheck(out->str, out->len);
}

/* The attempt's number makes each retry a new request, even to a model that never varies. */
static void append_retry(const Query *query, GString *out)
{
    g_autofree char *choice = text_beginning(query->retry.choice != NULL ? query->retry.choice : "",
                                             LONGEST_QUOTED_CHOICE);
    g_autofree char *number = g_strdup_printf("%d", query->retry.invalid_replies + 1);
    g_autofree char *cause =
        template_fill(sentence(query, "retry", retry_cause_names[query->retry.cause]), "choice",
                      g_strdelimit(choice, "\r\n", ' '), NULL);
    g_autofree char *text =
        template_fill(sentence(query, "retry", "note"), "number", number, "cause", cause, NULL);

    APPEND(out, "\n\n", text);
}

json_t *chat_user(const Query *query)
{
    g_autoptr(GString) out = g_string_new(query->text);

    if (!query->text_asks) {
        g_string_append(out, g_str_has_suffix(out->str, "\n") ? "\n" : "\n\n");
        query_append_questions(query, out);
    }
    if (query->retry.invalid_replies > 0) {
        append_retry(query, out);
    }
    return json_stringn_nocheck(out->str, out->len);
}

static json_t *of_type(const char *type)
{
    json_t *schema = json_object();

    json_object_set_new(schema, "type", json_string(type));
    return schema;
}

/* Strict schemas require every property and allow no other. Takes `properties`. */
static json_t *object_schema(json_t *properties)
{
    json_t *schema = of_type("object");
    json_t *required = json_array();
    const char *key;
    json_t *value;

    json_object_foreach (properties, key, value) {
        json_array_append_new(required, json_string(key));
    }
    json_object_set_new(schema, "properties", properties);
    json_object_set_new(schema, "required", required);
    json_object_set_new(schema, "additionalProperties", json_false());
    return schema;
}

static json_t *choice_schema(const Question *question, bool constrain)
{
    json_t *schema = of_type("string");

    if (constrain) {
        json_t *names = json_array();

        for (int i = 0; i < question->option_count; i++) {
            json_array_append_new(names, json_string(question->options[i].name));
        }
        json_object_set_new(schema, "enum", names);
    }
    return schema;
}

/* Left free, a tiny model writes digits until its cap. */
static json_t *confidence_schema(bool constrain)
{
    json_t *schema = of_type("number");

    if (constrain) {
        json_t *tenths = json_array();

        for (int i = 0; i <= 10; i++) {
            json_array_append_new(tenths, json_real(i / 10.0));
        }
        json_object_set_new(schema, "enum", tenths);
    }
    return schema;
}

json_t *chat_schema(const Model *model, const Query *query)
{
    bool constrain = model->settings.constrain;
    json_t *properties = json_object();

    if (query->reason) {
        json_t *reason = of_type("string");

        /* Anthropic rejects bounds on length. */
        if (constrain && !model_has(model, TRAIT_CLAUDE)) {
            json_object_set_new(reason, "maxLength", json_integer(LONGEST_REASON));
        }
        json_object_set_new(properties, "reason", reason);
    }
    for (int i = 0; i < query->question_count; i++) {
        const Question *question = &query->questions[i];

        if (question->type == QUESTION_CHOICE) {
            json_object_set_new(properties, question->id, choice_schema(question, constrain));
        } else if (constrain) {
            json_object_set_new(properties, question->id, of_type("boolean"));
        }
    }
    if (chat_asks_confidence(model, query)) {
        json_object_set_new(properties, "confidence", confidence_schema(constrain));
    }
    if (!constrain && has_yes_no(query)) {
        json_t *item = json_pack("{so so}", "id", of_type("string"), "yes", of_type("boolean"));

        json_object_set_new(properties, "answers",
                            json_pack("{ss so}", "type", "array", "items", object_schema(item)));
    }
    return object_schema(properties);
}
