/* Writes JSON straight into text, which is many times faster than building
 * and dumping values. */
#pragma once

#include <glib.h>
#include <stdint.h>
#include <string.h>

/* As g_string_append(), without a call in the usual case. */
static inline void put(GString *out, const char *text)
{
    size_t length = strlen(text);

    if (out->len + length < out->allocated_len) {
        memcpy(out->str + out->len, text, length + 1);
        out->len += length;
    } else {
        g_string_append_len(out, text, (gssize)length);
    }
}

static inline void put_digits(GString *out, uint64_t number)
{
    char digits[sizeof "18446744073709551615"];
    char *first = digits + sizeof digits - 1;

    *first = '\0';
    do {
        *--first = (char)('0' + number % 10);
        number /= 10;
    } while (number > 0);
    put(out, first);
}

static inline void put_number(GString *out, const char *before, int64_t number)
{
    put(out, before);
    if (number < 0) {
        put(out, "-");
    }
    put_digits(out, number < 0 ? -(uint64_t)number : (uint64_t)number);
}

static inline void put_numbers(GString *out, const char *before, const int32_t *numbers, int count)
{
    put(out, before);
    put(out, "[");
    for (int i = 0; i < count; i++) {
        put_number(out, i > 0 ? "," : "", numbers[i]);
    }
    put(out, "]");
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
