#include <stdio.h>

#include "base/error.h"
#include "base/terminal.h"
#include "cli/command.h"
#include "cli/review_watch.h"
#include "run/merge.h"

static void print_merged(const Merged *merged, const char *out, bool json)
{
    if (json) {
        g_autoptr(json_t) summary =
            json_pack("{s:I, s:s, s:s, s:f}", "games", (json_int_t)merged->games, "missing_blocks",
                      merged->missing->str, "repeated_blocks", merged->repeated->str,
                      "left_out_usd", merged->dollars_left_out);

        command_print_json(summary);
    } else {
        g_autofree char *name = terminal_safe(out);

        printf("Merged %lld games into %s.\n", (long long)merged->games, name);
    }
    if (merged->repeated->len > 0) {
        command_notice("repeated blocks, of which the first copy is kept: %s",
                       merged->repeated->str);
    }
    if (merged->dollars_left_out > 0) {
        command_notice("the copies left out cost $%.4g, which the merged file does not count",
                       merged->dollars_left_out);
    }
}

static bool merge(const Command *command, char **arguments, GError **error)
{
    g_autofree char *out = NULL;
    g_autofree char *format = NULL;
    const GOptionEntry flags[] = {
        {"out", 'o', 0, G_OPTION_ARG_FILENAME, &out, "the new run file", "RUN.db"},
        JSON_FORMAT_FLAG_ENTRY(format),
        G_OPTION_ENTRY_NULL,
    };
    g_auto(GStrv) paths = command_parse(command, arguments, flags, 1, G_MAXINT, error);
    g_auto(Merged) merged = {0};
    bool json;

    if (paths == NULL || !command_read_json_format(format, &json, error)) {
        return false;
    }
    if (out == NULL) {
        return fail_input(error, "name the merged file with --out");
    }
    if (!merge_runs(paths, out, &merged, error)) {
        return false;
    }
    print_merged(&merged, out, json);
    if (merged.measures_luck && merged.missing->len == 0) {
        const ReviewOptions as_in_a_run = {(int)g_get_num_processors(), .skips_bots = true};

        return review_watched(out, &as_in_a_run, error);
    }
    return merged.missing->len == 0 ||
           fail_with(error, MAGURE_ERROR_STOPPED,
                     "missing blocks: %s; magure run with --out %s plays them", merged.missing->str,
                     out);
}

const Command merge_command = {
    .name = "merge",
    .arguments = "RUN.db... --out RUN.db",
    .summary = "Join the shards of a run",
    .run = merge,
};
