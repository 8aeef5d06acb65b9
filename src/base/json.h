/* jansson, with scope cleanup and the project's way of printing. */
#pragma once

#include <glib.h>
#include <jansson.h>
#include <math.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(json_t, json_decref)

/* As a GDestroyNotify. Calling json_decref() through that type would be undefined. */
static inline void json_destroy(void *value)
{
    json_decref(value);
}

/* The caller frees these with g_free(). */
static inline char *json_to_line(const json_t *value)
{
    return json_dumps(value, JSON_ENCODE_ANY | JSON_COMPACT | JSON_REAL_PRECISION(15));
}

static inline char *json_to_indented(const json_t *value)
{
    return json_dumps(value, JSON_ENCODE_ANY | JSON_INDENT(2) | JSON_REAL_PRECISION(15));
}

/* A JSON string from bytes that may not be UTF-8, such as a path or a server's words. */
static inline json_t *json_from_text(const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);

    return json_string(valid);
}

/* JSON's null for what is not finite. */
static inline json_t *json_from_number(double value)
{
    return isfinite(value) ? json_real(value) : json_null();
}

/* NAN for what is not a number. */
static inline double json_to_number(const json_t *value)
{
    return json_is_number(value) ? json_number_value(value) : NAN;
}

/* Members that are absent, or of another type, give NAN, NULL and false. */
static inline double number_at(const json_t *object, const char *key)
{
    return json_to_number(json_object_get(object, key));
}

static inline const char *text_at(const json_t *object, const char *key)
{
    return json_string_value(json_object_get(object, key));
}

static inline bool flag_at(const json_t *object, const char *key)
{
    return json_is_true(json_object_get(object, key));
}
