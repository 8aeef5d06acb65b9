/* What `run`, `probe` and `rate` share: their flags, and a session under the user's eye. */
#pragma once

#include "cli/report_flags.h"
#include "run/runner.h"

typedef struct {
    char *out, *threads, *shard, *pause_after, *patience, *baseline;
    gboolean anyway;
    ReportFlags report;

    /* From those above, by run_flags_read(). */
    RunnerOptions options;
    ReportStyle style;
} RunFlags;

void run_flags_clear(RunFlags *flags);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(RunFlags, run_flags_clear)

/* As experiment_flags_parse(), with `own` and then the flags above, which it also reads. */
Experiment *run_flags_parse(const Command *command, char **arguments, const GOptionEntry *own,
                            RunFlags *flags, char **path, GError **error);

bool run_flags_read(RunFlags *flags, GError **error);

/* Plays into `flags->out`, grades a probe's answers, and prints the report, also if it stops early.
 * With a baseline, the report is the comparison with that. */
bool run_session(const Experiment *wanted, const RunFlags *flags, GError **error);
