/* JSON as models write it when they slip. A YAML parser would forgive less: neither a quote inside
 * a string, nor typographic quotes, nor a key that touches its value. */
#include <string.h>

#include "providers/chat/reading.h"

enum { DEEPEST = 32 };

static const char *const quotes[][2] = {{"\"", "\""}, {"'", "'"},   {"“", "”"}, {"‘", "’"},
                                        {"「", "」"}, {"＂", "＂"}, {"`", "`"}};

static bool take(const char **text, const char *mark)
{
    bool found = strncmp(*text, mark, strlen(mark)) == 0;

    *text += found ? strlen(mark) : 0;
    return found;
}

/* `marks` holds a mark's narrow and wide forms. */
static bool is_at(const char *text, const char *marks)
{
    return *text != '\0' && g_utf8_strchr(marks, -1, g_utf8_get_char(text)) != NULL;
}

static bool take_mark(const char **text, const char *marks)
{
    bool found = is_at(*text, marks);

    *text = found ? g_utf8_next_char(*text) : *text;
    return found;
}

static void skip_space_and_comments(const char **text)
{
    for (;;) {
        if (take(text, "//") || take(text, "#")) {
            *text += strcspn(*text, "\n");
        } else if (take(text, "/*")) {
            while (**text != '\0' && !take(text, "*/")) {
                ++*text;
            }
        } else if (!take_mark(text, " \t\r\n　")) {
            return;
        }
    }
}

#define LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_"

/* A quote that more of the sentence follows is part of the string. */
static bool ends_string(const char *after)
{
    after += strspn(after, " \t");
    if (take_mark(&after, ",;")) {
        after += strspn(after, " ");

        const char *rest = after + strspn(after, LETTERS);
        return rest == after || is_at(rest + strspn(rest, " "), ":,]\r\n");
    }
    if (*after == '"') { /* the next key, with no comma before it */
        return strncmp(after + 1 + strspn(after + 1, LETTERS), "\":", 2) == 0;
    }
    return *after == '\0' || is_at(after, "，、}｝]\r\n#/");
}

static json_t *take_string(const char **text, const char *closing, bool is_key)
{
    const char *start = *text;

    while (**text != '\0') {
        const char *end = *text;

        if (!take(text, closing)) {
            *text += end[0] == '\\' && end[1] != '\0' ? 2 : 1;
        } else if (is_key || ends_string(*text)) {
            g_autofree char *raw = g_strndup(start, end - start);
            g_autofree char *literal = g_strconcat("\"", raw, "\"", NULL);
            json_t *decoded = json_loads(literal, JSON_DECODE_ANY, NULL);

            return decoded != NULL ? decoded : json_string(raw);
        }
    }
    return NULL;
}

static json_t *take_scalar(const char **text, bool is_key)
{
    const char *start = *text;

    for (size_t i = 0; i < G_N_ELEMENTS(quotes); i++) {
        if (take(text, quotes[i][0])) {
            return take_string(text, quotes[i][1], is_key);
        }
    }
    while (**text != '\0' && !is_at(*text, is_key ? ":：,{}\n" : ",，{}｝]\n")) {
        *text = g_utf8_next_char(*text);
    }
    g_autofree char *word = g_strstrip(g_strndup(start, *text - start));
    json_t *literal = is_key ? NULL : json_loads(word, JSON_DECODE_ANY, NULL);

    return literal != NULL || *word == '\0' ? literal : json_string(word);
}

static json_t *take_value(const char **text, int depth);

static bool take_member(const char **text, json_t *object, int depth)
{
    g_autoptr(json_t) key = take_scalar(text, true);

    skip_space_and_comments(text);
    if (key == NULL || !take_mark(text, ":：")) {
        return false;
    }
    g_autoptr(json_t) value = take_value(text, depth);

    if (value != NULL) {
        answers_add(object, json_string_value(key), value);
    }
    return value != NULL;
}

static json_t *take_value(const char **text, int depth)
{
    skip_space_and_comments(text);
    bool is_object = take_mark(text, "{｛");

    if (!is_object && !take(text, "[")) {
        return take_scalar(text, false);
    }
    g_autoptr(json_t) whole = is_object ? json_object() : json_array();

    for (bool read = depth < DEEPEST; read;) {
        do {
            skip_space_and_comments(text);
        } while (take_mark(text, ",;，、"));
        if (take_mark(text, is_object ? "}｝" : "]")) {
            return g_steal_pointer(&whole);
        }
        read = is_object ? take_member(text, whole, depth + 1)
                         : json_array_append_new(whole, take_value(text, depth + 1)) == 0;
    }
    return NULL;
}

json_t *loose_object_take(const char **text)
{
    return take_value(text, 0);
}
