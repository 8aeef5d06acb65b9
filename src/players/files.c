/* What only an experiment file may write: wording kept in files beside it, and shorthands. */
#include "players/prompt_texts.h"

#include "base/error.h"
#include "base/file.h"
#include "base/text.h"

/* Without the space at its end. */
static json_t *read_text(const char *path, GError **error)
{
    g_autoptr(GBytes) bytes = file_read(path, LONGEST_WORDING, error);
    size_t size = 0;
    const char *data = bytes != NULL ? g_bytes_get_data(bytes, &size) : NULL;

    if (bytes == NULL) {
        return NULL;
    }
    if (size == 0 || !g_utf8_validate_len(data, size, NULL)) {
        fail_input(error, size == 0 ? "is empty" : "is not UTF-8 text; save it as UTF-8");
        return NULL;
    }
    g_autoptr(GString) text = g_string_new(NULL);

    while (*data != '\0') {
        g_autofree char *line = text_take_line(&data);

        g_string_append_printf(text, "%s\n", line);
    }
    return json_string(g_strchomp(text->str));
}

static bool load_file(json_t *members, const Spec *spec, const char *key, const char *folder,
                      GError **error)
{
    g_autofree char *file_key = g_strconcat(key, "_file", NULL);
    bool also_inline = spec_find(spec, key) != NULL;

    if (spec_find(spec, file_key) == NULL) {
        return true;
    }
    if (also_inline) {
        return fail_input(error, "give either %s or %s, not both", key, file_key);
    }
    const char *name = spec_text(spec, file_key, error);
    if (name == NULL) {
        return false;
    }
    g_autofree char *path =
        g_path_is_absolute(name) ? g_strdup(name) : g_build_filename(folder, name, NULL);
    json_t *text = read_text(path, error);
    if (text == NULL) {
        g_prefix_error(error, "%s: ", path);
        return false;
    }
    json_object_del(members, *spec->bad_key);
    json_object_set_new(members, key, text);
    return true;
}

static void join_principles(json_t *members, const Spec *spec)
{
    const json_t *list = spec_find(spec, "principles");
    g_autoptr(GString) text = g_string_new(NULL);
    size_t index;
    json_t *item;

    json_array_foreach (list, index, item) {
        if (!json_is_string(item)) {
            return;
        }
        g_string_append_printf(text, "%s- %s", index > 0 ? "\n" : "", json_string_value(item));
    }
    if (json_is_array(list)) {
        json_object_set_new(members, *spec->bad_key, json_string(text->str));
    }
}

/* A player that lists its own sources has said what counts. Set-up lines may name files as
 * arguments do. */
static void add_sources(json_t *members, const Spec *spec, const char *key, const char *folder)
{
    g_autoptr(json_t) list = json_array();

    json_array_extend(list, (json_t *)spec_find(spec, key));
    json_array_extend(list, (json_t *)spec_find(spec, "setup"));

    g_autofree const char **words = g_new0(const char *, json_array_size(list) + 1);
    for (size_t i = 0; i < json_array_size(list); i++) {
        words[i] = json_string_value(json_array_get(list, i));
    }
    if (words[0] != NULL && spec_find(spec, "sources") == NULL) {
        json_object_set_new(members, "sources", sources_find(words, folder));
    }
}

static bool place_command(json_t *members, const Spec *spec, const char *key,
                          const char *folder_key, const char *folder, GError **error)
{
    const char *own_folder = json_string_value(spec_find(spec, folder_key));
    const char *written = spec_find(spec, folder_key) != NULL ? *spec->bad_key : NULL;
    const json_t *command = spec_find(spec, key);
    g_auto(GStrv) words = NULL;

    if (json_is_string(command)) {
        if (!g_shell_parse_argv(json_string_value(command), NULL, &words, NULL)) {
            return fail_input(error, "write %s as a list, such as [python3, program.py]", key);
        }
        json_t *list = json_array();

        for (char **word = words; *word != NULL; word++) {
            json_array_append_new(list, json_string(*word));
        }
        json_object_set_new(members, *spec->bad_key, list);
    }
    if (command != NULL && (written == NULL || own_folder != NULL)) {
        g_autofree char *base = g_canonicalize_filename(folder, NULL);
        g_autofree char *absolute =
            g_canonicalize_filename(written != NULL ? own_folder : ".", base);

        json_object_set_new(members, written != NULL ? written : folder_key,
                            json_from_text(absolute));
        add_sources(members, spec, key, absolute);
    }
    return true;
}

bool player_load_files(json_t *spec, const char *folder, const char **bad_key, GError **error)
{
    static const char *const keys[] = {"system", "question", "principles", "template"};
    static const char *const parts[] = {"first", "then"};
    const char *key = NULL;
    const Spec reader = {.members = spec, .bad_key = &key};

    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++) {
        if (!load_file(spec, &reader, keys[i], folder, error)) {
            *bad_key = key;
            return false;
        }
    }
    join_principles(spec, &reader);
    if (!place_command(spec, &reader, "facts_command", "facts_folder", folder, error) ||
        !place_command(spec, &reader, "command", "folder", folder, error)) {
        *bad_key = key;
        return false;
    }
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++) {
        json_t *inner = (json_t *)spec_find(&reader, parts[i]);

        if (inner != NULL && !player_load_files(inner, folder, bad_key, error)) {
            *bad_key = key;
            return false;
        }
    }
    return true;
}
