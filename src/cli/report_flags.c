#include "cli/report_flags.h"

#include "base/error.h"

void report_flags_clear(ReportFlags *flags)
{
    g_free(flags->format);
    g_free(flags->language);
    g_free(flags->figures);
    g_free(flags->figure_format);
}

bool report_flags_read(const ReportFlags *flags, ReportStyle *style, GError **error)
{
    static const char *const formats[] = {"text", "markdown", "csv", "json", "html", NULL};
    int format;
    int language;
    int figure_format;

    if (!command_read_choice("format", flags->format, formats, &format, error) ||
        !command_read_choice("language", flags->language, language_codes, &language, error) ||
        !command_read_choice("figure format", flags->figure_format, image_formats, &figure_format,
                             error)) {
        return false;
    }
    if (flags->figures == NULL ? flags->figure_format != NULL : *flags->figures == '\0') {
        return fail_input(error, "name a folder for the figures, as in --figures figures");
    }
    *style = (ReportStyle){.format = (ReportFormat)format,
                           .language = (Language)language,
                           .brief = !flags->all,
                           .figures = g_intern_string(flags->figures),
                           .figure_format = (ImageFormat)figure_format};
    return true;
}
