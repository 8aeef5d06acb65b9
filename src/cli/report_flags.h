/* The command line of a command that prints a report. */
#pragma once

#include "cli/command.h"
#include "report/run/report.h"

/* The flags as typed. Starts as zeros. */
typedef struct {
    char *format, *language, *figures, *figure_format, *fail_on;
    gboolean all;
} ReportFlags;

void report_flags_clear(ReportFlags *flags);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ReportFlags, report_flags_clear)

/* For a list of GOptionEntry. */
// clang-format off
#define REPORT_FLAG_ENTRIES(flags)                                                                 \
    {"format", 0, 0, G_OPTION_ARG_STRING, &(flags).format,                                         \
     "text (default), markdown, csv, json or html", "FORMAT"},                                     \
    {"all", 0, 0, G_OPTION_ARG_NONE, &(flags).all,                                                 \
     "in text, leave nothing out to fit the screen", NULL},                                        \
    LANGUAGE_FLAG_ENTRY((flags).language),                                                         \
    {"figures", 0, 0, G_OPTION_ARG_FILENAME, &(flags).figures,                                     \
     "also write each chart and table into this folder", "DIR"},                                   \
    {"figure-format", 0, 0, G_OPTION_ARG_STRING, &(flags).figure_format,                           \
     "svg (default) or png", "FORMAT"}

#define FAIL_ON_FLAG_ENTRY(flags)                                                                  \
    {"fail-on", 0, 0, G_OPTION_ARG_STRING, &(flags).fail_on,                                       \
     "exit with 4 if a player is shown to be worse, or unless each is shown to be equivalent "     \
     "or better", "worse|not-equivalent"}
// clang-format on

/* Prints the comparison of two run files, or of two probes' files. */
bool report_compare_files(const char *old_path, const char *new_path, ReportStyle style,
                          GError **error);

bool report_flags_read(const ReportFlags *flags, ReportStyle *style, GError **error);
