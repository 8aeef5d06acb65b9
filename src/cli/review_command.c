#include "cli/command.h"
#include "cli/report_flags.h"
#include "cli/review_watch.h"

static bool review(const Command *command, char **arguments, GError **error)
{
    g_autofree char *rollouts = NULL;
    g_autofree char *exact_from = NULL;
    g_autofree char *threads = NULL;
    g_auto(ReportFlags) report = {0};
    gboolean no_grades = FALSE;
    const GOptionEntry flags[] = {
        {"rollouts", 0, 0, G_OPTION_ARG_STRING, &rollouts,
         "trial plays for each decision: more take longer and remove more luck", "N"},
        {"exact-from", 0, 0, G_OPTION_ARG_STRING, &exact_from,
         "solve the decisions with at most this many moves left", "N"},
        {"no-grades", 0, 0, G_OPTION_ARG_NONE, &no_grades, "only measure luck", NULL},
        THREADS_FLAG_ENTRY(threads),
        REPORT_FLAG_ENTRIES(report),
        G_OPTION_ENTRY_NULL,
    };
    g_auto(GStrv) paths = command_parse(command, arguments, flags, 1, 1, error);
    ReviewOptions options = {.skips_grades = no_grades};
    ReportStyle style;

    if (paths == NULL || !command_read_threads(threads, &options.threads, error) ||
        !review_read_effort(rollouts, exact_from, &options, error) ||
        !report_flags_read(&report, &style, error) || !review_watched(paths[0], &options, error)) {
        return false;
    }

    style.for_grades = !no_grades;

    g_autoptr(Store) store = store_open(paths[0], error);
    return store != NULL && report_print(store, style, error);
}

const Command review_command = {
    .name = "review",
    .arguments = "RUN.db",
    .summary = "Grade every decision and measure luck",
    .run = review,
};
