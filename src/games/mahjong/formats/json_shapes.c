#include "games/mahjong/formats/json_shapes.h"

#include <string.h>

enum { LONGEST_OBJECT = 1024, MOST_SHAPES = 256, MOST_DIGITS = 9 };

typedef struct {
    json_t *object;    /* NULL if the library refuses the shape */
    GPtrArray *blanks; /* its strings and numbers, in the order of the text */
} Shape;

struct JsonShapes {
    GHashTable *by_text; /* Shape */
};

/* A string, or a number if it has no text. */
typedef struct {
    const char *text;
    int length, number;
} Value;

/* An object's text, taken apart. */
typedef struct {
    char shape[LONGEST_OBJECT + 1];
    Value values[LONGEST_OBJECT];
    guint value_count;
} Parts;

static void shape_free(void *data)
{
    Shape *shape = data;

    json_decref(shape->object);
    g_ptr_array_unref(shape->blanks);
    g_free(shape);
}

JsonShapes *json_shapes_new(void)
{
    JsonShapes shapes = {g_hash_table_new_full(g_str_hash, g_str_equal, g_free, shape_free)};

    return g_memdup2(&shapes, sizeof shapes);
}

void json_shapes_free(JsonShapes *shapes)
{
    g_hash_table_unref(shapes->by_text);
    g_free(shapes);
}

/* These two return what follows the value at `at`, or NULL unless it is a plain one. */
static const char *take_string(const char *at, const char *end, Value *value)
{
    value->text = ++at;
    while (at < end && *at != '"' && *at != '\\' && *at >= ' ' && *at <= '~') {
        at++;
    }
    value->length = (int)(at - value->text);
    return at < end && *at == '"' ? at + 1 : NULL;
}

static const char *take_number(const char *at, const char *end, Value *value)
{
    int sign = *at == '-' ? -1 : 1;
    const char *first = at + (sign < 0);

    *value = (Value){};
    for (at = first; at < MIN(end, first + MOST_DIGITS) && g_ascii_isdigit(*at); at++) {
        value->number = value->number * 10 + sign * (*at - '0');
    }

    bool is_whole = at < end && !g_ascii_isalnum(*at) && *at != '.';
    return is_whole && at > first && (*first != '0' || at == first + 1) ? at : NULL;
}

static bool comes_before_colon(const char *at, const char *end)
{
    while (at < end && g_ascii_isspace(*at)) {
        at++;
    }
    return at < end && *at == ':';
}

/* Returns what follows the object, or NULL. A blank is no longer than its value. */
static const char *take_apart(const char *at, const char *end, Parts *parts)
{
    char *shape = parts->shape;
    Value *value = parts->values;
    int depth = 0;

    do {
        const char *start = at;

        if (*at == '"') {
            at = take_string(at, end, value);
            if (at != NULL && comes_before_colon(at, end)) {
                shape = (char *)memcpy(shape, start, at - start) + (at - start);
            } else if (at != NULL) {
                *shape++ = '"';
                *shape++ = '"';
                value++;
            }
        } else if (*at == '-' || g_ascii_isdigit(*at)) {
            at = take_number(at, end, value++);
            *shape++ = '0';
        } else {
            depth += (*at == '{') - (*at == '}');
            *shape++ = *at++;
        }
    } while (at != NULL && at < end && depth > 0);
    *shape = '\0';
    parts->value_count = value - parts->values;
    return depth == 0 ? at : NULL;
}

/* The library keeps an object's members in order. */
static void list_blanks(json_t *value, GPtrArray *blanks)
{
    const char *key;
    size_t index;
    json_t *inner;

    if (json_is_string(value) || json_is_integer(value)) {
        g_ptr_array_add(blanks, value);
    }
    json_object_foreach (value, key, inner) {
        list_blanks(inner, blanks);
    }
    json_array_foreach (value, index, inner) {
        list_blanks(inner, blanks);
    }
}

/* A NUL in the shape cuts it short of its last brace, so the library refuses it. */
static const Shape *find_shape(JsonShapes *shapes, const char *text)
{
    Shape *shape = g_hash_table_lookup(shapes->by_text, text);

    if (shape == NULL) {
        if (g_hash_table_size(shapes->by_text) == MOST_SHAPES) {
            g_hash_table_remove_all(shapes->by_text);
        }
        shape = g_new(Shape, 1);
        *shape = (Shape){json_loads(text, JSON_REJECT_DUPLICATES, NULL), g_ptr_array_new()};
        list_blanks(shape->object, shape->blanks);
        g_hash_table_insert(shapes->by_text, g_strdup(text), shape);
    }
    return shape;
}

json_t *json_shapes_read(JsonShapes *shapes, const char *text, size_t size, size_t *length)
{
    Parts parts;
    const char *after = size > 0 && *text == '{'
                            ? take_apart(text, text + MIN(size, LONGEST_OBJECT), &parts)
                            : NULL;

    if (after == NULL) {
        return NULL;
    }

    const Shape *shape = find_shape(shapes, parts.shape);
    if (shape->object == NULL) {
        return NULL;
    }
    g_assert(shape->blanks->len == parts.value_count);
    for (guint i = 0; i < parts.value_count; i++) {
        const Value *value = &parts.values[i];

        if (value->text != NULL) {
            json_string_setn_nocheck(shape->blanks->pdata[i], value->text, value->length);
        } else {
            json_integer_set(shape->blanks->pdata[i], value->number);
        }
    }
    *length = after - text;
    return shape->object;
}
