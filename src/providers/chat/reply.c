/* Reads a chat model's text. Whatever leaves room for doubt is unreadable, and is asked again. */
#include "providers/chat/chat.h"

#include <string.h>

#include "base/names.h"

enum { LONGEST_BARE_ANSWER = 80 };

static const char fence[] = "```";

static bool read_yes_no(const json_t *value, Answer *answer)
{
    static const char *const words[] = {"no", "yes", "false", "true", "いいえ", "はい", NULL};
    int index = json_is_string(value) ? name_find("", json_string_value(value), words, NULL) : -1;

    answer->yes = index >= 0 ? index % 2 : json_is_true(value);
    return index >= 0 || json_is_boolean(value);
}

static bool read_answer(const json_t *value, const Question *question, Answer *answer)
{
    if (question->type == QUESTION_YES_NO) {
        return read_yes_no(value, answer);
    }
    answer->choice = g_strdup(json_string_value(value));
    return answer->choice != NULL;
}

/* False if the id is missing or was seen before, in any letter case. */
static bool add_value(GHashTable *values, const char *id, json_t *value)
{
    return id != NULL && g_hash_table_insert(values, g_ascii_strdown(id, -1), value);
}

static bool collect_values(const json_t *object, GHashTable *values)
{
    const char *key;
    size_t index;
    json_t *value;

    json_object_foreach ((json_t *)object, key, value) {
        if (!add_value(values, key, value)) {
            return false;
        }
    }
    json_array_foreach (json_object_get(object, "answers"), index, value) {
        if (!add_value(values, json_string_value(json_object_get(value, "id")),
                       json_object_get(value, "yes"))) {
            return false;
        }
    }
    return true;
}

bool chat_read_object(const json_t *object, const Query *query, Reply *reply)
{
    g_autoptr(GHashTable) values = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);

    if (!collect_values(object, values)) {
        return false;
    }
    reply->reason = g_strdup(json_string_value(g_hash_table_lookup(values, "reason")));
    for (int i = 0; i < query->question_count; i++) {
        const Question *question = &query->questions[i];
        g_autofree char *id = g_ascii_strdown(question->id, -1);

        if (!read_answer(g_hash_table_lookup(values, id), question, &reply->answers[i])) {
            return false;
        }
    }
    return true;
}

static const char *skip_space(const char *text)
{
    return text + strspn(text, " \t\r\n");
}

static const char *skip_fences(const char *text)
{
    for (text = skip_space(text); strncmp(text, fence, strlen(fence)) == 0;) {
        text += strspn(text, "`");
        text += g_ascii_strncasecmp(text, "json", 4) == 0 ? 4 : 0;
        text = skip_space(text);
    }
    return text;
}

/* Words may lead up to a fenced block. None may follow an object: they could take it back. */
static json_t *parse_only_object(const char *text, const char *first_brace)
{
    const char *first_fence = strstr(text, fence);
    const char *end = text + strlen(text);
    g_autoptr(json_t) only = NULL;

    if (first_fence != NULL && first_fence < first_brace) {
        text = first_fence;
    }
    for (text = skip_fences(text); *text == '{';) {
        json_error_t where;
        g_autoptr(json_t) object =
            json_loadb(text, end - text, JSON_REJECT_DUPLICATES | JSON_DISABLE_EOF_CHECK, &where);

        if (object == NULL || (only != NULL && !json_equal(only, object))) {
            return NULL;
        }
        if (only == NULL) {
            only = g_steal_pointer(&object);
        }
        text = skip_fences(text + where.position);
    }
    return *text == '\0' ? g_steal_pointer(&only) : NULL;
}

static bool read_bare(const char *text, const Query *query, Reply *reply)
{
    static const char wrapping[] = " \t\r\n`*\"'";

    text = skip_fences(text);
    text += strspn(text, wrapping);
    size_t length = strlen(text);
    while (length > 0 && strchr(wrapping, text[length - 1]) != NULL) {
        length--;
    }
    if (query->question_count != 1 || length == 0 || length > LONGEST_BARE_ANSWER ||
        memchr(text, '\n', length) != NULL) {
        return false;
    }
    g_autoptr(json_t) line = json_stringn(text, length);
    return read_answer(line, &query->questions[0], &reply->answers[0]);
}

static bool read_final_text(const char *text, const Query *query, Reply *reply)
{
    const char *brace = strchr(text, '{');

    if (brace == NULL) {
        return read_bare(text, query, reply);
    }
    g_autoptr(json_t) object = parse_only_object(text, brace);
    return object != NULL && chat_read_object(object, query, reply);
}

bool chat_read_text(const char *text, const Query *query, Reply *reply)
{
    static const char thought_end[] = "</think>";
    const char *end = strstr(text, thought_end);

    if (end == NULL) {
        return !g_str_has_prefix(skip_space(text), "<think>") &&
               read_final_text(text, query, reply);
    }
    /* A chat template may put the opening tag in the prompt. A reason may quote either tag. */
    g_autoptr(json_t) whole = parse_only_object(text, text);
    return read_final_text(whole != NULL ? text : end + strlen(thought_end), query, reply);
}
