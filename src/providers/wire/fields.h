/* Reading a service's reply, in which anything may be missing, null or of another type. */
#pragma once

#include <math.h>
#include <string.h>

#include "base/json.h"

/* NULL unless it is a string, and one without a NUL, which would hide the rest of it. */
static inline const char *field_text(const json_t *object, const char *key)
{
    const json_t *value = json_object_get(object, key);
    const char *text = json_string_value(value);

    return text != NULL && strlen(text) == json_string_length(value) ? text : NULL;
}

static inline bool field_is(const json_t *object, const char *key, const char *text)
{
    return g_strcmp0(field_text(object, key), text) == 0;
}

/* NAN unless it is a number from 0 to `most`. */
static inline double field_number(const json_t *object, const char *key, double most)
{
    const json_t *value = json_object_get(object, key);
    double number = json_is_number(value) ? json_number_value(value) : NAN;

    return number >= 0 && number <= most ? number : NAN;
}

/* Bounded so that a few of them add up within an int. */
#define FIELD_MOST 1e8

static inline bool field_has_count(const json_t *object, const char *key)
{
    return !isnan(field_number(object, key, FIELD_MOST));
}

/* 0 unless it is a count. */
static inline int field_count(const json_t *object, const char *key)
{
    return (int)fmax(field_number(object, key, FIELD_MOST), 0);
}

static inline int field_inner_count(const json_t *object, const char *outer, const char *key)
{
    return field_count(json_object_get(object, outer), key);
}

/* The first of a body's `choices`, in OpenAI's format. */
static inline json_t *field_first_choice(const json_t *body)
{
    return json_array_get(json_object_get(body, "choices"), 0);
}

/* Whether the list under `key` holds this string. */
static inline bool field_lists(const json_t *object, const char *key, const char *text)
{
    const json_t *list = json_object_get(object, key);

    for (size_t i = 0; i < json_array_size(list); i++) {
        if (g_strcmp0(json_string_value(json_array_get(list, i)), text) == 0) {
            return true;
        }
    }
    return false;
}
