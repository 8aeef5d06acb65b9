#include "base/error.h"
#include "cli/report_flags.h"

static bool run(const Command *command, char **arguments, GError **error)
{
    g_auto(ReportFlags) flags = {};
    gboolean no_positions = FALSE;
    const GOptionEntry entries[] = {
        REPORT_FLAG_ENTRIES(flags),
        {"no-positions", 0, 0, G_OPTION_ARG_NONE, &no_positions,
         "of a probe or a rating, leave out the single positions and their answers", NULL},
        G_OPTION_ENTRY_NULL,
    };
    g_auto(GStrv) paths = command_parse(command, arguments, entries, 1, G_MAXINT, error);
    g_autoptr(GPtrArray) stores = g_ptr_array_new_with_free_func((GDestroyNotify)store_close);
    ReportStyle style;

    if (paths == NULL || !report_flags_read(&flags, &style, error)) {
        return false;
    }
    style.without_positions = no_positions;
    for (char **path = paths; *path != NULL; path++) {
        if (g_strv_contains((const char *const *)path + 1, *path)) {
            return fail_input(error, "%s is named twice", *path);
        }

        Store *store = store_open_any(*path, error);
        if (store == NULL) {
            return false;
        }
        g_ptr_array_add(stores, store);
    }
    return stores->len == 1 ? report_print(stores->pdata[0], style, error)
                            : report_print_leaderboard(stores, style, error);
}

const Command report_command = {
    .name = "report",
    .arguments = "FILE.db...",
    .summary = "Who leads, and at what cost; several files give one leaderboard",
    .run = run,
};
