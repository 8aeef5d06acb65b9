/* What `run` and `probe` share: their flags, and a session under the user's eye. */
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

/* `own` and then the shared flags, as an array of GOptionEntry that the caller owns. */
GArray *run_flags_list(RunFlags *flags, const GOptionEntry *own);

bool run_flags_read(RunFlags *flags, GError **error);

/* Comes between a session that was not interrupted and its report. */
typedef bool (*RunSequel)(const RunFlags *flags, void *context, GError **error);

/* Plays into `flags->out` and prints its report, also if it stops early. With a baseline, the
 * report is the comparison with that. `sequel` may be NULL. */
bool run_session(const Experiment *wanted, const RunFlags *flags, RunSequel sequel, void *context,
                 GError **error);
