#include "games/wording.h"

#include <string.h>

#include "base/assets.h"

Phrases wording_phrases(const Wording *wording, Language language)
{
    g_autofree char *path = g_strconcat(wording->folder, "/phrases.ini", NULL);

    return (Phrases){messages_get(path), language};
}

const char *wording_text(const Wording *wording, Language language, const char *name)
{
    g_autofree char *path = g_strjoin("/", wording->folder, language_codes[language], name, NULL);
    g_autofree char *text = g_strdup(asset_find(path, NULL));

    return text != NULL ? g_intern_string(g_strchomp(text)) : NULL;
}

const char *const *wording_kinds(const Wording *wording)
{
    static const char *const one[] = {"move", NULL};

    return wording->kinds != NULL ? wording->kinds : one;
}

int wording_kind(const Wording *wording, const Choice *choice)
{
    return wording->kind != NULL ? wording->kind(choice) : 0;
}

const char *wording_kind_name(const Wording *wording, const Choice *choice)
{
    return wording_kinds(wording)[wording_kind(wording, choice)];
}

const char *wording_phase(const Wording *wording, const Choice *choice)
{
    return wording->phase != NULL ? wording->phase(choice) : "play";
}

json_t *wording_state(const Wording *wording, const Choice *choice, bool whole)
{
    if (wording->state != NULL) {
        return wording->state(choice, whole);
    }

    Phrases phrases = wording_phrases(wording, LANGUAGE_ENGLISH);
    g_autoptr(GString) text = g_string_new(NULL);
    json_t *state = json_object();

    for (const Field *field = wording->fields; field->name != NULL; field++) {
        field->write(choice, &phrases, g_string_truncate(text, 0));
        json_object_set_new(state, field->name, json_string(text->str));
    }
    return state;
}

static bool is_offered(const Wording *wording, const Choice *choice, Action action)
{
    return wording->is_offered == NULL || wording->is_offered(choice, action);
}

int wording_read_move(const Wording *wording, const Choice *choice, const char *text)
{
    if (wording->read_move != NULL) {
        return wording->read_move(choice, text);
    }

    g_autofree char *wanted = wording_fold(text);

    for (Language language = 0; language < LANGUAGE_COUNT; language++) {
        Phrases phrases = wording_phrases(wording, language);

        for (int i = 0; i < choice->legal_count; i++) {
            Action move = choice->legal[i];
            char name[MOVE_NAME_SIZE];

            wording->name_move(choice, move, &phrases, name);

            g_autofree char *folded = wording_fold(name);
            if (g_str_equal(folded, wanted) && is_offered(wording, choice, move)) {
                return move;
            }
        }
    }
    return MOVE_UNREADABLE;
}

Action wording_default_move(const Wording *wording, const Choice *choice)
{
    return wording->default_move != NULL ? wording->default_move(choice) : choice->legal[0];
}

const char *const *wording_facts(const Wording *wording)
{
    static const char *const none[] = {NULL};

    return wording->facts != NULL ? wording->facts : none;
}

int wording_offered(const Wording *wording, const Choice *choice, Action moves[MAX_LEGAL_ACTIONS])
{
    int count = 0;

    for (int i = 0; i < choice->legal_count; i++) {
        if (is_offered(wording, choice, choice->legal[i])) {
            moves[count++] = choice->legal[i];
        }
    }
    return count;
}

static bool is_wrapping(const char *character)
{
    gunichar code = g_utf8_get_char(character);

    return g_unichar_isspace(code) || g_utf8_strchr("\"'`*[]“”‘’「」『』", -1, code) != NULL;
}

char *wording_fold(const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    g_autofree char *narrow = g_utf8_normalize(valid, -1, G_NORMALIZE_NFKC);
    const char *start = narrow;
    const char *end = narrow + strlen(narrow);

    while (start < end && is_wrapping(start)) {
        start = g_utf8_next_char(start);
    }
    while (start < end) {
        const char *last = g_utf8_prev_char(end);

        if (!is_wrapping(last) && g_utf8_strchr(".!。", -1, g_utf8_get_char(last)) == NULL) {
            break;
        }
        end = last;
    }
    return g_ascii_strdown(start, end - start);
}
