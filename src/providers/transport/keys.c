#include "providers/transport/keys.h"

#include <string.h>

#include "providers/service.h"

static GMutex mutex;
static GData *marked;

void keys_add_variable(const char *name)
{
    g_mutex_lock(&mutex);
    g_datalist_set_data(&marked, name, &marked);
    g_mutex_unlock(&mutex);
}

static bool holds_key(const char *name)
{
    static const char *const endings[] = {"API_KEY", "APIKEY",      "_TOKEN",
                                          "_SECRET", "_ACCESS_KEY", "_SECRET_KEY"};
    g_autofree char *upper = g_ascii_strup(name, -1);
    const char *url_variable;

    g_mutex_lock(&mutex);
    bool found = g_datalist_get_data(&marked, name) != NULL;
    g_mutex_unlock(&mutex);
    for (size_t i = 0; i < G_N_ELEMENTS(endings); i++) {
        found |= g_str_has_suffix(upper, endings[i]);
    }
    return found || service_key_home(name, &url_variable) != NULL;
}

GStrv keys_scrubbed_environment(void)
{
    g_auto(GStrv) all = g_get_environ();
    g_autoptr(GStrvBuilder) kept = g_strv_builder_new();

    for (char **entry = all; *entry != NULL; entry++) {
        g_autofree char *name = g_strndup(*entry, strcspn(*entry, "="));

        if (!holds_key(name)) {
            g_strv_builder_add(kept, *entry);
        }
    }
    return g_strv_builder_end(kept);
}

void keys_redact(GString *text, const char *key)
{
    if (key == NULL || strstr(text->str, key) == NULL) {
        return;
    }
    /* g_string_replace() would move the rest of a long body for each short key. */
    g_auto(GStrv) parts = g_strsplit(text->str, key, -1);
    g_autofree char *joined = g_strjoinv("[key]", parts);
    g_string_assign(text, joined);
}
