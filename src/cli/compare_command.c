#include "cli/report_flags.h"

static bool run(const Command *command, char **arguments, GError **error)
{
    ReportStyle style;
    g_auto(GStrv) paths = report_flags_parse(command, arguments, 2, &style, error);
    g_autoptr(Store) old = paths != NULL ? store_open(paths[0], error) : NULL;
    g_autoptr(Store) new = old != NULL ? store_open(paths[1], error) : NULL;

    return new != NULL && report_print_compared(old, new, style, error);
}

const Command compare_command = {
    .name = "compare",
    .arguments = "OLD.db NEW.db",
    .summary = "Players of two runs, paired on the deals they share",
    .run = run,
};
