#include "report/common/output.h"

#include <stdio.h>

#include "base/terminal.h"
#include "draw/figures.h"
#include "draw/writers.h"
#include "store/store.h"

enum { SCREEN_LINES = 45 };

bool report_keep_if_short(Document *document, guint parts, const char *last_paragraph)
{
    guint all = document->parts->len;
    int lines = 0;

    document_paragraph(document, last_paragraph);

    g_autofree char *text = document_to_text(document);
    for (const char *at = text; *at != '\0'; at++) {
        lines += *at == '\n';
    }
    g_ptr_array_set_size(document->parts, (int)(lines <= SCREEN_LINES ? all : parts));
    return lines <= SCREEN_LINES;
}

bool report_print_parts(const Document *document, const json_t *json, ReportStyle style,
                        GError **error)
{
    static char *(*const writers[])(const Document *) = {
        [REPORT_TEXT] = document_to_text,
        [REPORT_MARKDOWN] = document_to_markdown,
        [REPORT_CSV] = document_to_csv,
    };

    /* A pager may keep us here for any time, and must not keep a run waiting. */
    store_release_all();
    if (style.figures != NULL &&
        !figures_write(document, style.figures, style.figure_format, error)) {
        return false;
    }

    g_autofree char *text = style.format == REPORT_JSON ? terminal_json(json)
                            : style.format == REPORT_HTML
                                ? document_to_html(document, style.language)
                                : writers[style.format](document);
    printf("%s%s", text, style.format == REPORT_JSON ? "\n" : "");
    return true;
}
