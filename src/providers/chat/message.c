/* Finds where in a chat message the answer is: in its text, a tool call or its thinking. */
#include "providers/chat/chat.h"
#include "providers/chat/reading.h"
#include "providers/wire/fields.h"

/* Arguments come as JSON in a string, or from some servers as the object itself. */
static void append_arguments(GString *text, const json_t *call, const char *key)
{
    const json_t *arguments = json_object_get(call, key);
    g_autofree char *line =
        json_is_object(arguments) ? json_to_line(arguments) : g_strdup(field_text(call, key));

    if (line != NULL) {
        g_string_append_printf(text, "\n%s\n", line);
    }
}

/* False if a text holds a NUL, which would hide the rest of it. */
static bool append_text(GString *text, const json_t *object, const char *key)
{
    const char *part = field_text(object, key);

    g_string_append(text, part != NULL ? part : "");
    return part != NULL || !json_is_string(json_object_get(object, key));
}

static bool gather(const json_t *message, GString *text, GString *thinking)
{
    bool whole = append_text(text, message, "content") &&
                 append_text(thinking, message,
                             field_text(message, "reasoning_content") != NULL ? "reasoning_content"
                                                                              : "reasoning");
    size_t index;
    const json_t *part;

    json_array_foreach (json_object_get(message, "content"), index, part) {
        if (field_is(part, "type", "text")) {
            whole &= append_text(text, part, "text");
        } else if (field_is(part, "type", "thinking")) {
            whole &= append_text(thinking, part, "thinking");
        } else if (field_is(part, "type", "tool_use")) {
            append_arguments(text, part, "input");
        }
    }
    json_array_foreach (json_object_get(message, "tool_calls"), index, part) {
        append_arguments(text, json_object_get(part, "function"), "arguments");
    }
    append_arguments(text, json_object_get(message, "function_call"), "arguments");
    return whole;
}

bool chat_read_message(const json_t *message, const Query *query, Reply *reply)
{
    g_autoptr(GString) text = g_string_new(NULL);
    g_autoptr(GString) thinking = g_string_new(NULL);

    return gather(message, text, thinking) &&
           chat_read_parts(text->str, thinking->str, query, reply);
}

void chat_describe_message(const json_t *message, GString *said, GString *thought)
{
    g_autoptr(GString) text = g_string_new(NULL);

    gather(message, text, thought);
    append_text(text, message, "result");
    append_arguments(text, message, "structured_output");
    thinking_separate(text->str, said, thought);
}
