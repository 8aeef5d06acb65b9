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
