/* Writes JSON straight into text, which is many times faster than building
 * and dumping values. */
#pragma once

#include <glib.h>
#include <stdint.h>
#include <string.h>

enum { LONGEST_NUMBER = sizeof "-9223372036854775808" - 1 };

/* Where up to `most` more bytes can be written, without a call in the usual case. put_until() then
 * takes those that were. */
static inline char *put_room(GString *out, size_t most)
{
    size_t length = out->len;

    if (length + most >= out->allocated_len) {
        g_string_truncate(g_string_set_size(out, length + most), length);
    }
    return out->str + length;
}

static inline void put_until(GString *out, char *end)
{
    out->len = end - out->str;
    *end = '\0';
}

/* `text` must not be part of `out`. */
static inline void put(GString *out, const char *text)
{
    size_t length = strlen(text);

    put_until(out, (char *)memcpy(put_room(out, length), text, length) + length);
}

/* Returns the end of what it writes. */
static inline char *spell_number(char *at, int64_t number)
{
    uint64_t size = number < 0 ? -(uint64_t)number : (uint64_t)number;

    if (number < 0) {
        *at++ = '-';
    }
    for (uint64_t rest = size; rest >= 10; rest /= 10) {
        at++;
    }

    char *end = at + 1;
    for (; size >= 10; size /= 10) {
        *at-- = (char)('0' + size % 10);
    }
    *at = (char)('0' + size);
    return end;
}

static inline void put_number(GString *out, const char *before, int64_t number)
{
    put(out, before);
    put_until(out, spell_number(put_room(out, LONGEST_NUMBER), number));
}

static inline void put_numbers(GString *out, const char *before, const int32_t *numbers, int count)
{
    put(out, before);

    char *at = put_room(out, (size_t)count * sizeof "-2147483648" + strlen("[]"));
    *at++ = '[';
    for (int i = 0; i < count; i++) {
        *at = ',';
        at = spell_number(at + (i > 0), numbers[i]);
    }
    *at++ = ']';
    put_until(out, at);
}

/* `text` must need no escapes. */
static inline void put_quoted(GString *out, const char *before, const char *text)
{
    put(out, before);
    put(out, "\"");
    put(out, text);
    put(out, "\"");
}

/* Any text as a JSON string, spelt as json_from_text() and json_to_line() would spell it. NULL
 * is null. */
void put_text(GString *out, const char *text);
