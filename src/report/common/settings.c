#include "report/common/settings.h"

#include "base/json.h"

enum { LONGEST_SETTING = 60 };

static const char *const part_keys[] = {"first", "then", NULL};

json_t *settings_for_publishing(const Experiment *experiment)
{
    json_t *settings = experiment_to_json(experiment);

    player_redact_each(json_object_get(settings, "players"));
    return settings;
}

/* Settings of the user's machine, which say nothing of the play. */
static bool is_local_setting(const char *key)
{
    static const char *const keys[] = {"api_key_env", "concurrency", "timeout", "max_tokens_field",
                                       NULL};

    return g_strv_contains(keys, key);
}

static void describe(GString *out, const json_t *value, bool nested)
{
    const char *key;
    size_t index = 0;
    json_t *member;

    if (json_is_object(value)) {
        g_string_append(out, nested ? "{" : "");
        json_object_foreach ((json_t *)value, key, member) {
            if (!is_local_setting(key) && !g_str_equal(key, "sources")) {
                g_string_append_printf(out, "%s%s: ", index++ > 0 ? ", " : "", key);
                describe(out, member, true);
            }
        }
        g_string_append(out, nested ? "}" : "");
    } else if (json_is_array(value)) {
        g_string_append(out, nested ? "[" : "");
        json_array_foreach (value, index, member) {
            g_string_append(out, index > 0 ? ", " : "");
            describe(out, member, true);
        }
        g_string_append(out, nested ? "]" : "");
    } else {
        g_autofree char *text =
            json_is_string(value) ? g_strdup(json_string_value(value)) : json_to_line(value);
        bool cut = nested && g_utf8_strlen(text, -1) > LONGEST_SETTING;

        g_string_append_len(out, text,
                            cut ? g_utf8_offset_to_pointer(text, LONGEST_SETTING) - text : -1);
        g_string_append(out, cut ? "..." : "");
    }
}

void settings_describe(GString *out, const json_t *value)
{
    describe(out, value, false);
}

/* Gathers a player's settings, and under such keys as "then.effort" those of a router's parts. */
static void flatten_player(const json_t *players, const json_t *player, const char *prefix,
                           json_t *settings)
{
    const char *key;
    json_t *value;

    json_object_foreach ((json_t *)player, key, value) {
        const json_t *part =
            json_is_string(value) ? json_object_get(players, json_string_value(value)) : value;
        bool nested = g_strv_contains(part_keys, key);
        g_autofree char *path = g_strconcat(prefix, key, nested ? "." : "", NULL);

        if (nested) {
            flatten_player(players, part, path, settings);
        } else if (!is_local_setting(key)) {
            json_object_set(settings, path, value);
        }
    }
}

static json_t *settings_of_player(const Experiment *experiment, const char *name)
{
    g_autoptr(json_t) stored = settings_for_publishing(experiment);
    const json_t *players = json_object_get(stored, "players");
    json_t *settings = json_object();

    flatten_player(players, json_object_get(players, name), "", settings);
    return settings;
}

static void describe_side(GString *out, const json_t *value)
{
    if (value == NULL) {
        g_string_append_c(out, '-');
    } else {
        describe(out, value, true);
    }
}

char *settings_describe_changes(const Experiment *before, const char *old_name,
                                const Experiment *after, const char *new_name)
{
    g_autoptr(json_t) old = settings_of_player(before, old_name);
    g_autoptr(json_t) new = settings_of_player(after, new_name);
    g_autoptr(json_t) both = json_copy(new);
    GString *out = g_string_new(NULL);
    const char *key;
    const json_t *value;

    json_object_update_missing(both, old);
    json_object_foreach (both, key, value) {
        if (!json_equal(json_object_get(old, key), json_object_get(new, key))) {
            g_string_append_printf(out, "%s%s: ", out->len > 0 ? "; " : "", key);
            describe_side(out, json_object_get(old, key));
            g_string_append(out, " -> ");
            describe_side(out, json_object_get(new, key));
        }
    }
    return g_string_free(out, FALSE);
}
