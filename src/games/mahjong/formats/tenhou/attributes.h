/* An XML element's attributes, read as comma-separated numbers. */
#pragma once

#include <glib.h>

/* Names and values in turn, then NULL. */
typedef const char **Attributes;

/* NULL if absent. */
const char *attribute_text(Attributes attributes, const char *name);

typedef struct {
    int fewest, most; /* how many; with `fewest` 0 the attribute may be absent or empty */
    int min, max;     /* of each, as stored */
    int scale;        /* what each is multiplied by; above 1 it may have a fraction */
} NumberList;

/* Returns how many there are, or -1 with a MAGURE_ERROR_INPUT that quotes the attribute. */
int attribute_numbers(Attributes attributes, const char *name, NumberList list, int *numbers,
                      GError **error);

/* Exactly one whole number from 0 to `max`. */
bool attribute_number(Attributes attributes, const char *name, int max, int *number,
                      GError **error);
