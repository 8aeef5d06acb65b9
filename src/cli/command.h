/* A command reads its flags, calls in and prints. Each is defined in NAME_command.c. */
#pragma once

#include <glib.h>

#include "base/json.h"

typedef struct Command Command;

struct Command {
    const char *name;
    const char *arguments; /* for the usage line */
    const char *summary;

    /* Keys of an experiment that mean nothing to the command, and so get no flag. NULL-terminated,
     * or NULL. */
    const char *const *ignored_keys;

    /* `arguments` begins with the command's name. The error's code becomes the exit status. */
    bool (*run)(const Command *command, char **arguments, GError **error);
};

/* Parses the flags, answers --help, and returns the other arguments, which the caller owns. There
 * must be from `fewest` to `most` of them. */
GStrv command_parse(const Command *command, char **arguments, const GOptionEntry *flags, int fewest,
                    int most, GError **error);

/* Flags that several commands have, for a list of GOptionEntry. `text` is a char *. */
// clang-format off
#define THREADS_FLAG_ENTRY(text)                                                                   \
    {"threads", 0, 0, G_OPTION_ARG_STRING, &(text), "threads that work (default: all cores)", "N"}
#define JSON_FORMAT_FLAG_ENTRY(text)                                                               \
    {"format", 0, 0, G_OPTION_ARG_STRING, &(text), "text (default) or json", "FORMAT"}
#define LANGUAGE_FLAG_ENTRY(text)                                                                  \
    {"language", 0, 0, G_OPTION_ARG_STRING, &(text), "en (default) or ja", "CODE"}
// clang-format on

/* A flag's whole number from 1 to `most`. Leaves `*number` alone when `text` is NULL. */
bool command_read_number(const char *flag, const char *text, int most, int *number, GError **error);

/* The value of --port, where 0 is any free one. Leaves `*port` alone when `text` is NULL. */
bool command_read_port(const char *text, int *port, GError **error);

/* The value of --threads, which is all cores when `text` is NULL. */
bool command_read_threads(const char *text, int *threads, GError **error);

/* The place of a flag's value among the NULL-terminated `names`, of which the first is the default.
 * An error calls it a `what`. */
bool command_read_choice(const char *what, const char *text, const char *const *names, int *choice,
                         GError **error);

/* The value of a --format that is text (the default) or json. */
bool command_read_json_format(const char *text, bool *json, GError **error);

/* Returns 0, or an errno: EEXIST if the file is there, which then stays as it is. A failure leaves
 * no part of the text behind. */
int command_write_new_file(const char *path, const char *text);

/* What could drive a terminal is escaped, which leaves the value as it is. */
void command_print_json(const json_t *value);

/* One line on standard error, made safe for a terminal. */
void command_notice(const char *format, ...) G_GNUC_PRINTF(1, 2);
