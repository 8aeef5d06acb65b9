#include "players/kind.h"

#include "base/error.h"
#include "base/names.h"

static const char *const reveal_names[] = {"none", "hands", "all", NULL};

const Option reveal_options[] = {
    {"reveal", OPTION_CHOICE, offsetof(Player, reveal),
     "the player sees every hand, or also what is still to be dealt", .choices = reveal_names},
    {0},
};

const json_t *spec_find(const Spec *spec, const char *key)
{
    const char *written;
    json_t *value;

    json_object_foreach ((json_t *)spec->members, written, value) {
        if (name_equal(written, key)) {
            *spec->bad_key = written;
            return value;
        }
    }
    return NULL;
}

const char *spec_text(const Spec *spec, const char *key, GError **error)
{
    const char *text = json_string_value(spec_find(spec, key));

    if (text == NULL) {
        fail_input(error, "%s needs one name as its value", key);
    }
    return text;
}

static bool set_member(const char *key, const json_t *value, const OptionGroup *groups,
                       size_t group_count, const char *const *handled, GError **error)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();

    for (size_t i = 0; i < group_count; i++) {
        const Option *option = options_find(groups[i].table, key);

        if (option != NULL) {
            return option_set(option, groups[i].settings, value, error);
        }
        options_add_names(groups[i].table, names);
    }
    for (; *handled != NULL; handled++) {
        g_ptr_array_add(names, (char *)*handled);
    }
    g_ptr_array_add(names, NULL);
    return name_find("key", key, (const char *const *)names->pdata, error) >= 0;
}

bool spec_read_options(const Spec *spec, const OptionGroup *groups, size_t group_count,
                       const char *const *handled, GError **error)
{
    const char *key;
    json_t *value;

    for (size_t i = 0; i < group_count; i++) {
        options_init(groups[i].table, groups[i].settings);
    }
    json_object_foreach ((json_t *)spec->members, key, value) {
        if (!set_member(key, value, groups, group_count, handled, error)) {
            *spec->bad_key = key;
            return false;
        }
    }
    return true;
}
