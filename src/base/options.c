#include "base/options.h"

#include <math.h>
#include <string.h>

#include "base/error.h"
#include "base/names.h"

#define FIELD(type, option, settings) ((type *)((char *)(settings) + (option)->offset))

static char *scalar_text(const json_t *value)
{
    return json_is_string(value) ? g_strdup(json_string_value(value)) : json_to_line(value);
}

static bool read_bool(const Option *option, const char *text, bool *out, GError **error)
{
    static const char *const words[] = {"true", "false", "yes", "no", "on", "off", NULL};
    int index = name_find("word", text, words, NULL);

    if (index < 0) {
        return fail_input(error, "%s must be true or false, not \"%s\"", option->name, text);
    }
    *out = index % 2 == 0;
    return true;
}

/* Whole numbers may be grouped in thousands: 25,000 or 25_000. */
static bool read_whole(const Option *option, const char *text, int64_t min, int64_t max,
                       int64_t *out, GError **error)
{
    g_autoptr(GString) digits = g_string_new(text);
    gint64 number;

    if (strpbrk(text, ",_") != NULL &&
        g_regex_match_simple("^[-+]?[1-9][0-9]{0,2}([,_][0-9]{3})+$", text, 0, 0)) {
        g_string_replace(digits, ",", "", 0);
        g_string_replace(digits, "_", "", 0);
    }
    if (!g_ascii_string_to_signed(digits->str, 10, min, max, &number, NULL)) {
        return fail_input(error, "%s must be a whole number from %lld to %lld, not \"%s\"",
                          option->name, (long long)min, (long long)max, text);
    }
    *out = number;
    return true;
}

static bool read_int(const Option *option, const char *text, int *out, GError **error)
{
    int64_t number;

    if (!read_whole(option, text, (int64_t)option->min, (int64_t)option->max, &number, error)) {
        return false;
    }
    *out = (int)number;
    return true;
}

static bool read_real(const Option *option, const char *text, double *out, GError **error)
{
    char *end;
    double number = g_ascii_strtod(text, &end);

    if (end == text || *end != '\0' || !(number >= option->min && number <= option->max)) {
        return fail_input(error, "%s must be a number from %.15g to %.15g, not \"%s\"",
                          option->name, option->min, option->max, text);
    }
    /* Rounded as it will be stored, so that it equals itself when a run resumes. */
    char stored[G_ASCII_DTOSTR_BUF_SIZE];
    *out = g_ascii_strtod(g_ascii_formatd(stored, sizeof stored, "%.15g", number), NULL);
    return true;
}

static bool read_choice(const Option *option, const char *text, int *out, GError **error)
{
    int index = name_find(option->name, text, option->choices, error);

    if (index >= 0) {
        *out = index;
    }
    return index >= 0;
}

static bool set_ints(const Option *option, int *out, const json_t *list, GError **error)
{
    if (json_array_size(list) != (size_t)option->count) {
        return fail_input(error, "%s must be a list of %d numbers", option->name, option->count);
    }
    for (int i = 0; i < option->count; i++) {
        g_autofree char *text = scalar_text(json_array_get(list, i));

        if (!read_int(option, text, &out[i], error)) {
            return false;
        }
    }
    return true;
}

static bool set_texts(const Option *option, OptionTexts *out, const json_t *list, GError **error)
{
    OptionTexts texts = {.set = !json_is_null(list), .count = (int)json_array_size(list)};

    if ((texts.set && !json_is_array(list)) || texts.count > OPTION_MOST_TEXTS) {
        return fail_input(error, "%s must be a list, such as [a, b], of at most %d items",
                          option->name, OPTION_MOST_TEXTS);
    }
    for (int i = 0; i < texts.count; i++) {
        const char *item = json_string_value(json_array_get(list, i));

        if (item == NULL) {
            return fail_input(error, "item %d of %s must be text", i + 1, option->name);
        }
        texts.items[i] = g_intern_string(item);
    }
    *out = texts;
    return true;
}

bool option_set_text(const Option *option, void *settings, const char *text, GError **error)
{
    switch (option->type) {
    case OPTION_BOOL:
        return read_bool(option, text, FIELD(bool, option, settings), error);
    case OPTION_INT:
        return read_int(option, text, FIELD(int, option, settings), error);
    case OPTION_SEED:
        return read_whole(option, text, 0, INT64_MAX, FIELD(int64_t, option, settings), error);
    case OPTION_REAL:
        return read_real(option, text, FIELD(double, option, settings), error);
    case OPTION_CHOICE:
        return read_choice(option, text, FIELD(int, option, settings), error);
    case OPTION_TEXT:
        if (!g_utf8_validate(text, -1, NULL)) {
            return fail_input(error, "%s is not UTF-8 text", option->name);
        }
        *FIELD(const char *, option, settings) = g_intern_string(text);
        return true;
    default: {
        g_autofree char *bracketed = g_strdup_printf(*text == '[' ? "%s" : "[%s]", text);
        g_autoptr(json_t) list = json_loads(bracketed, 0, NULL);

        return option_set(option, settings, list != NULL ? list : json_false(), error);
    }
    }
}

