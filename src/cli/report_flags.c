#include "cli/report_flags.h"

#include "base/error.h"
#include "report/probe/report.h"

void report_flags_clear(ReportFlags *flags)
{
    g_free(flags->format);
    g_free(flags->language);
    g_free(flags->figures);
    g_free(flags->figure_format);
    g_free(flags->fail_on);
}

bool report_flags_read(const ReportFlags *flags, ReportStyle *style, GError **error)
{
    static const char *const formats[] = {"text", "markdown", "csv", "json", "html", NULL};
    static const char *const gates[] = {"worse", "not-equivalent", NULL};
    int gate;
    int format;
    int language;
    int figure_format;

    if (!command_read_choice("format", flags->format, formats, &format, error) ||
        !command_read_choice("language", flags->language, language_codes, &language, error) ||
        !command_read_choice("figure format", flags->figure_format, image_formats, &figure_format,
                             error) ||
        !command_read_choice("--fail-on", flags->fail_on, gates, &gate, error)) {
        return false;
    }
    if (flags->figures == NULL ? flags->figure_format != NULL : *flags->figures == '\0') {
        return fail_input(error, "name a folder for the figures, as in --figures figures");
    }
    *style = (ReportStyle){.format = (ReportFormat)format,
                           .language = (Language)language,
                           .brief = !flags->all,
                           .figures = g_intern_string(flags->figures),
                           .figure_format = (ImageFormat)figure_format,
                           .fail_on = flags->fail_on == NULL ? FAIL_NEVER
                                      : gate == 0            ? FAIL_ON_WORSE
                                                             : FAIL_ON_NOT_EQUIVALENT};
    return true;
}

bool report_compare_files(const char *old_path, const char *new_path, ReportStyle style,
                          GError **error)
{
    g_autoptr(Store) old = store_open_any(old_path, error);
    g_autoptr(Store) new = old != NULL ? store_open_any(new_path, error) : NULL;

    if (new == NULL) {
        return false;
    }
    return store_is_probe(old) || store_is_probe(new)
               ? probe_report_print_compared(old, new, style, error)
               : report_print_compared(old, new, style, error);
}
