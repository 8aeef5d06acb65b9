#include <errno.h>
#include <locale.h>
#include <stdio.h>

#include "base/error.h"
#include "base/names.h"
#include "cli/command.h"
#include "games/registry.h"

extern const Command init_command, plan_command, prompt_command, run_command, report_command,
    compare_command, mistakes_command, review_command, probe_command, rate_command,
    illusion_command, play_command, view_command, picture_command, import_command, export_command,
    merge_command, solve_command, schema_command;

static const Command *const commands[] = {
    &init_command,     &plan_command,    &prompt_command,   &rate_command,    &run_command,
    &report_command,   &compare_command, &mistakes_command, &review_command,  &probe_command,
    &illusion_command, &play_command,    &view_command,     &picture_command, &import_command,
    &export_command,   &merge_command,   &solve_command,    &schema_command,  NULL,
};

static void print_usage(FILE *stream)
{
    fputs("Usage: magure COMMAND [ARGUMENT...]\n\n"
          "Seats AI players at riichi mahjong or Othello and tells skill from a fluke.\n\n",
          stream);
    for (int i = 0; commands[i] != NULL; i++) {
        fprintf(stream, "  %-9s %s\n", commands[i]->name, commands[i]->summary);
    }
    for (int i = 0; registered_games[i] != NULL; i++) {
        fprintf(stream, "%s %s", i == 0 ? "\nGames:" : ",", registered_games[i]->name);
    }
    fputs("\n\nmagure COMMAND --help lists a command's flags.\n", stream);
}

static bool dispatch(char **arguments, GError **error)
{
    static const char *const help_words[] = {"--help", "-h", "help", NULL};
    const char *names[G_N_ELEMENTS(commands)] = {NULL};
    char *command_help[] = {arguments[1], (char *)"--help", NULL};

    if (g_str_equal(arguments[0], "help") && arguments[1] != NULL) {
        arguments = command_help;
    }
    if (g_strv_contains(help_words, arguments[0])) {
        print_usage(stdout);
        return true;
    }
    if (g_str_equal(arguments[0], "--version")) {
        puts("magure " MAGURE_VERSION);
        return true;
    }
    for (int i = 0; commands[i] != NULL; i++) {
        names[i] = commands[i]->name;
    }

    int index = name_find("command", arguments[0], names, error);
    return index >= 0 && commands[index]->run(commands[index], arguments, error);
}

static void show_message(G_GNUC_UNUSED const char *domain, G_GNUC_UNUSED GLogLevelFlags level,
                         const char *text, G_GNUC_UNUSED void *context)
{
    command_notice("%s", text);
}

int main(int argc, char **argv)
{
    g_autoptr(GError) error = NULL;

    /* Everything is UTF-8, and numbers keep their decimal point, whatever the user's locale. */
    setlocale(LC_CTYPE, "C.UTF-8");

    /* GLib makes its C locale for the first number that it reads. Threads that race to that can be
     * left with EAGAIN in errno, and take a good number for a bad one. */
    g_ascii_strtoll("0", NULL, 10);
    g_log_set_handler(NULL, G_LOG_LEVEL_MESSAGE, show_message, NULL);
    if (argc < 2) {
        print_usage(stderr);
        return MAGURE_ERROR_INPUT;
    }
    if (dispatch(argv + 1, &error) && (fflush(stdout) != 0 || ferror(stdout))) {
        fail_with(&error, MAGURE_ERROR_FAILED, "cannot write the output: %s", g_strerror(errno));
    }
    if (error == NULL) {
        return 0;
    }
    fflush(stdout);
    command_notice("%s", error->message);
    return error->domain == MAGURE_ERROR ? error->code : MAGURE_ERROR_FAILED;
}