bool option_set(const Option *option, void *settings, const json_t *value, GError **error)
{
    if (option->type == OPTION_INTS && !json_is_string(value)) {
        return set_ints(option, FIELD(int, option, settings), value, error);
    }
    if (option->type == OPTION_TEXTS) {
        return set_texts(option, FIELD(OptionTexts, option, settings), value, error);
    }
    if (json_is_null(value)) {
        return fail_input(error, "%s needs a value", option->name);
    }
    if (json_is_array(value) || json_is_object(value)) {
        return fail_input(error, "%s takes a single value, not a list or a mapping", option->name);
    }
    g_autofree char *text = scalar_text(value);
    return option_set_text(option, settings, text, error);
}

void options_init(const Option *table, void *settings)
{
    for (const Option *option = table; option != NULL && option->name != NULL; option++) {
        g_autoptr(GError) error = NULL;

        if (option->initial != NULL) {
            option_set_text(option, settings, option->initial, &error);
        } else if (option->type == OPTION_REAL) {
            *FIELD(double, option, settings) = NAN;
        }
        g_assert_no_error(error);
    }
}

const Option *options_find(const Option *table, const char *name)
{
    for (const Option *option = table; option != NULL && option->name != NULL; option++) {
        if (name_equal(option->name, name)) {
            return option;
        }
    }
    return NULL;
}

void options_add_names(const Option *table, GPtrArray *names)
{
    for (const Option *option = table; option != NULL && option->name != NULL; option++) {
        g_ptr_array_add(names, (char *)option->name);
    }
}

static json_t *list_value(const Option *option, const void *settings)
{
    json_t *list = json_array();

    if (option->type == OPTION_INTS) {
        for (int i = 0; i < option->count; i++) {
            json_array_append_new(list, json_integer(FIELD(int, option, settings)[i]));
        }
        return list;
    }
    for (const char **item = FIELD(OptionTexts, option, settings)->items; *item != NULL; item++) {
        json_array_append_new(list, json_string(*item));
    }
    return list;
}

/* NULL when unset: jansson makes no value of NAN or of a NULL string. */
static json_t *option_value(const Option *option, const void *settings)
{
    switch (option->type) {
    case OPTION_BOOL:
        return json_boolean(*FIELD(bool, option, settings));
    case OPTION_INT: {
        int number = *FIELD(int, option, settings);

        return number == 0 && option->min > 0 ? NULL : json_integer(number);
    }
    case OPTION_SEED:
        return json_integer(*FIELD(int64_t, option, settings));
    case OPTION_REAL:
        return json_real(*FIELD(double, option, settings));
    case OPTION_TEXT:
        return json_string(*FIELD(const char *, option, settings));
    case OPTION_CHOICE:
        return json_string(option->choices[*FIELD(int, option, settings)]);
    case OPTION_TEXTS:
        return FIELD(OptionTexts, option, settings)->set ? list_value(option, settings) : NULL;
    default:
        return list_value(option, settings);
    }
}

void options_write(const Option *table, const void *settings, json_t *object)
{
    for (const Option *option = table; option != NULL && option->name != NULL; option++) {
        json_t *value = option_value(option, settings);

        if (value != NULL) {
            json_object_set_new(object, option->name, value);
        }
    }
}

bool options_read(const Option *table, void *settings, const json_t *object, GError **error)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    const char *key;
    json_t *value;

    options_add_names(table, names);
    g_ptr_array_add(names, NULL);
    json_object_foreach ((json_t *)object, key, value) {
        int index = name_find("option", key, (const char *const *)names->pdata, error);

        if (index < 0 || !option_set(&table[index], settings, value, error)) {
            return false;
        }
    }
    return true;
}

static bool change_is_allowed(const Option *option, const json_t *before, const json_t *after)
{
    if (option->change == OPTION_MAY_RISE && before != NULL && after != NULL) {
        return json_number_value(after) >= json_number_value(before);
    }
    return option->change != OPTION_ALTERS_PLAY || before == after || json_equal(before, after);
}

void options_list_conflicts(const Option *table, const void *before, const void *after,
                            const char *prefix, GString *conflicts)
{
    for (const Option *option = table; option != NULL && option->name != NULL; option++) {
        g_autoptr(json_t) old_value = option_value(option, before);
        g_autoptr(json_t) new_value = option_value(option, after);

        if (!change_is_allowed(option, old_value, new_value)) {
            g_autofree char *old_text = old_value ? json_to_line(old_value) : g_strdup("unset");
            g_autofree char *new_text = new_value ? json_to_line(new_value) : g_strdup("unset");

            g_string_append_printf(conflicts, "%s%s: %s -> %s\n", prefix, option->name, old_text,
                                   new_text);
        }
    }
}
