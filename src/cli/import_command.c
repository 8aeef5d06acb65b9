#include <stdio.h>

#include "base/error.h"
#include "base/terminal.h"
#include "cli/command.h"
#include "cli/progress.h"
#include "store/import/importer.h"

static const char *plural(int64_t count)
{
    return count == 1 ? "" : "s";
}

static void show_progress(int64_t files_read, int64_t files)
{
    progress_count(files_read, files, "files");
}

static void print_json(const ImportSummary *summary)
{
    json_t *rejected = json_array();
    json_t *skipped = json_array();

    for (guint i = 0; i < summary->rejected->len; i++) {
        const Rejection *rejection = &g_array_index(summary->rejected, Rejection, i);

        json_array_append_new(rejected,
                              json_pack("{so so}", "file", json_from_text(rejection->file),
                                        "reason", json_from_text(rejection->reason)));
    }
    for (guint i = 0; i < summary->skipped->len; i++) {
        json_array_append_new(skipped, json_from_text(summary->skipped->pdata[i]));
    }

    g_autoptr(json_t) result =
        json_pack("{sI so ss? sI sI so}", "imported", (json_int_t)summary->imported, "rejected",
                  rejected, "game", summary->game != NULL ? summary->game->name : NULL, "cut_short",
                  (json_int_t)summary->cut_short, "duplicates", (json_int_t)summary->duplicates,
                  "skipped", skipped);
    command_print_json(result);
}

static void print_text(const ImportSummary *summary, const char *out)
{
    for (guint i = 0; i < summary->skipped->len; i++) {
        command_notice("%s: skipped: not in a known format", (char *)summary->skipped->pdata[i]);
    }
    for (guint i = 0; i < summary->rejected->len; i++) {
        const Rejection *rejection = &g_array_index(summary->rejected, Rejection, i);

        command_notice("%s: %s", rejection->file, rejection->reason);
    }
    if (summary->game == NULL) {
        return;
    }

    g_autofree char *name = terminal_safe(out);
    printf("Imported %" G_GINT64_FORMAT " %s game%s into %s.\n", summary->imported,
           summary->game->name, plural(summary->imported), name);
    if (summary->cut_short > 0) {
        printf("Cut short, and so without placements: %" G_GINT64_FORMAT ".\n", summary->cut_short);
    }
    if (summary->duplicates > 0) {
        printf("Already there, and not stored again: %" G_GINT64_FORMAT ".\n", summary->duplicates);
    }
}

static bool run_import(const Command *command, char **arguments, GError **error)
{
    g_autofree char *out = NULL;
    g_autofree char *format = NULL;
    g_autofree char *threads_text = NULL;
    const GOptionEntry flags[] = {
        {"out", 'o', 0, G_OPTION_ARG_FILENAME, &out, "the run file to create or add to", "RUN.db"},
        JSON_FORMAT_FLAG_ENTRY(format),
        THREADS_FLAG_ENTRY(threads_text),
        {0},
    };
    g_auto(GStrv) paths = command_parse(command, arguments, flags, 1, G_MAXINT, error);
    bool json = false;
    int threads = 0;

    if (paths == NULL || !command_read_json_format(format, &json, error) ||
        !command_read_threads(threads_text, &threads, error)) {
        return false;
    }
    if (out == NULL || *out == '\0') {
        return fail_input(error, "name the run file to write with --out RUN.db");
    }
    progress_begin();

    g_autoptr(ImportSummary) summary =
        import_paths((const char *const *)paths, out, threads, show_progress, error);
    progress_clear();
    if (summary == NULL) {
        return false;
    }
    if (json) {
        print_json(summary);
    } else {
        print_text(summary, out);
    }

    guint rejected = summary->rejected->len;
    if (rejected > 0) {
        return fail_input(error, "%u record%s rejected%s", rejected, plural(rejected),
                          summary->game == NULL ? "; no run file was written" : "");
    }
    return summary->imported + summary->duplicates > 0 || fail_input(error, "found no records");
}

const Command import_command = {
    .name = "import",
    .arguments = "FILE... --out RUN.db",
    .summary = "Replay and check other people's records, from files or folders, and store them",
    .run = run_import,
};
