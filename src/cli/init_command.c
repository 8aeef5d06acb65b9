#include <errno.h>

#include "base/error.h"
#include "cli/command.h"
#include "games/registry.h"

static bool init(const Command *command, char **arguments, GError **error)
{
    g_autofree char *out = NULL;
    const GOptionEntry flags[] = {
        {"out", 'o', 0, G_OPTION_ARG_FILENAME, &out, "the new file (default: experiment.yaml)",
         "FILE"},
        G_OPTION_ENTRY_NULL,
    };
    g_auto(GStrv) names = command_parse(command, arguments, flags, 0, 1, error);

    if (names == NULL) {
        return false;
    }

    const Game *game = names[0] != NULL ? registry_find(names[0], error) : registered_games[0];
    if (game == NULL) {
        return false;
    }

    const char *path = out != NULL ? out : "experiment.yaml";
    g_autofree char *starter = game_starter(game);
    int cause = command_write_new_file(path, starter);

    if (cause != 0) {
        return fail_input(error, "%s: %s%s", path, g_strerror(cause),
                          cause == EEXIST ? "; name a new file" : "");
    }
    command_notice("wrote %s; play it with: magure run %s", path, path);
    return true;
}

const Command init_command = {
    .name = "init",
    .arguments = "[GAME]",
    .summary = "Write a commented starter experiment",
    .run = init,
};
