#include "base/json_text.h"

#include "base/text.h"

enum { BLOCK_BYTES = 4096, LONGEST_ESCAPE = sizeof "\\u001F" - 1 };

/* The letter that follows the backslash, or 0 for a byte that stands for itself. */
/* clang-format off */
static const char escapes[UINT8_MAX + 1] = {
    'u', 'u', 'u', 'u', 'u', 'u', 'u', 'u', 'b', 't', 'n', 'u', 'f', 'r', 'u', 'u',
    'u', 'u', 'u', 'u', 'u', 'u', 'u', 'u', 'u', 'u', 'u', 'u', 'u', 'u', 'u', 'u',
    ['"'] = '"', ['\\'] = '\\',
};
/* clang-format on */

static void put_escaped(GString *out, const char *text, size_t length)
{
    char *at = put_room(out, length * LONGEST_ESCAPE);

    for (size_t i = 0; i < length; i++) {
        char escape = escapes[(uint8_t)text[i]];

        if (escape == 0) {
            *at++ = text[i];
        } else if (escape == 'u') {
            at += g_snprintf(at, LONGEST_ESCAPE + 1, "\\u%04X", text[i]);
        } else {
            *at++ = '\\';
            *at++ = escape;
        }
    }
    put_until(out, at);
}

void put_text(GString *out, const char *text)
{
    if (text == NULL) {
        put(out, "null");
        return;
    }

    size_t length = strlen(text);
    g_autofree char *valid =
        text_plain_length(text, length) < length ? g_utf8_make_valid(text, -1) : NULL;

    if (valid != NULL) {
        text = valid;
        length = strlen(valid);
    }
    put(out, "\"");
    for (size_t done = 0; done < length; done += BLOCK_BYTES) {
        put_escaped(out, text + done, MIN(length - done, BLOCK_BYTES));
    }
    put(out, "\"");
}
