#include "cli/experiment_flags.h"
#include "cli/rating_flags.h"
#include "cli/run_path.h"
#include "cli/run_session.h"
#include "probe/rating_scale.h"

static bool run(const Command *command, char **arguments, GError **error)
{
    g_auto(RatingFlags) flags = {};
    g_auto(RunFlags) run_flags = {};
    const GOptionEntry own[] = {RATING_FLAG_ENTRIES(flags), G_OPTION_ENTRY_NULL};
    g_autofree char *source = NULL;
    g_autoptr(Experiment) experiment =
        run_flags_parse(command, arguments, own, &run_flags, &source, error);

    if (experiment == NULL) {
        return false;
    }

    g_autoptr(Experiment) wanted =
        rating_from_flags(experiment, &flags, run_flags.options.threads, error);
    if (wanted == NULL) {
        return false;
    }
    if (run_flags.out == NULL) {
        run_flags.out = probe_default_path(wanted, source);
    }
    run_flags.options.rollouts = rating_scale_of(wanted)->rollouts;
    run_flags.options.exact_from = rating_scale_of(wanted)->exact_from;
    return run_session(wanted, &run_flags, error);
}

const Command rate_command = {
    .name = "rate",
    .arguments = EXPERIMENT_ARGUMENTS,
    .summary = "Rate players by their answers to a standard set of positions",
    .run = run,
    .ignored_keys = (const char *const[]){"pairing", "seats", "primary", "margin", "luck", "field",
                                          "rules", NULL},
};
