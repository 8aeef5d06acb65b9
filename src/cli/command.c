#include "cli/command.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <stdio.h>

#include "base/error.h"
#include "base/names.h"
#include "base/options.h"
#include "base/terminal.h"
#include "cli/progress.h"

static void explain_unknown_flag(const char *argument, const GOptionEntry *flags, GError **error)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    g_auto(GStrv) parts = g_strsplit(argument, "=", 2);

    for (const GOptionEntry *flag = flags; flag->long_name != NULL; flag++) {
        g_ptr_array_add(names, g_strconcat("--", flag->long_name, NULL));
    }
    g_ptr_array_add(names, NULL);

    int index = name_find("flag", parts[0], (const char *const *)names->pdata, error);
    if (index >= 0) {
        fail_input(error, "write %s as %s", parts[0], (char *)names->pdata[index]);
    }
}

GStrv command_parse(const Command *command, char **arguments, const GOptionEntry *flags, int fewest,
                    int most, GError **error)
{
    g_autofree char *usage = g_strconcat("magure ", command->name, NULL);
    g_autoptr(GOptionContext) context = g_option_context_new(command->arguments);
    g_auto(GStrv) rest = g_strdupv(arguments);
    g_autoptr(GError) cause = NULL;
    g_autoptr(GStrvBuilder) operands = g_strv_builder_new();
    bool flags_ended = false;
    int count = 0;

    g_set_prgname(usage);
    g_option_context_set_summary(context, command->summary);
    g_option_context_add_main_entries(context, flags, NULL);
    g_option_context_set_ignore_unknown_options(context, TRUE);
    if (!g_option_context_parse_strv(context, &rest, &cause)) {
        fail_input(error, "%s", cause->message);
        return NULL;
    }
    for (char **argument = rest + 1; *argument != NULL; argument++) {
        if (!flags_ended && g_str_equal(*argument, "--")) {
            flags_ended = true;
        } else if (!flags_ended && (*argument)[0] == '-' && (*argument)[1] != '\0') {
            explain_unknown_flag(*argument, flags, error);
            return NULL;
        } else {
            g_strv_builder_add(operands, *argument);
            count++;
        }
    }
    if (count < fewest || count > most) {
        fail_input(error, "usage: %s %s; see %s --help", usage, command->arguments, usage);
        return NULL;
    }
    return g_strv_builder_end(operands);
}

bool command_read_number(const char *flag, const char *text, int most, int *number, GError **error)
{
    const Option option = {.name = flag, .type = OPTION_INT, .min = 1, .max = most};

    return text == NULL || option_set_text(&option, number, text, error);
}

bool command_read_port(const char *text, int *port, GError **error)
{
    guint64 number = *port;

    if (text != NULL && !g_ascii_string_to_unsigned(text, 10, 0, UINT16_MAX, &number, NULL)) {
        return fail_input(error, "--port takes a number from 0 to %d, not \"%s\"", UINT16_MAX,
                          text);
    }
    *port = (int)number;
    return true;
}

bool command_read_threads(const char *text, int *threads, GError **error)
{
    *threads = (int)g_get_num_processors();
    return command_read_number("--threads", text, 1024, threads, error);
}

bool command_read_choice(const char *what, const char *text, const char *const *names, int *choice,
                         GError **error)
{
    int index = text != NULL ? name_find(what, text, names, error) : 0;

    *choice = MAX(index, 0);
    return index >= 0;
}

bool command_read_json_format(const char *text, bool *json, GError **error)
{
    static const char *const formats[] = {"text", "json", NULL};
    int format;
    bool read = command_read_choice("format", text, formats, &format, error);

    *json = format == 1;
    return read;
}

int command_write_new_file(const char *path, const char *text)
{
    FILE *file = fopen(path, "wxe");

    if (file == NULL) {
        return errno;
    }

    bool written = fputs(text, file) != EOF;
    int cause = fclose(file) == 0 && written ? 0 : errno;

    if (cause != 0) {
        g_unlink(path);
    }
    return cause;
}

void command_print_json(const json_t *value)
{
    g_autofree char *text = terminal_json(value);

    puts(text);
}

void command_notice(const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);

    g_autofree char *safe = terminal_safe(text);
    progress_clear();
    fprintf(stderr, "magure: %s\n", safe);
}
