#include "players/kind.h"

#include "base/error.h"
#include "base/names.h"
#include "base/redact.h"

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

static json_t *redact_list(const json_t *list)
{
    g_autofree const char **words = g_new0(const char *, json_array_size(list) + 1);
    json_t *copy = json_array();

    for (size_t i = 0; i < json_array_size(list); i++) {
        words[i] = json_string_value(json_array_get(list, i));

        g_autofree char *word = redact_word(words, (int)i);
        json_array_append_new(copy, json_string(word));
    }
    return copy;
}

void player_redact(json_t *spec)
{
    static const char *const lists[] = {"command", "facts_command", "setup"};

    if (!json_is_object(spec)) {
        return;
    }
    json_object_del(spec, "folder");
    json_object_del(spec, "facts_folder");
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++) {
        if (json_object_get(spec, lists[i]) != NULL) {
            json_object_set_new(spec, lists[i], redact_list(json_object_get(spec, lists[i])));
        }
    }
    player_redact(json_object_get(spec, "first"));
    player_redact(json_object_get(spec, "then"));
}

void player_redact_each(json_t *specs)
{
    const char *name;
    json_t *spec;

    json_object_foreach (specs, name, spec) {
        player_redact(spec);
    }
}

void words_redact(OptionTexts *words)
{
    const OptionTexts whole = *words;

    for (int i = 0; i < whole.count; i++) {
        g_autofree char *word = redact_word(whole.items, i);

        words->items[i] = g_intern_string(word);
    }
}
