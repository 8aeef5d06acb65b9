/* Option tables. A ruleset, bot or service lists its options once, and that list fills its settings
 * struct, checks what users write, stores the settings and decides what a resumed run may change.
 * Strings are interned, so a settings struct is copied freely and never freed. */
#pragma once

#include <stdint.h>

#include "base/json.h"

enum { OPTION_MOST_TEXTS = 32 };

typedef enum {
    OPTION_BOOL,   /* bool */
    OPTION_INT,    /* int, within min and max */
    OPTION_SEED,   /* int64_t, zero or more */
    OPTION_REAL,   /* double, within min and max; NAN when unset */
    OPTION_TEXT,   /* const char *; NULL when unset */
    OPTION_CHOICE, /* int or enum: an index into choices */
    OPTION_INTS,   /* int[count], each within min and max */
    OPTION_TEXTS,  /* OptionTexts */
} OptionType;

typedef struct {
    bool set;
    int count;
    const char *items[OPTION_MOST_TEXTS + 1]; /* NULL-terminated */
} OptionTexts;

typedef enum {
    OPTION_ALTERS_PLAY, /* fixed for the life of a run */
    OPTION_MAY_CHANGE,
    OPTION_MAY_RISE, /* for OPTION_INT and OPTION_REAL */
} OptionChange;

/* A table ends with a row whose name is NULL. A NULL table has no options. */
typedef struct {
    const char *name;
    OptionType type;
    size_t offset;
    const char *help;
    const char *initial; /* as a user would write it; NULL leaves it zero or unset */
    double min, max;
    const char *const *choices; /* NULL-terminated */
    int count;
    OptionChange change;
} Option;

/* Gives every option of a zeroed struct its initial value. */
void options_init(const Option *table, void *settings);

/* The row for a name as users type it, or NULL. */
const Option *options_find(const Option *table, const char *name);

/* Appends the table's names, borrowed, for a suggestion from name_find(). */
void options_add_names(const Option *table, GPtrArray *names);

/* Takes a typed JSON value or its spelling in a string.
 * The error names the option and what it accepts. */
bool option_set(const Option *option, void *settings, const json_t *value, GError **error);
bool option_set_text(const Option *option, void *settings, const char *text, GError **error);

/* Adds every option that has a value to `object`. */
void options_write(const Option *table, const void *settings, json_t *object);

/* Sets every member of `object`; a key that the table lacks is an error. */
bool options_read(const Option *table, void *settings, const json_t *object, GError **error);

/* Appends a line, "PREFIXname: old -> new", for each change that a resumed run may not make. */
void options_list_conflicts(const Option *table, const void *before, const void *after,
                            const char *prefix, GString *conflicts);
