/* A player's settings as they may be stored and published. */
#include "base/redact.h"
#include "players/kind.h"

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
