#include "cli/experiment_flags.h"
#include "cli/run_path.h"
#include "cli/run_session.h"

static bool run(const Command *command, char **arguments, GError **error)
{
    g_auto(RunFlags) flags = {0};
    const GOptionEntry own[] = {
        {"shard", 0, 0, G_OPTION_ARG_STRING, &flags.shard,
         "play only share I of N, with that share of the budget", "I/N"},
        {"pause-after", 0, 0, G_OPTION_ARG_STRING, &flags.pause_after,
         "pause after the run's first N games, as a pilot", "N"},
        G_OPTION_ENTRY_NULL,
    };
    g_autofree char *source = NULL;
    g_autoptr(Experiment) wanted = run_flags_parse(command, arguments, own, &flags, &source, error);

    if (wanted == NULL) {
        return false;
    }
    if (flags.out == NULL) {
        flags.out = run_default_path(wanted, source, flags.options.shard);
    }
    return run_session(wanted, &flags, error);
}

const Command run_command = {
    .name = "run",
    .arguments = EXPERIMENT_ARGUMENTS,
    .summary = "Play an experiment, or go on with an unfinished run",
    .run = run,
};
