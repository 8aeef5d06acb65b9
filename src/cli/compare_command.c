#include "cli/report_flags.h"
#include "report/probe/report.h"

static bool run(const Command *command, char **arguments, GError **error)
{
    static const char *const gates[] = {"worse", "not-equivalent", NULL};
    g_auto(ReportFlags) flags = {};
    g_autofree char *fail_on = NULL;
    const GOptionEntry entries[] = {
        {"fail-on", 0, 0, G_OPTION_ARG_STRING, &fail_on,
         "exit with 4 if a player is shown to be worse, or unless each is shown to be equivalent "
         "or better",
         "worse|not-equivalent"},
        REPORT_FLAG_ENTRIES(flags),
        G_OPTION_ENTRY_NULL,
    };
    g_auto(GStrv) paths = command_parse(command, arguments, entries, 2, 2, error);
    ReportStyle style;
    int gate;

    if (paths == NULL || !report_flags_read(&flags, &style, error) ||
        !command_read_choice("--fail-on", fail_on, gates, &gate, error)) {
        return false;
    }
    style.fail_on = fail_on == NULL ? FAIL_NEVER
                    : gate == 0     ? FAIL_ON_WORSE
                                    : FAIL_ON_NOT_EQUIVALENT;

    g_autoptr(Store) old = store_open_any(paths[0], error);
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
