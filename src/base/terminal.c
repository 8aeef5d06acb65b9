#include "base/terminal.h"

#include <glib.h>
#include <string.h>

#include "base/text.h"

bool terminal_is_control(gunichar character)
{
    bool sets_direction = character == 0x061c || character == 0x200e || character == 0x200f ||
                          (character >= 0x202a && character <= 0x202e) ||
                          (character >= 0x2066 && character <= 0x2069);
    bool breaks_line = character == 0x2028 || character == 0x2029;

    return sets_direction || breaks_line || (g_unichar_iscntrl(character) && character != '\n');
}

char *terminal_safe(const char *text)
{
    size_t length = strlen(text);
    size_t plain = text_plain_length(text, length);
    g_autofree char *valid = g_utf8_make_valid(text + plain, -1);
    GString *out = g_string_append_len(g_string_sized_new(length), text, (gssize)plain);
    const char *unwritten = valid;

    for (const char *at = valid; *at != '\0'; at = g_utf8_next_char(at)) {
        if (!g_ascii_isprint(*at) && terminal_is_control(g_utf8_get_char(at))) {
            g_string_append_len(out, unwritten, at - unwritten);
            g_string_append_printf(out, "\\u%04x", g_utf8_get_char(at));
            unwritten = g_utf8_next_char(at);
        }
    }
    g_string_append(out, unwritten);
    return g_string_free(out, FALSE);
}

char *terminal_line(const char *text)
{
    return g_strdelimit(terminal_safe(text != NULL ? text : ""), "\n", ' ');
}

int terminal_width(const char *text)
{
    int width = 0;

    for (const char *at = text; *at != '\0'; at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);

        width += g_unichar_iszerowidth(character) ? 0 : 1 + g_unichar_iswide(character);
    }
    return width;
}

char *terminal_json(const json_t *value)
{
    g_autofree char *text = json_to_indented(value);

    return terminal_safe(text);
}
