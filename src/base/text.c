#include "base/text.h"

#include <glib.h>
#include <string.h>

char *text_take_line(const char **text)
{
    const char *at = *text;
    const char *end = at + strcspn(at, "\r\n");
    GString *line = g_string_sized_new(end - at);

    while (at < end) {
        if (strncmp(at, BYTE_ORDER_MARK, strlen(BYTE_ORDER_MARK)) == 0) {
            at += strlen(BYTE_ORDER_MARK);
        } else {
            g_string_append_c(line, *at++);
        }
    }
    end += *end == '\r';
    *text = end + (*end == '\n');
    return g_string_free(line, FALSE);
}

char *text_beginning(const char *text, int characters)
{
    return g_utf8_substring(text, 0, MIN(g_utf8_strlen(text, -1), characters));
}

static bool is_plain(char byte)
{
    return ((guchar)(byte - ' ') <= '~' - ' ') | (byte == '\n');
}

size_t text_plain_length(const char *text, size_t length)
{
    enum { BLOCK_BYTES = 32 }; /* with no branch inside, so that the compiler uses vectors */
    size_t done = 0;

    for (; done + BLOCK_BYTES <= length; done += BLOCK_BYTES) {
        guchar others = 0;

        for (size_t i = 0; i < BLOCK_BYTES; i++) {
            others += !is_plain(text[done + i]);
        }
        if (others > 0) {
            break;
        }
    }
    while (done < length && is_plain(text[done])) {
        done++;
    }
    return done;
}
