#include "games/mahjong/formats/tenhou/attributes.h"

#include "base/error.h"

enum { QUOTED_BYTES = 60 };

const char *attribute_text(Attributes attributes, const char *name)
{
    for (; *attributes != NULL; attributes += 2) {
        if (strcmp(*attributes, name) == 0) {
            return attributes[1];
        }
    }
    return NULL;
}

static const char *skip_spaces(const char *text)
{
    return text + strspn(text, " ");
}

/* Returns what follows the number, or NULL if there is none or it is out of range. */
static const char *read_number(const char *text, NumberList list, int *number)
{
    char *end = NULL;
    gint64 value = g_ascii_strtoll(text, &end, 10);

    if (end == text || value < G_MININT || value > G_MAXINT) {
        return NULL;
    }
    value *= list.scale;
    if (*end == '.') {
        int place = *skip_spaces(text) == '-' ? -list.scale : list.scale;

        for (end++; g_ascii_isdigit(*end) && (place /= 10) != 0; end++) {
            value += place * g_ascii_digit_value(*end);
        }
    }
    *number = (int)value;
    return value >= list.min && value <= list.max ? skip_spaces(end) : NULL;
}

static int read_numbers(const char *text, NumberList list, int *numbers)
{
    int count = 0;

    for (const char *next = skip_spaces(text); *next != '\0'; next += *next == ',') {
        next = count < list.most ? read_number(next, list, &numbers[count++]) : NULL;
        if (next == NULL || (*next != ',' && *next != '\0')) {
            return -1;
        }
    }
    return count >= list.fewest ? count : -1;
}

int attribute_numbers(Attributes attributes, const char *name, NumberList list, int *numbers,
                      GError **error)
{
    const char *text = attribute_text(attributes, name);
    int count = read_numbers(text != NULL ? text : "", list, numbers);

    if (count < 0 && text == NULL) {
        fail_input(error, "%s is missing", name);
    } else if (count < 0) {
        g_autofree char *quoted = g_utf8_make_valid(text, (gssize)strnlen(text, QUOTED_BYTES));
        g_autofree char *size = list.fewest == list.most
                                    ? g_strdup_printf("%d", list.most)
                                    : g_strdup_printf("%d to %d", list.fewest, list.most);

        fail_input(error, "%s=\"%s\" should be %s number%s from %d to %d", name, quoted, size,
                   list.most == 1 ? "" : "s", list.min / list.scale, list.max / list.scale);
    }
    return count;
}

bool attribute_number(Attributes attributes, const char *name, int max, int *number, GError **error)
{
    return attribute_numbers(attributes, name, (NumberList){1, 1, 0, max, 1}, number, error) == 1;
}
