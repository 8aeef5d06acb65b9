#include "mock/format.h"

#include <string.h>

static bool is_strict(const json_t *schema)
{
    const json_t *properties = json_object_get(schema, "properties");
    const json_t *required = json_object_get(schema, "required");
    size_t index;
    const json_t *name;

    if (g_strcmp0(text_at(schema, "type"), "array") == 0) {
        return is_strict(json_object_get(schema, "items"));
    }
    if (g_strcmp0(text_at(schema, "type"), "object") != 0) {
        return text_at(schema, "type") != NULL;
    }
    json_array_foreach (required, index, name) {
        if (!is_strict(json_object_get(properties, json_string_value(name)))) {
            return false;
        }
    }
    return json_is_false(json_object_get(schema, "additionalProperties")) &&
           json_array_size(required) == json_object_size(properties);
}

/* A single choice is not labelled, so its id is the last key of the form that the system text ends
 * with. */
static const char *id_in_form(MockRequest *request, const char *system)
{
    const char *end = system != NULL ? g_strrstr(system, "\": \"") : NULL;
    const char *start = end != NULL ? g_strrstr_len(system, end - system, "\"") : NULL;

    return start != NULL ? g_string_chunk_insert_len(request->strings, start + 1, end - start - 1)
                         : "move";
}

const char *mock_chat_read(MockRequest *request, const char *system, const char *user)
{
    MockQuestion *question = NULL;
    char *rest = g_string_chunk_insert(request->strings, user);

    mock_request_add_text(request, system);
    mock_request_add_text(request, user);
    for (char *line; (line = strsep(&rest, "\n")) != NULL;) {
        char *end;

        if (line[0] == '[' && (end = strstr(line, "] ")) != NULL) {
            *end = '\0';
            question = mock_request_add_question(request, line + 1, end + 2);
        } else if (strncmp(line, "- \"", 3) == 0 && (end = strchr(line + 3, '"')) != NULL) {
            if (question == NULL) {
                question = mock_request_add_question(request, id_in_form(request, system), "");
            }
            *end = '\0';
            g_ptr_array_add(question->options, line + 3);
        }
    }
    return request->schema == NULL || is_strict(request->schema)
               ? NULL
               : "every object in the schema must require all its properties and allow no other";
}

static json_t *answer_object(const MockRequest *request)
{
    const json_t *properties = json_object_get(request->schema, "properties");
    bool as_list = properties == NULL || json_object_get(properties, "answers") != NULL;
    json_t *object = json_object();
    g_autoptr(json_t) list = json_array();

    if (properties == NULL || json_object_get(properties, "reason") != NULL) {
        json_object_set_new(object, "reason", json_string("It looked best."));
    }
    for (int i = 0; i < request->call.question_count; i++) {
        const MockQuestion *question = &request->call.questions[i];
        bool yes = question->yes >= 0.5;

        if (question->options->len > 0) {
            json_object_set_new(object, question->id, json_string(mock_choice(request, question)));
            if (json_object_get(properties, "confidence") != NULL) {
                json_object_set_new(object, "confidence", json_real(question->confidence));
            }
        } else if (as_list) {
            json_array_append_new(list, json_pack("{ss sb}", "id", question->id, "yes", yes));
        } else {
            json_object_set_new(object, question->id, json_boolean(yes));
        }
    }
    if (json_array_size(list) > 0) {
        json_object_set(object, "answers", list);
    }
    return object;
}

char *mock_chat_content(const MockRequest *request)
{
    if (request->call.content != NULL) {
        return g_strdup(request->call.content);
    }
    if (request->call.act == MOCK_UNREADABLE) {
        return g_strdup("Let me think.\nSeveral of these look fine to me.");
    }
    if (request->call.act == MOCK_CUT_OFF) {
        return g_strdup("{\"reason\": \"It look");
    }
    g_autoptr(json_t) object = answer_object(request);
    return json_to_line(object);
}
