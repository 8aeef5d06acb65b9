#include "viewer/visit.h"

#include "base/error.h"

const char *visit_word(const Visit *visit, const char *key)
{
    return messages_text(messages_get("viewer/viewer.ini"), visit->language, "viewer", key);
}

const char *visit_text(const Visit *visit, const char *key)
{
    return g_hash_table_lookup(visit->query, key);
}

bool visit_has(const Visit *visit, const char *key, const char *value)
{
    return g_strcmp0(visit_text(visit, key), value) == 0;
}

bool visit_number(const Visit *visit, const char *key, int64_t least, int64_t most, int64_t *number,
                  GError **error)
{
    const char *text = visit_text(visit, key);

    return text == NULL || g_ascii_string_to_signed(text, 10, least, most, number, NULL) ||
           fail_input(error, "there is no %s \"%s\"", key, text);
}

bool visit_player(const Visit *visit, int *player, GError **error)
{
    const char *name = visit_text(visit, "player");
    guint index = 0;
    bool found = name != NULL &&
                 g_ptr_array_find_with_equal_func(visit->store->players, name, g_str_equal, &index);

    *player = found ? (int)index : -1;
    return found || name == NULL || fail_input(error, "there is no player \"%s\"", name);
}

char *visit_address(const Visit *visit, const char *path, const char *key, const char *value)
{
    static const char *const keys[] = {"game",    "seat", "hands", "player", "order",
                                       "reverse", "only", "page",  "turn"};
    GString *address = g_string_new(path);

    g_string_append_printf(address, "?lang=%s",
                           g_strcmp0(key, "lang") == 0 ? value : language_codes[visit->language]);
    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++) {
        const char *text = g_strcmp0(key, keys[i]) == 0 ? value : visit_text(visit, keys[i]);

        if (text != NULL) {
            g_string_append_printf(address, "&%s=", keys[i]);
            g_string_append_uri_escaped(address, text, NULL, FALSE);
        }
    }
    return g_string_free(address, FALSE);
}

void visit_append_switch(const Visit *visit, const char *key, const char *value, const char *label,
                         bool current)
{
    g_autofree char *address = visit_address(visit, visit->path, key, value);

    markup_append(visit->out, "<a href='%s' data-keeps-turn aria-current='%s'>%s</a>", address,
                  current ? "true" : "false", label);
}

void visit_append_later(const Visit *visit, const char *path)
{
    g_autofree char *address = visit_address(visit, path, NULL, NULL);

    markup_append(visit->out, "<div data-load='%s'><p class='pending'>%s</p></div>\n", address,
                  visit_word(visit, "loading"));
}

static void append_tab(const Visit *visit, const char *path, const char *key)
{
    markup_append(visit->out, "<a href='%s?lang=%s' aria-current='%s'>%s</a>", path,
                  language_codes[visit->language],
                  g_str_equal(path, visit->path) ? "page" : "false", visit_word(visit, key));
}

void visit_open_page(const Visit *visit, const char *title)
{
    g_autofree char *file = g_path_get_basename(visit->site->path);

    markup_append(
        visit->out,
        "<!doctype html>\n<html lang='%s'><meta charset='utf-8'>"
        "<meta name='viewport' content='width=device-width, initial-scale=1'>"
        "<title>%s · %s</title><link rel='icon' href='/icon.svg'>"
        "<link rel='stylesheet' href='/viewer.css'><link rel='stylesheet' href='/replay.css'>"
        "<link rel='stylesheet' href='/report.css'><script src='/dom.js' defer></script>"
        "<script src='/replay.js' defer></script><script src='/viewer.js' defer></script>\n<header "
        "class='bar'>"
        "<span class='brand'><img src='/icon.svg' alt=''>magure</span><span class='file'>%s</span>"
        "<nav>",
        language_codes[visit->language], title, file, file);
    if (!visit->site->holds_probe) {
        append_tab(visit, "/", "games");
        append_tab(visit, "/decisions", "decisions");
    }
    append_tab(visit, "/standings", "standings");
    g_string_append(visit->out, "</nav><span class='switch'>");
    visit_append_switch(visit, "lang", "en", "EN", visit->language == LANGUAGE_ENGLISH);
    visit_append_switch(visit, "lang", "ja", "JA", visit->language == LANGUAGE_JAPANESE);
    markup_append(visit->out,
                  "</span><button class='theme' title='%s' aria-label='%s'></button></header>\n"
                  "<p class='lost' role='alert'>%s</p>"
                  "<div role='status' data-load='/part/stop?lang=%s'></div><main>\n",
                  visit_word(visit, "theme"), visit_word(visit, "theme"),
                  visit_word(visit, "offline"), language_codes[visit->language]);
}

void visit_close_page(const Visit *visit)
{
    g_string_append(visit->out, "</main></html>\n");
}
