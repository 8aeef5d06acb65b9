#include "cli/report_flags.h"

static bool run(const Command *command, char **arguments, GError **error)
{
    g_auto(ReportFlags) flags = {};
    const GOptionEntry entries[] = {
        FAIL_ON_FLAG_ENTRY(flags),
        REPORT_FLAG_ENTRIES(flags),
        G_OPTION_ENTRY_NULL,
    };
    g_auto(GStrv) paths = command_parse(command, arguments, entries, 2, 2, error);
    ReportStyle style;

    return paths != NULL && report_flags_read(&flags, &style, error) &&
           report_compare_files(paths[0], paths[1], style, error);
}

const Command compare_command = {
    .name = "compare",
    .arguments = "OLD.db NEW.db",
    .summary = "Players of two runs or probes, paired on the deals or positions they share",
    .run = run,
};
