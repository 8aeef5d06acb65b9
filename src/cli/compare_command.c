#include "cli/report_flags.h"
#include "report/probe/report.h"

static bool run(const Command *command, char **arguments, GError **error)
{
    ReportStyle style;
    g_auto(GStrv) paths = report_flags_parse(command, arguments, 2, &style, error);
    g_autoptr(Store) old = paths != NULL ? store_open_any(paths[0], error) : NULL;
    g_autoptr(Store) new = old != NULL ? store_open_any(paths[1], error) : NULL;

    if (new == NULL) {
        return false;
    }
    return store_is_probe(old) || store_is_probe(new)
               ? probe_report_print_compared(old, new, style, error)
               : report_print_compared(old, new, style, error);
}

const Command compare_command = {
    .name = "compare",
    .arguments = "OLD.db NEW.db",
    .summary = "Players of two runs or probes, paired on the deals or positions they share",
    .run = run,
};
